// Two things that a mod can see are known only to the game: the numbers of math.random, and the order of the
// tables that the game itself fills, such as `mods`. So the stages are run in several trials that differ in
// both, and the map's data must come out the same in all.
#include "factorio/mods/stages.hpp"

#include <algorithm>

#include "factorio/mods/lua/chunks.hpp"
#include "factorio/mods/lua/library.hpp"
#include "factorio/mods/lua/tables.hpp"
#include "factorio/mods/map_data.hpp"
#include "factorio/mods/mod_settings.hpp"
#include "factorio/mods/scripts.hpp"

namespace urtext::factorio {

extern const std::string_view defines_lua, helpers_lua, serpent_lua;

namespace {

struct Trial {
    lua::Draws draws = lua::Draws::even;
    bool reverses_tables = false;
};

constexpr std::array trials{Trial{}, Trial{lua::Draws::low, true}, Trial{lua::Draws::high}};
constexpr std::array stage_files{"{}.lua", "{}-updates.lua", "{}-final-fixes.lua"};

Property named_text(const std::string& name, const std::string& text) {
    return {.kind = Property::Kind::text, .text = text, .name = name};
}

Property named_flag(const std::string& name, bool is_set) {
    return {.kind = Property::Kind::flag, .number = is_set ? 1.0 : 0.0, .name = name};
}

Property versions_of_mods(const ModSet& set) {
    Property versions{Property::Kind::dictionary};
    for (const Mod& mod : std::span(set.mods).subspan(1))
        versions.members.push_back(named_text(mod.info.name, text_of(mod.info.version)));
    return versions;
}

Property feature_flags(const ModSet& set) {
    Property flags{Property::Kind::dictionary};
    for (const std::string name : {"expansion", "expansion_shaders", "freezing", "quality", "rail_bridges",
                                   "segmented_units", "space_travel", "spoiling"}) {
        if (name == "expansion" && set.game_version < Version{2, 1}) continue;
        flags.members.push_back(named_flag(name, std::ranges::any_of(set.mods, [&](const Mod& mod) {
                                               return std::ranges::count(mod.info.features, name) > 0;
                                           })));
    }
    return flags;
}

int lack_function(lua_State* state) {
    lua::Sandbox::of(state).stop(
        ErrorCode::unsupported,
        fmt::format("Urtext has no {}; give what factorio --dump-data writes with --data",
                    lua::text_argument(state, 1)));
}

class StageRunner {
public:
    StageRunner(const ModSet& set, const GameOptions& options)
        : set_(set), options_(options), scripts_(set) {}

    StageResult run() {
        StageResult result;
        Property data = run_trial(trials[0], result.warnings);
        for (const Trial& trial : std::span(trials).subspan(1)) {
            Warnings repeated;
            Result<Property> other = guarded({}, [&] { return run_trial(trial, repeated); });
            if (!other && other.error().code == ErrorCode::fault)
                other.error().message +=
                    " (only with other numbers from math.random, or with the game's tables in another order; "
                    "give what factorio --dump-data writes with --data)";
            require_same_map(data, unwrap(std::move(other)));
        }
        result.json = json_of(data);
        result.uses = scripts_.uses();
        return result;
    }

private:
    Property run_trial(const Trial& trial, Warnings& warnings) {
        trial_ = trial;
        const Property startup =
            startup_settings(run_stage("settings", {}, {}), set_.saved_settings, warnings);
        Property data = run_stage("data", startup, concerns_the_map);
        std::erase_if(data.members, [](const Property& type) { return type.members.empty(); });
        sort_members(data);
        return data;
    }

    void report_progress() const {
        if (options_.progress)
            options_.progress(files_done_, trials.size() * 2 * stage_files.size() * set_.mods.size());
    }

    /// Gives data.raw.
    Property run_stage(std::string_view stage, const Property& startup, const lua::MemberFilter& wanted) {
        lua::Sandbox sandbox({options_.most_steps, options_.most_bytes, options_.most_time},
                             [&] { report_progress(); });
        sandbox.run([&](lua_State* state) {
            lua::open_library(state, trial_.draws);
            scripts_.open(state);
            open_globals(state, stage, startup);
            for (const char* const file : {"lualib/dataloader.lua", "lualib/util.lua"})
                scripts_.run(state, {"core", file});
        });
        for (const char* const file : stage_files) {
            for (const Mod& mod : set_.mods) {
                sandbox.run([&](lua_State* state) {
                    scripts_.run(state, {mod.info.name, fmt::format(fmt::runtime(file), stage)});
                });
                ++files_done_;
                report_progress();
            }
        }
        Property raw;
        sandbox.run([&](lua_State* state) {
            lua_getglobal(state, "data");
            if (lua_istable(state, -1)) lua_getfield(state, -1, "raw");
            if (!lua_istable(state, -1))
                fail(ErrorCode::fault, {}, "the {} stage has left no table data.raw", stage);
            raw = lua::to_property(state, "data.raw", wanted);
        });
        return raw;
    }

    void push_game_table(lua_State* state, Property table) const {
        if (trial_.reverses_tables) std::ranges::reverse(table.members);
        lua::push_property(state, table);
    }

    void open_globals(lua_State* state, std::string_view stage, const Property& startup) const {
        lua_pushglobaltable(state);
        push_game_table(state, versions_of_mods(set_));
        lua::set_field(state, -2, "mods");
        push_game_table(state, feature_flags(set_));
        lua::set_field(state, -2, "feature_flags");
        if (startup) {
            lua_newtable(state);
            push_game_table(state, startup);
            lua::set_field(state, -2, "startup");
            lua::set_field(state, -2, "settings");
        }
        // The argument of the files in `globals`.
        lua::push_property(state,
                           {.kind = Property::Kind::dictionary,
                            .members = {named_text("version", text_of(set_.game_version)),
                                        named_text("stage", startup ? "prototype" : std::string(stage)),
                                        named_flag("reverses_tables", trial_.reverses_tables)}});
        lua::set_functions(state, {{"json_to_table", lua::entry<lua::json_to_table>},
                                   {"lack", lua::entry<lack_function>},
                                   {"table_to_json", lua::entry<lua::table_to_json>}});
        for (const auto& [name, text] :
             {std::pair("=serpent", serpent_lua), std::pair("=helpers", helpers_lua),
              std::pair("=defines", defines_lua)}) {
            lua::push_compiled(state, lua::compile(state, text, name));
            lua_pushvalue(state, -2);
            lua_call(state, 1, 0);
        }
        lua_pop(state, 2);
    }

    const ModSet& set_;
    const GameOptions& options_;
    Scripts scripts_;
    Trial trial_;
    std::uint64_t files_done_ = 0;
};

}  // namespace

StageResult run_stages(const ModSet& set, const GameOptions& options) {
    return StageRunner(set, options).run();
}

}  // namespace urtext::factorio
