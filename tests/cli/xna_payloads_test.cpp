// The corpus's expected payloads. Compiled effects are in the external tier.
#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "platform/platform.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

std::string camel_case(std::string name) {
    for (std::size_t at = name.find('_'); at != std::string::npos; at = name.find('_'))
        name.replace(at, 2, 1, static_cast<char>(name[at + 1] - 'a' + 'A'));
    return name;
}

// In the words of the table's column "root".
std::string root_text(const nlohmann::ordered_json& content) {
    std::string text = content.at("type");
    for (const auto& [name, value] : content.items()) {
        if (value.is_object()) text += ' ' + root_text(value);
        if (value.is_object() || name == "type") continue;
        const std::string plain =
            value.is_string() && name != "file" ? value.get<std::string>() : value.dump();
        text += fmt::format(" {}={}", camel_case(name),
                            value.is_number_float() ? fmt::format("{:.9g}", value.get<float>()) : plain);
    }
    return text;
}

void check_payloads(const std::filesystem::path& folder, std::size_t count) {
    std::vector<TableRow> rows = read_table(folder / "expected/payloads.tsv");
    std::erase_if(rows, [&](const TableRow& row) { return !exists(folder / row.at("file")); });
    ASSERT_EQ(rows.size(), count);
    std::vector<std::string> arguments{"info", "--json"};
    for (const TableRow& row : rows) arguments.push_back(platform::to_utf8(folder / row.at("file")));
    const Outcome outcome = run_urtext(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<std::string> lines = split(outcome.out, '\n');
    const std::vector<std::string> warnings = split(outcome.err, '\n');
    ASSERT_EQ(lines.size(), count);
    for (std::size_t i = 0; i < count; ++i) {
        const TableRow& row = rows[i];
        auto fields = nlohmann::ordered_json::parse(lines[i]);
        const bool needs_schema = std::ranges::any_of(warnings, [&](const std::string& warning) {
            return warning.find(row.at("file")) != std::string::npos &&
                   warning.find("describe it in a schema") != std::string::npos;
        });
        fields["root"] = needs_schema ? "needs-schema" : root_text(fields.at("content"));
        // The table's reader lacked Aether's types, which are built in here.
        if (row.at("file").starts_with("lzx/aether/dude")) {
            EXPECT_EQ(fields.at("content").at("type"), "Model");
            fields["root"] = "needs-schema";
        }
        for (const auto& [column, cell] : row) {
            const auto& value = fields.at(column);
            EXPECT_TRUE(column == "file" ||
                        (value.is_string() ? value.get<std::string>() : value.dump()) == cell)
                << row.at("file") << ": " << value << " for " << cell;
        }
    }
}

TEST(XnaCorpus, EveryPayloadMatches) {
    if (!corpus()) GTEST_SKIP();
    check_payloads(*corpus() / "xna", 61);
}

TEST(XnaWithEffects, EveryPayloadMatches) {
    if (!external()) GTEST_SKIP();
    check_payloads(*external() / "xna", 76);
}

}  // namespace
}  // namespace urtext::testing
