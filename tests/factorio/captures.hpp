// Cliffs that were captured from the game.
#pragma once

#include "factorio/data/table_text.hpp"
#include "factorio/support.hpp"

namespace urtext::testing {

using CliffsByPlace = std::map<std::pair<double, double>, std::string>;

struct Score {
    int captured = 0, same = 0, missing = 0, extra = 0;
};

class FactorioCaptures : public FactorioCorpus {
protected:
    static std::vector<TableRow> cases() { return read_table(file("cliffs/index.tsv")); }

    static Surface surface_for(const TableRow& row) {
        return surface_of(row.at("planet"), seed_of(row), row.at("settings"));
    }

    static CliffsByPlace captured(const std::string& name) {
        CliffsByPlace cliffs;
        for (const TableRow& row : read_table(file("cliffs/" + name + ".tsv")))
            cliffs[{std::stod(row.at("x")), std::stod(row.at("y"))}] = row.at("orientation");
        return cliffs;
    }

    static std::vector<Entity> captured_resources(const TableRow& row) {
        if (row.at("resources") == "-") return {};
        return value_of(parse_entities(read_text(file("cliffs/" + row.at("resources")))));
    }

    static void add_score(const std::vector<Cliff>& ours, const CliffsByPlace& game, Score& score) {
        score.captured += static_cast<int>(game.size());
        score.missing += static_cast<int>(game.size());
        for (const Cliff& cliff : ours) {
            const auto found = game.find({cliff.x, cliff.y});
            if (found == game.end()) {
                ++score.extra;
                continue;
            }
            --score.missing;
            if (found->second == name_of(cliff.orientation)) ++score.same;
        }
    }

    static void expect_floor(const TableRow& row) {
        SCOPED_TRACE(row.at("name"));
        Score score;
        // The game had generated only the chunks that touch the area.
        add_score(value_of(find_cliffs(surface_for(row), area_of(row),
                                       {.resources = captured_resources(row), .isolated = true})),
                  captured(row.at("name")), score);
        EXPECT_GE(score.same, std::stoi(row.at("ref_same")));
        EXPECT_LE(score.missing, std::stoi(row.at("ref_missing")));
        EXPECT_LE(score.extra, std::stoi(row.at("ref_extra")));
    }
};

}  // namespace urtext::testing
