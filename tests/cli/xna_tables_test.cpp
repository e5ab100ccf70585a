// The corpus's expected payloads and reports. Compiled effects are in the external tier.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "urtext/report/report.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;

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

std::size_t check_payloads(const fs::path& folder) {
    std::size_t checked = 0;
    for (const TableRow& row : read_table(folder / "expected/payloads.tsv")) {
        if (!fs::exists(folder / row.at("file"))) continue;
        const Outcome outcome = run_urtext({"info", "--json", folder / row.at("file")});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        auto fields = nlohmann::ordered_json::parse(outcome.out);
        const bool needs_schema = outcome.err.find("describe it in a schema") != std::string::npos;
        fields["root"] = needs_schema ? "needs-schema" : root_text(fields.at("content"));
        for (const auto& [column, cell] : row) {
            const auto& value = fields.at(column);
            EXPECT_TRUE(column == "file" ||
                        (value.is_string() ? value.get<std::string>() : value.dump()) == cell)
                << row.at("file") << ": " << value << " for " << cell;
        }
        ++checked;
    }
    return checked;
}

void expect_same_report(const std::vector<std::string>& report, const fs::path& expected,
                        std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"compare", "-", expected});
    const Outcome outcome = run_urtext(options, run_urtext(report).out);
    EXPECT_EQ(outcome.status, 0) << expected << outcome.out << outcome.err;
}

void check_model_reports(const fs::path& folder, bool has_effects) {
    int checked = 0;
    for (const fs::path& expected : fs::directory_iterator(folder / "expected/reports")) {
        const std::string root = split(expected.filename().string(), '_')[0];
        const std::string text = read_text(expected);
        const std::string asset = split(text, ' ')[1];
        std::vector<std::string> options;
        if (!has_effects && text.find("EffectMaterial") != std::string::npos)
            options = {"--ignore", "PARAM",     "--ignore", "TEXTURE",
                       "--ignore", "TEXTURE2D", "--ignore", "TEXTURECUBE"};
        expect_same_report({"report", "--game", folder / root, asset}, expected, options);
        expect_same_report({"report", folder / root / (asset + ".xnb")}, expected, options);
        ++checked;
    }
    EXPECT_EQ(checked, 9);
}

TEST(XnaCorpus, EveryPayloadMatches) {
    if (!corpus()) GTEST_SKIP();
    EXPECT_EQ(check_payloads(*corpus() / "xna"), 61U);
}

TEST(XnaCorpus, EveryModelReportMatchesButForWhatItsEffectGives) {
    if (!corpus()) GTEST_SKIP();
    check_model_reports(*corpus() / "xna", false);
}

// A number grows by a part in ten thousand, or by 1; anything else gets a further letter.
std::string altered_field(const std::string& field) {
    const std::size_t start = field.find_last_of("=,") + 1;
    const std::string value = field.substr(start);
    if (value.find_first_not_of("-.0123456789e") != std::string::npos)
        return field.substr(0, field.size() - (field.ends_with('"') ? 1 : 0)) +
               (field.ends_with('"') ? "X\"" : "X");
    const bool is_float = field.starts_with("m=") || field.starts_with("bounds=");
    return field.substr(0, start) +
           fmt::format("{}", is_float ? std::stod(value) * 1.0001 + 1e-6 : std::stod(value) + 1);
}

TEST(XnaCorpus, AChangeOfAnyOneFieldIsADifference) {
    if (!corpus()) GTEST_SKIP();
    std::size_t changes = 0;
    for (const char* kind : {"reports", "effects"}) {
        for (const fs::path& expected : fs::directory_iterator(*corpus() / "xna/expected" / kind)) {
            for (const std::string& line : split(read_text(expected), '\n')) {
                std::size_t start = 0;
                for (const std::string& field : split(line, ' ')) {
                    const std::string changed = std::string(line).replace(
                        std::exchange(start, start + field.size() + 1), field.size(), altered_field(field));
                    EXPECT_TRUE(field == "*" ||
                                value_of(compare_reports(line, changed)).difference_count == 1)
                        << changed;
                    ++changes;
                }
            }
        }
    }
    EXPECT_GT(changes, 15'000U);
}

TEST(XnaWithEffects, EveryPayloadAndModelReportMatches) {
    if (!external()) GTEST_SKIP();
    EXPECT_EQ(check_payloads(*external() / "xna"), 76U);
    check_model_reports(*external() / "xna", true);
    EXPECT_EQ(split(run_urtext({"report", *external() / "xna/racing/Models/Car.xnb"}).out, '\n').size(),
              366U);
}

TEST(XnaWithEffects, EveryEffectReportMatches) {
    if (!external()) GTEST_SKIP();
    const fs::path folder = *external() / "xna";
    const auto rows = read_table(folder / "effects.tsv");
    EXPECT_EQ(rows.size(), 28U);
    for (const TableRow& row : rows)
        expect_same_report(
            {"report", folder / row.at("file")},
            folder / "expected/effects" / fs::path(row.at("file")).filename().replace_extension(".txt"));
}

}  // namespace
}  // namespace urtext::testing
