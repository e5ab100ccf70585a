#include "factorio/mods/lua/sandbox.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "core/unreachable.hpp"
#include "factorio/mods/lua/key_order.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio::lua {
namespace {

constexpr int steps_between_checks = 500;
constexpr std::uint64_t steps_between_pulses = 1 << 20;

// It precedes each block of Lua's. A table's address is that of its block.
struct alignas(double) BlockHeader {
    KeyOrder* key_order = nullptr;
};

BlockHeader* header_of(const void* block) {
    return static_cast<BlockHeader*>(const_cast<void*>(block)) - 1;
}

int count_steps(lua_State* state) {
    Sandbox::of(state).spend(steps_between_checks);
    return 0;
}

int do_work(lua_State* state) {
    const auto& work = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(state, 1));
    lua_settop(state, 0);
    work(state);
    return 0;
}

// Lua starts a message with "FILE:LINE: ", and cuts the start off a long name.
bool remove_place(std::string_view& message, const Place& place) {
    const std::string line = fmt::format(":{}: ", *place.line);
    const std::size_t end = message.find(line);
    if (end == std::string_view::npos) return false;
    const std::string_view file = message.substr(0, end);
    if (file != place.file && !(file.starts_with("...") && place.file.ends_with(file.substr(3))))
        return false;
    message.remove_prefix(end + line.size());
    return true;
}

// The message of a file that does not compile names a place at which no call is under way.
std::optional<std::pair<ScriptName, int>> place_at_start(std::string_view message) {
    const std::size_t end = message.find(".lua:");
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view rest = message.substr(end + 5);
    const auto name = ScriptName::parse(message.substr(0, end + 4));
    const auto line = parse_word(rest.substr(0, rest.find(':')));
    return name && line > 0 ? std::optional(std::pair(*name, *line)) : std::nullopt;
}

}  // namespace

std::optional<ScriptName> ScriptName::parse(std::string_view text) {
    const std::size_t end = text.find("__/", 2);
    if (!text.starts_with("__") || end == std::string_view::npos) return std::nullopt;
    return ScriptName{std::string(text.substr(2, end - 2)), std::string(text.substr(end + 3))};
}

std::vector<std::pair<ScriptName, int>> running_scripts(lua_State* state) {
    constexpr int most_levels = 32;
    std::vector<std::pair<ScriptName, int>> scripts;
    lua_Debug call{};
    for (int level = 0; level < most_levels && lua_getstack(state, level, &call) != 0; ++level) {
        lua_getinfo(state, "Sl", &call);
        if (call.source[0] != '@') continue;
        if (auto name = ScriptName::parse(call.source + 1)) scripts.emplace_back(*name, call.currentline);
    }
    return scripts;
}

void raise(lua_State* state, std::string_view message) {
    luaL_where(state, 1);
    push_text(state, message);
    lua_concat(state, 2);
    lua_error(state);
    unreachable();
}

std::int64_t whole_argument(lua_State* state, int index, std::optional<std::int64_t> absent) {
    if (absent && lua_isnoneornil(state, index)) return *absent;
    const double number = luaL_checknumber(state, index);
    constexpr double most = INT32_MAX - 1;
    return std::isnan(number) ? 0 : static_cast<std::int64_t>(std::clamp(number, -most, most));
}

Sandbox::Sandbox(const Budget& budget, std::function<void()> pulse)
    : budget_(budget), pulse_(std::move(pulse)) {
    state_ = lua_newstate(allocate, this);
    if (state_ == nullptr) {
        pass_on_stop();
        throw std::bad_alloc();
    }
    const lua_Hook hook = [](lua_State* state, lua_Debug* /*call*/) { entry<count_steps>(state); };
    lua_sethook(state_, hook, LUA_MASKCOUNT, steps_between_checks);
}

Sandbox::~Sandbox() {
    lua_close(state_);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    BlockHeader* const old = block ? header_of(block) : nullptr;
    if (old == nullptr) old_size = 0;  // It was the kind of object.
    if (size == 0) {
        if (old && old->key_order) self.release(old->key_order->bytes());
        if (old) delete old->key_order;
        self.release(old_size);
        std::free(old);
        return nullptr;
    }
    if (size > limits::mod_block_bytes)
        self.stop(ErrorCode::limit,
                  fmt::format("a string or table takes more than {} MiB", limits::mod_block_bytes >> 20));
    size > old_size ? self.reserve(size - old_size) : self.release(old_size - size);
    // This is checked at the next step, since Lua may be in the middle of a collection.
    self.steps_ += size / 16;
    void* const made = std::realloc(old, sizeof(BlockHeader) + size);
    if (made == nullptr) {
        if (!self.stop_) self.stop_ = std::make_exception_ptr(std::bad_alloc());
        self.pass_on_stop();
    }
    return (old ? static_cast<BlockHeader*>(made) : new (made) BlockHeader) + 1;
}

KeyOrder*& Sandbox::key_order_of(lua_State* state, int index) {
    return header_of(lua_topointer(state, index))->key_order;
}

void Sandbox::reserve(std::uint64_t bytes) {
    if (bytes_ + bytes > budget_.bytes)
        stop(ErrorCode::limit,
             fmt::format("the stage takes more than {} MiB of memory", budget_.bytes >> 20));
    bytes_ += bytes;
}

void Sandbox::check_budget() {
    if (steps_ > budget_.steps)
        stop(
            ErrorCode::limit,
            fmt::format("the stage takes more than {} steps, so this may be an endless loop", budget_.steps));
    if (std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_) >
        budget_.time)
        stop(ErrorCode::limit, fmt::format("the stage takes more than {} seconds",
                                           std::chrono::duration<double>(budget_.time).count()));
    next_check_ = steps_ + steps_between_checks;
    if (steps_ < next_pulse_ || !pulse_) return;
    next_pulse_ = steps_ + steps_between_pulses;
    try {
        pulse_();
    } catch (...) {
        note_stop();
        throw;
    }
}

void Sandbox::check_stack() {
    // Enough for what Lua nests by itself: 200 metamethods, or as many levels of its parser.
    constexpr std::size_t spare_bytes = 256 << 10;
    if (platform::stack_room().value_or(SIZE_MAX) < spare_bytes)
        stop(ErrorCode::limit, "calls are nested too deeply for this thread's stack");
}

// The place is the innermost call outside the game's own libraries, if there is one.
Error Sandbox::error_here(ErrorCode code, std::string_view message) const {
    auto scripts = state_ ? running_scripts(state_) : decltype(running_scripts(state_))();
    if (const auto named = place_at_start(message)) scripts.insert(scripts.begin(), *named);
    if (scripts.empty()) return {code, Place{}, std::string(message)};
    auto script = std::ranges::find_if(scripts, [](const auto& one) { return one.first.mod != "core"; });
    if (script == scripts.end()) script = scripts.begin();
    const Place place{.file = script->first.text(), .line = std::max(script->second, 1)};
    remove_place(message, place);
    constexpr std::size_t longest = 2000;
    return {code, place,
            fmt::format("in the mod {}: {}", quote(script->first.mod), message.substr(0, longest))};
}

void Sandbox::stop(ErrorCode code, std::string_view message) {
    if (!stop_) stop_ = std::make_exception_ptr(Failure(error_here(code, message)));
    std::rethrow_exception(stop_);
}

void Sandbox::note_stop() {
    if (!stop_) stop_ = std::current_exception();
}

int Sandbox::note_error(lua_State* state) {
    luaL_tolstring(state, 1, nullptr);
    Sandbox& self = of(state);
    self.error_ = self.error_here(ErrorCode::fault, text_argument(state, -1));
    return 1;
}

void Sandbox::run(const std::function<void(lua_State*)>& work) {
    // Lua writes numbers and orders strings by the locale.
    const std::shared_ptr<void> locale = platform::use_plain_locale();
    if (!locale)
        fail(ErrorCode::unsupported, {}, "Lua needs the locale \"C\", which this thread cannot have");
    pass_on_stop();
    lua_pushcfunction(state_, entry<note_error>);
    lua_pushcfunction(state_, entry<do_work>);
    lua_pushlightuserdata(state_, const_cast<std::function<void(lua_State*)>*>(&work));
    const int status = lua_pcall(state_, 1, 0, 1);
    lua_settop(state_, 0);
    pass_on_stop();
    if (status == LUA_OK) return;
    throw Failure(error_.value_or(Error{ErrorCode::fault, Place{}, "a mod's error could not be described"}));
}

}  // namespace urtext::factorio::lua
