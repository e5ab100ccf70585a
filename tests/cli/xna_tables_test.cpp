// The corpus's expected reports. Compiled effects are in the external tier.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "urtext/report/report.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;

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

TEST(XnaWithEffects, EveryModelReportMatches) {
    if (!external()) GTEST_SKIP();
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
