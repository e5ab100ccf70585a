// A Lua state for a stranger's program.
//
// There are two kinds of error. Lua's own can be caught by the program. A *stop* cannot: it is a C++
// exception, which passes by Lua's message handlers, and which every protected call throws again. The library
// is Lua's build as C++, so both kinds run destructors.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <string_view>

#include <lua.hpp>

#include "core/failure.hpp"

namespace urtext::factorio::lua {

class KeyOrder;

struct Budget {
    std::uint64_t steps = 0;
    std::uint64_t bytes = 0;
    /// For the few instructions whose cost no step measures, such as comparing two long strings.
    std::chrono::milliseconds time{};
};

/// Places in Lua's registry.
enum Slot : int { hooks_slot = LUA_RIDX_LAST + 1, key_numbers_slot, numbered_keys_slot, watched_slot };

/// For one thread.
class Sandbox {
public:
    /// `pulse` is called now and then while the program runs, and may throw to stop it.
    Sandbox(const Budget& budget, std::function<void()> pulse);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* state) {
        void* sandbox = nullptr;
        lua_getallocf(state, &sandbox);
        return *static_cast<Sandbox*>(sandbox);
    }

    /// All use of the state goes through here. Throws a Failure that names the mod, the file and the line.
    void run(const std::function<void(lua_State*)>& work);

    void spend(std::uint64_t steps) {
        steps_ += steps;
        if (steps_ >= next_check_) check_budget();
    }
    void spend_on_bytes(std::uint64_t bytes) { spend(bytes / 16); }
    /// Counts memory that is held outside Lua.
    void reserve(std::uint64_t bytes);
    void release(std::uint64_t bytes) { bytes_ -= bytes; }
    /// For a function that may call the program, and so be called again.
    void check_stack();

    [[noreturn]] void stop(ErrorCode code, std::string_view message);
    /// For a handler: makes a stop of the exception that was caught.
    void note_stop();
    /// Must follow every protected call.
    void pass_on_stop() const {
        if (stop_) std::rethrow_exception(stop_);
    }

    /// A pointer that is stored with the table at `index`, and deleted with it. It is null at first.
    static KeyOrder*& key_order_of(lua_State* state, int index);

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
    static int note_error(lua_State* state);
    void check_budget();
    Error error_here(ErrorCode code, std::string_view message) const;

    Budget budget_;
    std::function<void()> pulse_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::uint64_t steps_ = 0, next_check_ = 0, next_pulse_ = 0, bytes_ = 0;
    std::exception_ptr stop_;
    std::optional<Error> error_;
    lua_State* state_ = nullptr;
};

/// Every function that Lua calls is wrapped in this, since Lua would swallow a C++ exception.
template <int (*Function)(lua_State*)>
int entry(lua_State* state) {
    try {
        return Function(state);
    } catch (const std::exception&) {
        Sandbox::of(state).note_stop();
        throw;
    }
}

/// An error that the program may catch.
[[noreturn]] void raise(lua_State* state, std::string_view message);

inline std::string_view text_argument(lua_State* state, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(state, index, &size);
    return {text, size};
}

inline void push_text(lua_State* state, std::string_view text) {
    lua_pushlstring(state, text.data(), text.size());
}

/// An argument cut to a whole number and clamped to 32 bits, which the library leaves to the processor.
std::int64_t whole_argument(lua_State* state, int index, std::optional<std::int64_t> absent = {});

/// The offset for a position that counts from 1, or backward from -1. It may lie beyond the end.
inline std::size_t start_within(std::string_view text, std::int64_t given) {
    return static_cast<std::size_t>(
        std::max<std::int64_t>(given < 0 ? std::ssize(text) + given : given - 1, 0));
}

/// A mod's file is named "__MOD__/PATH" in the program and in errors.
struct ScriptName {
    std::string mod, path;

    static std::optional<ScriptName> parse(std::string_view text);
    std::string text() const { return fmt::format("__{}__/{}", mod, path); }
};

/// The files of the calls that are under way, innermost first, with their lines.
std::vector<std::pair<ScriptName, int>> running_scripts(lua_State* state);

}  // namespace urtext::factorio::lua
