// `info` against the corpus's tables of what the engine reads.
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "platform/platform.hpp"
#include "support/folders.hpp"
#include "support/idtech4_files.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

void expect_cell(const nlohmann::json& value, const std::string& cell, const std::string& column) {
    if (value.is_string()) {
        EXPECT_EQ(value, cell);
    } else if (value.is_number()) {
        EXPECT_EQ(value.get<double>(), std::stod(cell));
    } else {
        const std::vector<std::string> numbers = cell == "-" ? std::vector<std::string>() : split(cell, ' ');
        ASSERT_EQ(value.size(), numbers.size());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const float expected = std::stof(numbers[i]);
            EXPECT_NEAR(value[i].get<float>(), expected,
                        column == "bind_pose_bounds" ? 1e-4f * std::max(std::abs(expected), 0.01f) : 0);
        }
    }
}

class InfoTable : public ::testing::TestWithParam<std::pair<const char*, std::size_t>> {};

TEST_P(InfoTable, GivesEveryColumnOfEveryRow) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table(GetParam().first);
    ASSERT_EQ(rows.size(), GetParam().second);
    const ScratchFolder folder;
    // Some are Quake 3's sources, which are read only for this engine.
    std::vector<std::string> arguments{"info", "--json", "--engine", "idtech4"};
    for (const TableRow& row : rows) {
        const std::string& name = row.at("file");
        arguments.push_back(
            platform::to_utf8(folder.write(name.substr(0, name.rfind(".gz")), idtech4_file(name))));
    }
    const Outcome outcome = run_urtext(arguments);
    const std::vector<std::string> lines = split(outcome.out, '\n');
    ASSERT_EQ(lines.size(), rows.size()) << outcome.err;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto fields = nlohmann::json::parse(lines[i]);
        for (const auto& [column, cell] : rows[i]) {
            SCOPED_TRACE(rows[i].at("file") + ' ' + column);
            if (column != "file") expect_cell(fields.at(column), cell, column);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(IdTech4, InfoTable,
                         ::testing::Values(std::pair("map", 43), std::pair("proc", 10), std::pair("cm", 10),
                                           std::pair("md5mesh", 6), std::pair("md5anim", 7),
                                           std::pair("static", 81)),
                         [](const auto& table) { return table.param.first; });

}  // namespace
}  // namespace urtext::testing
