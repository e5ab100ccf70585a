// Tiles, entities and pictures that were captured from the game, for the built-in definitions and the game's.
#pragma once

#include "factorio/game.hpp"
#include "urtext/factorio/map.hpp"

namespace urtext::testing {

enum class Origin { built_in, game };

inline std::ostream& operator<<(std::ostream& stream, Origin origin) {
    return stream << (origin == Origin::game ? "game" : "built_in");
}

class WorldCaptures : public FactorioCorpus, public ::testing::WithParamInterface<Origin> {
protected:
    void SetUp() override {
        FactorioCorpus::SetUp();
        if (is_game() && !external()) GTEST_SKIP() << "no external tier";
    }

    static bool is_game() { return GetParam() == Origin::game; }

    static const Definitions& definitions(bool is_2_0 = false) {
        return is_game() ? *game_definitions(is_2_0 ? "2.0.77" : "2.1.12") : stock();
    }

    /// The rows of a folder's index that these definitions have the planet for.
    static std::vector<TableRow> cases(const std::string& folder) {
        std::vector<TableRow> rows = read_table(file("world/" + folder + "/index.tsv"));
        std::erase_if(rows, [](const TableRow& row) { return !definitions().settings(row.at("planet"), 0); });
        return rows;
    }

    static std::filesystem::path table_of(const std::string& folder, const TableRow& row) {
        const std::string name = "world/" + folder + "/" + row.at("name") + ".tsv";
        return exists(file(name)) ? file(name) : file(name + ".gz");
    }

    static Surface surface_for(const TableRow& row) {
        const bool is_2_0 = row.at("game_version").starts_with("2.0");
        const bool has_settings = row.contains("settings") && row.at("settings") != "-";
        return surface_of(row.at("planet"), seed_of(row),
                          (is_2_0 ? "version=2.0;" : "") + (has_settings ? row.at("settings") : ""),
                          definitions(is_2_0));
    }
};

}  // namespace urtext::testing
