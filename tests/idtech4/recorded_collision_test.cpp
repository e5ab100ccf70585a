// Queries, built collision and finished models against what the engine gave.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "hall.hpp"
#include "support/clip_queries.hpp"
#include "support/simd.hpp"
#include "urtext/formats/summary.hpp"
#include "urtext/idtech4/query_text.hpp"

namespace urtext::testing {
namespace {

void expect_recorded_answers(const Cm& cm, const Declarations& materials, const std::string& level,
                             const std::string& answers) {
    const std::string queries = read_text(clip_data(level + ".queries.gz"));
    const std::vector<std::string> expected = split(read_text(clip_data(answers)), '\n');
    ASSERT_EQ(expected.size(), 3000U);
    const auto check = [&](bool plain) {
        std::string text;
        value_of(QuerySession(value_of(CollisionMap::create(cm, materials, {plain})), {.collision = {plain}})
                     .answer(queries, text));
        const std::vector<std::string> given = split(text, '\n');
        ASSERT_EQ(given.size(), expected.size());
        for (std::size_t i = 0; i < given.size(); ++i)
            ASSERT_EQ(given[i], expected[i]) << level << ", answer " << i;
    };
    check(true);
    on_every_simd_target([&] { check(false); });
}

TEST(RecordedClip, EveryAnswerMatchesOnEveryPath) {
    if (!corpus()) GTEST_SKIP();
    ASSERT_EQ(clip_levels().size(), 6U);
    for (const TableRow& row : clip_levels()) {
        const Cm cm = value_of(parse_cm(as_bytes(idtech4_file(row.at("game") + '/' + row.at("cm")))));
        expect_recorded_answers(cm, corpus_materials(row.at("game")), row.at("name"),
                                row.at("name") + ".answers.gz");
    }
}

TEST(RecordedClip, ALevelThatWasJustBuiltAnswersInItsOwnOrder) {
    if (!corpus()) GTEST_SKIP();
    const Declarations materials = corpus_materials("drap");
    const Proc world = value_of(parse_proc(as_bytes(idtech4_file("drap/maps/dm1.proc"))));
    Warnings warnings;
    const auto lookup = [&](std::string_view name) { return materials.material(name, warnings); };
    const Map map = value_of(parse_map(as_bytes(idtech4_file("drap/maps/dm1.map"))));
    expect_recorded_answers(value_of(build_cm(map, &world.areas, lookup, {Dialect::dhewm3})), materials,
                            "dm1", "dm1.fresh-answers.gz");
}

/// The game that a row of a table describes.
struct RowsGame {
    explicit RowsGame(const TableRow& row) {
        const std::string& file = row.at("file");
        const std::size_t slash = file.find('/');
        target = file.substr(slash + 1, file.rfind(".gz") - slash - 1);
        files[target] = idtech4_file(file);
        if (row.contains("proc") && row.at("proc") == "1")
            files[replaced(target, ".map", ".proc")] = idtech4_file(replaced(file, ".map", ".proc"));
        const std::string materials = row.contains("materials") ? row.at("materials") : "declared";
        if (materials == "declared") {
            add_declared(corpus().value() / "idtech4" / file.substr(0, slash) / "materials",
                         file.starts_with("deb:"));
        } else if (materials != "none") {
            declare_every_name(materials);
        }
    }

    void add_declared(const std::filesystem::path& folder, bool is_packaged) {
        if (is_packaged || !exists(folder)) return;
        for (const auto& entry : std::filesystem::directory_iterator(folder))
            files["materials/" + entry.path().filename().string()] = read_text(entry.path());
    }

    Names material_names() const {
        const Bytes content = as_bytes(files.at(target));
        if (target.ends_with(".map")) return value_of(parse_map(content)).materials;
        if (target.ends_with(".proc")) return value_of(parse_proc(content)).geometry.materials;
        return value_of(target.ends_with(".lwo") ? parse_lwo(content) : parse_ase(content))
            .geometry.materials;
    }

    void declare_every_name(const std::string& kind) {
        const std::map<std::string, std::string> keywords{{"twosided", "twoSided"},
                                                          {"unsmoothed", "unsmoothedTangents"},
                                                          {"renderbump", "renderbump a.tga b.ase"}};
        const Names names = material_names();
        // A name is looked up without what follows its last dot.
        for (std::size_t i = 0; i < names.size(); ++i)
            files["materials/all.mtr"] +=
                fmt::format("\"{}.\" {{ {}\ndiffusemap _white }}\n", names[i].substr(0, names[i].rfind('.')),
                            keywords.at(kind));
    }

    GameFiles files;
    std::string target;
};

void expect_written_as_recorded(std::string_view table, std::size_t count) {
    const std::vector<TableRow> rows = read_table(clip_data(table));
    ASSERT_EQ(rows.size(), count);
    for (const TableRow& row : rows) {
        SCOPED_TRACE(row.at("file"));
        const RowsGame game(row);
        const auto hash_of = [&](const std::string& dialect, unsigned jobs) {
            return sha256(
                as_bytes(value_of(write_cm(value_of(built_from(game.files, dialect, jobs, game.target))))));
        };
        on_every_simd_target([&] { EXPECT_EQ(hash_of("dhewm3", 3), row.at("sha256")); });
        EXPECT_EQ(hash_of("doom3", 1),
                  row.at(row.at("one_cell_sha256") == "same" ? "sha256" : "one_cell_sha256"));
    }
}

TEST(RecordedClip, EveryMapBuildsToTheEnginesBytesWithBothWeldings) {
    if (!corpus()) GTEST_SKIP();
    expect_written_as_recorded("built.tsv", 49);
}

TEST(RecordedClip, EveryModelBuildsToTheEnginesBytesWithBothWeldings) {
    if (!corpus()) GTEST_SKIP();
    expect_written_as_recorded("built-models.tsv", 31);
}

TEST(RecordedClip, EveryModelIsFinishedAsByTheEngine) {
    if (!corpus()) GTEST_SKIP();
    const std::vector<TableRow> rows = read_table(clip_data("finished.tsv"));
    ASSERT_EQ(rows.size(), 295U);
    for (const TableRow& row : rows) {
        const RowsGame game(row);
        const Summary summary =
            value_of(finished_summary_of(value_of(game_in_memory(game.files).open(game.target))));
        const auto fields = nlohmann::json::parse(to_json(summary.fields));
        for (const auto& [column, cell] : row) {
            SCOPED_TRACE(cells(row, "file materials") + ' ' + column);
            if (column == "file" || column == "materials") continue;
            const nlohmann::json& value = fields.at(column);
            if (column != "bounds") {
                EXPECT_EQ(value.is_string() ? value.get<std::string>() : value.dump(), cell);
                continue;
            }
            std::vector<float> numbers;
            for (const std::string& number : split(cell, ' ')) numbers.push_back(std::stof(number));
            EXPECT_EQ(value.get<std::vector<float>>(), numbers);
        }
    }
}

}  // namespace
}  // namespace urtext::testing
