// A game of a few lines, and mods for it.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "factorio/mods/stages.hpp"
#include "factorio/support.hpp"

namespace urtext::testing {

class TinyGame : public ScratchFolder {
public:
    explicit TinyGame(const std::string& version = "2.1.12") {
        write("game/data/core/info.json", R"({"name": "core"})");
        write("game/data/core/lualib/dataloader.lua", R"(
            data = {raw = {}}
            function data:extend(prototypes)
              for _, one in ipairs(prototypes) do
                self.raw[one.type] = self.raw[one.type] or {}
                self.raw[one.type][one.name] = one
              end
            end
            function define(name, expression)
              data:extend{{type = "noise-expression", name = name, expression = expression}}
            end)");
        write("game/data/base/info.json", fmt::format(R"({{"name": "base", "version": "{}"}})", version));
        write(
            "game/data/base/data.lua",
            R"(define("answer", 0) data:extend{{type = "planet", name = "nauvis", map_gen_settings = {}}})");
        std::filesystem::create_directory(options.mods);
    }

    /// `more` is further members, each after a comma.
    static std::string info(const std::string& name, const std::string& more = {},
                            const std::string& version = "1.0.0") {
        return fmt::format(R"({{"name": "{}", "version": "{}", "factorio_version": "2.1"{}}})", name, version,
                           more);
    }

    void add_mod(const std::string& name, const std::string& data_lua, const std::string& more = {}) const {
        write("mods/" + name + "/info.json", info(name, more));
        write("mods/" + name + "/data.lua", data_lua);
    }

    Result<Definitions> load() { return Definitions::from_game(*this / "game", options, &report); }

    /// Of a load that must fail.
    Error error() {
        const Result<Definitions> loaded = load();
        if (loaded) throw std::runtime_error("the game was loaded");
        return loaded.error();
    }

    nlohmann::json data() const {
        return nlohmann::json::parse(run_stages(find_mods(*this / "game", options), options).json);
    }

    /// What the mods have defined as "answer", as text.
    std::string answer() const {
        const nlohmann::json found = data()["noise-expression"]["answer"]["expression"];
        return found.is_string() ? found.get<std::string>() : found.dump();
    }

    GameOptions options{.mods = *this / "mods",
                        .cache = {.enabled = false, .folder = *this / "cache"},
                        .most_steps = 20'000'000,
                        .most_bytes = 64 << 20};
    GameReport report;
};

/// The values that `program` returns as a mod's file, with spaces between them.
inline std::string results_of(const std::string& program) {
    const TinyGame game;
    game.add_mod("a", R"(
        local results = table.pack(require("program")())
        for i = 1, results.n do results[i] = tostring(results[i]) end
        define("answer", table.concat(results, " ")))");
    game.write("mods/a/program.lua", "return function() " + program + "\nend");
    return game.answer();
}

}  // namespace urtext::testing
