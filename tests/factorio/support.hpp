#pragma once

#include <bit>
#include <cmath>

#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "urtext/factorio/cliffs.hpp"

namespace urtext::testing {

using namespace factorio;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline const Definitions& stock() {
    static const Definitions definitions = Definitions::stock();
    return definitions;
}

/// `changes` is KEY=VALUE, between semicolons.
inline Settings settings_of(std::string_view planet, std::uint32_t surface_seed,
                            std::string_view changes = {}, const Definitions& definitions = stock()) {
    Settings settings = value_of(definitions.settings(planet, 0));
    settings.surface_seed = surface_seed;
    for (const std::string& change : split(changes, ';'))
        value_of(settings.set(change.substr(0, change.find('=')), change.substr(change.find('=') + 1)));
    return settings;
}

inline Surface surface_of(std::string_view planet, std::uint32_t surface_seed, std::string_view changes = {},
                          const Definitions& definitions = stock()) {
    return value_of(Surface::create(definitions, settings_of(planet, surface_seed, changes, definitions)));
}

/// One wall at x = 18, with no water anywhere but at the tile (18, 18) if asked for.
inline Surface wall(std::string_view planet, const std::string& more = {}) {
    const bool is_nauvis = planet == "nauvis";
    return surface_of(planet, 1,
                      std::string("cliff_smoothing=0;cliff_elevation_0=18;cliff_elevation_interval=1e6;"
                                  "property:cliff_elevation=x;property:cliffiness=1;") +
                          (is_nauvis ? "property:elevation=50;" : "without_tiles=lava,lava-hot;") + more);
}

inline std::string case_text(const std::string& name) {
    return read_text(own_data("cases/factorio/" + name));
}

inline std::uint32_t seed_of(const TableRow& row) {
    return static_cast<std::uint32_t>(std::stoul(row.at("seed")));
}

inline Area area_of(const TableRow& row) {
    return {std::stoi(row.at("x0")), std::stoi(row.at("y0")), std::stoi(row.at("x1")),
            std::stoi(row.at("y1"))};
}

inline std::vector<float> value_column(const std::filesystem::path& path) {
    std::vector<float> values;
    for (const TableRow& row : read_table(path))
        values.push_back(std::strtof(row.at("value").c_str(), nullptr));
    return values;
}

/// Tells the zeros apart, but not one NaN from another.
inline std::vector<std::uint32_t> bits_of(const std::vector<float>& values) {
    std::vector<std::uint32_t> bits;
    bits.reserve(values.size());
    for (const float value : values)
        bits.push_back(std::bit_cast<std::uint32_t>(std::isnan(value) ? NAN : value));
    return bits;
}

class FactorioCorpus : public ::testing::Test {
protected:
    void SetUp() override {
        if (!corpus()) GTEST_SKIP() << "no corpus";
    }

    static std::filesystem::path file(const std::string& name) { return *corpus() / "factorio" / name; }
};

}  // namespace urtext::testing
