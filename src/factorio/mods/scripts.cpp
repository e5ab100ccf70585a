#include "factorio/mods/scripts.hpp"

#include <fmt/ranges.h>

#include "core/typed_text.hpp"
#include "factorio/mods/lua/chunks.hpp"
#include "factorio/mods/lua/properties.hpp"
#include "factorio/mods/lua/tables.hpp"
#include "files/names.hpp"

namespace urtext::factorio {
namespace {

/// Mods nest their files deeply, and the end of a path tells most.
constexpr std::size_t longest_shown_path = 256;

using lua::ScriptName;

constexpr const char* required_files = "urtext.required";  // In the registry. It is package.loaded.

std::optional<Hash128> content_of(const std::optional<Blob>& file) {
    return file ? std::optional(fast_hash(file->bytes())) : std::nullopt;
}

/// As Lua reads a file: without a byte-order mark, or a first line that starts with #.
std::string_view program_in(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    return text.starts_with('#') ? text.substr(std::min(text.find('\n'), text.size())) : text;
}

/// With slashes and its extension. It never leads upwards, and one that starts with a slash is not absolute.
std::string path_for(lua_State* state, std::string_view request) {
    constexpr std::size_t longest = 1024;
    if (request.find("..") != std::string_view::npos || request.find('\0') != std::string_view::npos ||
        request.size() > longest)
        lua::raise(state, fmt::format("cannot require {}: it is no path inside a mod",
                                      quote(request, longest_shown_path)));
    std::string path(request.ends_with(".lua") ? request.substr(0, request.size() - 4) : request);
    std::ranges::replace(path, '\\', '/');
    if (path.find('/') == std::string::npos) std::ranges::replace(path, '.', '/');
    // A dot may also follow the mod's name.
    if (const std::size_t end = path.find("__.", 2); path.starts_with("__") && end < path.find('/'))
        path[end + 2] = '/';
    std::vector<std::string_view> parts = parts_of(path);
    std::erase(parts, ".");
    return fmt::format("{}.lua", fmt::join(parts, "/"));
}

std::vector<ScriptName> candidates_for(lua_State* state, const std::string& path) {
    if (const auto named = ScriptName::parse(path)) return {*named};
    std::vector<ScriptName> candidates;
    if (const auto callers = lua::running_scripts(state); !callers.empty()) {
        const auto& [mod, file] = callers.front().first;
        const std::string folder(folders_of(file));
        // A chunk may give itself any name.
        if (folder.find("..") == std::string::npos) candidates.push_back({mod, folder + path});
        candidates.push_back({mod, path});
    }
    candidates.push_back({"core", "lualib/" + path});
    return candidates;
}

// The game's code requires some files that lie among its pictures and sounds. None says anything about the
// map.
bool push_stand_in(lua_State* state, const ScriptName& name) {
    using enum Property::Kind;
    Property table{dictionary};
    if (name.path.starts_with("graphics/")) {
        table.members = {
            Property{.kind = number, .number = 1, .name = "width"},
            Property{.kind = number, .number = 1, .name = "height"},
            Property{.kind = list, .members = {Property{number}, Property{number}}, .name = "shift"},
            Property{.kind = number, .number = 1, .name = "line_length"}};
    } else if (name.path.starts_with("sound/")) {
        table.members = {Property{.kind = text, .text = "ambient-sound", .name = "type"},
                         Property{.kind = text, .text = name.text(), .name = "name"}};
    } else if (!name.path.starts_with("menu-simulations/")) {
        return false;
    }
    lua::push_property(state, table);
    return true;
}

}  // namespace

bool is_unchanged(const ModSet& set, const ScriptUse& use) {
    const Mod* const mod = set.find(use.mod);
    return mod != nullptr && content_of(mod->files.read(use.path)) == use.content;
}

std::vector<ScriptUse> Scripts::uses() const {
    std::vector<ScriptUse> uses;
    uses.reserve(scripts_.size());
    for (const auto& [name, script] : scripts_) uses.push_back({name.first, name.second, script.content});
    return uses;
}

const Scripts::Script& Scripts::script(lua_State* state, const ScriptName& name) {
    static const Script absent;
    const Mod* const mod = set_.find(name.mod);
    if (mod == nullptr) return absent;
    if (const auto known = scripts_.find({name.mod, name.path}); known != scripts_.end())
        return known->second;
    lua::Sandbox& sandbox = lua::Sandbox::of(state);
    sandbox.spend(1000);
    const Result<std::optional<Blob>> file = guarded({}, [&] { return mod->files.read(name.path); });
    if (!file && is_fatal(file.error())) throw Failure(file.error());
    if (!file) sandbox.stop(file.error().code, describe(file.error()));
    Script script{content_of(*file)};
    if (*file) script.code = lua::compile(state, program_in((*file)->text()), '@' + name.text());
    if (*file && script.code.empty()) {
        // Lua has cut a long name short.
        const std::string_view message = lua::text_argument(state, -1);
        const std::size_t end = message.find(".lua:");
        script.fault = end == std::string_view::npos ? fmt::format("{}:1: {}", name.text(), message)
                                                     : name.text() + std::string(message.substr(end + 4));
        lua_pop(state, 1);
    }
    const std::size_t bytes = sizeof script + name.text().size() + script.code.size() + script.fault.size();
    sandbox.reserve(bytes);
    bytes_ += bytes;
    return scripts_[{name.mod, name.path}] = std::move(script);
}

bool Scripts::push(lua_State* state, const ScriptName& name) {
    const Script& found = script(state, name);
    if (!found.content) return false;
    if (found.code.empty()) {
        lua::push_text(state, found.fault);
        lua_error(state);
    }
    lua::push_compiled(state, found.code);
    return true;
}

bool Scripts::push_result(lua_State* state, const ScriptName& name) {
    lua_settop(state, 1);
    lua_getfield(state, LUA_REGISTRYINDEX, required_files);
    lua::push_text(state, name.text());
    lua_rawget(state, 2);
    if (!lua_isnil(state, -1)) return true;
    if (!push(state, name)) return false;
    lua_pushvalue(state, 1);
    lua_call(state, 1, 1);
    if (lua_isnil(state, -1)) lua_pushboolean(state, 1);
    lua_pushvalue(state, -1);
    lua::set_field(state, 2, name.text());
    return true;
}

int Scripts::require(lua_State* state) {
    Scripts& self = *static_cast<Scripts*>(lua_touserdata(state, lua_upvalueindex(1)));
    lua::Sandbox::of(state).check_stack();
    lua::Sandbox::of(state).spend(100);
    const std::string_view request = lua::text_argument(state, 1);
    const std::vector<ScriptName> candidates = candidates_for(state, path_for(state, request));
    for (const ScriptName& name : candidates) {
        if (self.push_result(state, name)) return 1;
    }
    for (const ScriptName& name : candidates) {
        const Mod* const mod = self.set_.find(name.mod);
        if (mod != nullptr && mod->lacks_media && push_stand_in(state, name)) return 1;
    }
    lua::raise(state, fmt::format("module {} not found: no active mod has that file",
                                  quote(request, longest_shown_path)));
}

void Scripts::open(lua_State* state) {
    lua::Sandbox::of(state).reserve(bytes_);
    lua_pushglobaltable(state);
    lua_pushlightuserdata(state, this);
    lua_pushcclosure(state, lua::entry<require>, 1);
    lua::set_field(state, -2, "require");
    lua_newtable(state);
    luaL_getsubtable(state, LUA_REGISTRYINDEX, required_files);
    lua::set_field(state, -2, "loaded");
    lua::set_field(state, -2, "package");
    lua_pop(state, 1);
}

void Scripts::run(lua_State* state, const ScriptName& name) {
    if (!push(state, name)) return;
    lua_getfield(state, LUA_REGISTRYINDEX, required_files);
    for (lua_pushnil(state); lua_next(state, -2) != 0;) {
        lua_pop(state, 1);
        lua_pushvalue(state, -1);
        lua_pushnil(state);
        lua_rawset(state, -4);
    }
    lua_pop(state, 1);
    lua::forget_traversals(state);
    lua_call(state, 0, 0);
}

}  // namespace urtext::factorio
