// `urtext check` beside Debian's ioquake3, on small changes to one level.
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/results.hpp"
#include "urtext/files/disk.hpp"
#include "verdicts/client.hpp"
#include "verdicts/sample.hpp"

namespace urtext::testing {
namespace {

struct Group {
    std::string_view name;
    Changes (*changes)();
    std::string_view renderer = "opengl2";
    std::string_view dialect = "ioquake3";
};

void PrintTo(const Group& group, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << group.name;
}

struct Findings {
    bool failed = false;
    bool error = false;
    bool warning = false;
    std::string text;
};

Findings findings_for(const std::filesystem::path& game, std::string_view dialect) {
    const Outcome outcome = run_urtext({"check", game, "--json", "--dialect", std::string(dialect)});
    if (outcome.status != 0 && (outcome.status != 1 || outcome.out.empty()))
        return {.failed = true, .text = outcome.err};
    Findings findings;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);) {
        const nlohmann::json finding = nlohmann::json::parse(line);
        const std::string severity = finding.at("severity");
        findings.error |= severity == "error";
        // A jump pad goes wrong only under a player, which the client that judges never shows.
        findings.warning |= severity == "warning" && line.find("velocity NaN") == std::string::npos;
        findings.text += fmt::format("  check: {}: {}: {}\n", severity, finding.at("code").get<std::string>(),
                                     finding.at("message").get<std::string>());
    }
    return findings;
}

/// The two kinds of error that docs/check.md does not tie to a drop.
bool is_error_anyway(const Change& change, const Judgement& judgement) {
    const bool has_libjpeg_failed = judgement.console.find(", loading file ") != std::string::npos;
    return judgement.verdict < Verdict::drop && (change.is_error_anyway || has_libjpeg_failed);
}

/// Empty if the two agree.
std::string_view disagreement(const Change& change, const Judgement& judgement, const Findings& findings) {
    if (findings.failed) return "check fails";
    if (judgement.verdict >= Verdict::drop || is_error_anyway(change, judgement))
        return findings.error ? "" : "an error is missing";
    if (findings.error) return "the error is false";
    if (judgement.verdict == Verdict::fallback) return findings.warning ? "" : "a warning is missing";
    return findings.warning && change.unseen_fault.empty() ? "the warning is false" : "";
}

void write_game(const std::filesystem::path& folder, const GameFiles& files) {
    for (const auto& [name, content] : files) value_of(write_file(folder / name, as_bytes(content)));
}

class Ioquake3 : public ::testing::TestWithParam<Group> {};

TEST_P(Ioquake3, AgreesWithCheck) {
    if (!external()) GTEST_SKIP();
    const Group& group = GetParam();
    const ScratchFolder games;
    write_game(games / "unchanged", Sample().game());
    const Client client(std::string(group.renderer), games / "unchanged");
    EXPECT_EQ(findings_for(games / "unchanged", group.dialect).text, "");

    const char* keep_all = std::getenv("URTEXT_KEEP_VERDICTS");
    const std::filesystem::path kept = keep_all ? keep_all : command_path().parent_path() / "verdicts";
    std::map<Verdict, int> counts;
    std::string index;
    int number = 0;
    int errors_anyway = 0;
    for (const Change& change : group.changes()) {
        const std::string name = fmt::format("{}-{:03}", group.name, ++number);
        write_game(games / name, change.game);
        const Judgement judgement = client.play(games / name);
        const Findings findings = findings_for(games / name, group.dialect);
        const std::string_view fault = disagreement(change, judgement, findings);
        errors_anyway += is_error_anyway(change, judgement) ? 1 : 0;
        ++counts[judgement.verdict];
        index += fmt::format(
            "{}\t{}\t{}\t{}\t{}\t{}\n", name, group.renderer, change.what, name_of(judgement.verdict),
            judgement.telling_lines.empty() ? "" : judgement.telling_lines[0], change.unseen_fault);
        if (fault.empty() && !keep_all) continue;
        std::filesystem::remove_all(kept / name);
        write_game(kept / name, change.game);
        write_game(kept, {{name + ".log", judgement.console}});
        EXPECT_TRUE(fault.empty()) << fmt::format(
            "{}: {}\n  kept in {}\n  engine: {}: {}\n{}", fault, change.what, (kept / name).string(),
            name_of(judgement.verdict), fmt::join(judgement.telling_lines, "\n  engine: "), findings.text);
    }
    if (keep_all) write_game(kept, {{fmt::format("{}.tsv", group.name), index}});
    fmt::print(
        "{}: {} changes; {} drops, {} crashes, {} fallbacks, {} taken in silence; {} errors without a drop\n",
        group.name, number, counts[Verdict::drop], counts[Verdict::crash], counts[Verdict::fallback],
        counts[Verdict::ok], errors_anyway);
    // A judge that always says the same has not looked.
    EXPECT_GT(counts[Verdict::ok], 0);
    EXPECT_LT(counts[Verdict::ok], number);
}

INSTANTIATE_TEST_SUITE_P(
    , Ioquake3,
    ::testing::Values(Group{"shaders", picked_shader_changes}, Group{"random_shaders", random_shader_changes},
                      Group{"images", picked_image_changes}, Group{"random_images", random_image_changes},
                      Group{"entities", picked_entity_changes},
                      Group{"random_entities", random_entity_changes}, Group{"archives", archive_changes},
                      Group{"opengl1_shaders", picked_shader_changes, "opengl1", "ioquake3-opengl1"},
                      Group{"opengl1_images", picked_image_changes, "opengl1", "ioquake3-opengl1"}),
    [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace urtext::testing
