// The files that a stage can reach, and the game's rules for `require`.
#pragma once

#include "factorio/mods/lua/sandbox.hpp"
#include "factorio/mods/stages.hpp"

namespace urtext::factorio {

/// Each file is read and compiled once, for all runs.
class Scripts {
public:
    explicit Scripts(const ModSet& set) : set_(set) {}

    std::vector<ScriptUse> uses() const;

    /// Gives the state `require` and `package`. This must outlive it.
    void open(lua_State* state);
    /// Runs the file if there is one. What was required before is forgotten, as in the game.
    void run(lua_State* state, const lua::ScriptName& name);

private:
    struct Script {
        std::optional<Hash128> content;
        std::string code;   ///< Empty if there is no such file, or it does not compile.
        std::string fault;  ///< Why it does not.
    };

    static int require(lua_State* state);
    const Script& script(lua_State* state, const lua::ScriptName& name);
    bool push(lua_State* state, const lua::ScriptName& name);
    bool push_result(lua_State* state, const lua::ScriptName& name);

    const ModSet& set_;
    std::map<std::pair<std::string, std::string>, Script> scripts_;
    std::uint64_t bytes_ = 0;
};

}  // namespace urtext::factorio
