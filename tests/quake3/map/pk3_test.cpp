#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/openarena.hpp"
#include "support/results.hpp"
#include "support/zip_builder.hpp"
#include "urtext/quake3/material_index.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Pk3 : public ::testing::Test {
protected:
    std::int32_t add_pk3(const std::string& name, const std::vector<ZipMember>& members) {
        return pk3_checksum(value_of(Archive::open(folder.write(name, build_zip(members)))));
    }

    SearchPath mount_all(const std::vector<std::string>& names, const MountOptions& options = {}) {
        std::vector<std::filesystem::path> paths;
        paths.reserve(names.size());
        for (const std::string& name : names) paths.push_back(folder / name);
        return value_of(mount(paths, options));
    }

    static std::string read(const SearchPath& files, std::string_view name) {
        const Result<Blob> content = files.read(name);
        return content ? std::string(content->text()) : "(absent)";
    }

    ScratchFolder folder;
};

TEST_F(Pk3, PacksAreSearchedInDescendingUpperCaseOrder) {
    for (const char* name : {"a", "B", "pak-1", "pak", "pak10", "pak9", "pak_1", "Z", "z1", "_x"}) {
        add_pk3(fmt::format("base/{}.pk3", name), {{"f", name}});
    }
    EXPECT_EQ(loaded_paks(mount_all({"base"})).names, "_x z1 Z pak_1 pak9 pak10 pak pak-1 B a");
}

TEST_F(Pk3, ModsThenLooseFilesThenPacksAndPk3dirsTogether) {
    add_pk3("base/a.PK3", {{"f", "a"}});
    folder.write("base/b.pk3dir/f", "b");
    add_pk3("base/c.pk3", {{"f", "c"}});
    folder.write("base/f", "loose");
    add_pk3("mod/0.pk3", {{"F", "mod"}});
    const SearchPath files = mount_all({"base", "mod"});
    std::vector<std::string> order;
    for (const FoundFile& copy : files.find_all("f")) order.emplace_back(value_of(read_file(copy)).text());
    EXPECT_THAT(order, ElementsAre("mod", "loose", "c", "b", "a"));
    EXPECT_EQ(files.list().size(), 1U);
}

TEST_F(Pk3, SettingsNeverComeFromAPk3) {
    add_pk3("base/a.pk3", {{"AutoExec.cfg", "x"}, {"q3config.cfg", "x"}, {"other.cfg", "x"}});
    const SearchPath files = mount_all({"base"});
    EXPECT_EQ(read(files, "autoexec.cfg") + read(files, "q3config.cfg") + read(files, "other.cfg"),
              "(absent)(absent)x");
}

TEST_F(Pk3, ABrokenPk3IsPassedOverUnlessItIsNamed) {
    add_pk3("base/a.pk3", {{"f", "good"}});
    folder.write("base/z.pk3", "broken");
    const SearchPath files = mount_all({"base"});
    EXPECT_EQ(read(files, "f"), "good");
    EXPECT_THAT(text_of(files.warnings()), HasSubstr("z.pk3: byte 6: found no end-of-directory record"));
    EXPECT_FALSE(mount(std::array{folder / "base/z.pk3"}));
    EXPECT_FALSE(mount(std::array{folder / "absent"}));
}

TEST_F(Pk3, APureListChoosesAndOrdersThePacks) {
    const std::int32_t a = add_pk3("base/a.pk3", {{"f", "a"}});
    const std::int32_t b = add_pk3("base/b.pk3", {{"f", "b"}, {"only_b", "b"}});
    add_pk3("base/c.pk3", {{"f", "c"}, {"only_c", "c"}});
    for (const char* name : {"base/f", "base/my.cfg", "base/demos/x.dm_68", "base/d.pk3dir/dir.cfg"})
        folder.write(name, "loose");
    const SearchPath files = mount_all({"base"}, {{a, b, 7}});
    EXPECT_EQ(read(files, "f") + read(files, "only_b") + read(files, "only_c"), "ab(absent)");
    EXPECT_EQ(read(files, "my.cfg") + read(files, "demos/x.dm_68") + read(files, "dir.cfg"),
              "looseloose(absent)");
    EXPECT_EQ(text_of(files.warnings()), "no pk3 has the checksum 7 of the pure list\n");
}

TEST_F(Pk3, ReferencesFollowWhatIsOpened) {
    const std::int32_t code = add_pk3("base/code.pk3", {{"vm/cgame.qvm", "c"}, {"vm/ui.qvm", "u"}});
    add_pk3("base/exempt.pk3", {{"vm/qagame.qvm", "g"}, {"levelshots/a.jpg", "j"}, {"a.shader", "s"}});
    const std::int32_t map = add_pk3("base/map.pk3", {{"maps/a.bsp", "m"}});
    const std::int32_t mod = add_pk3("mod/unused.pk3", {});
    const SearchPath files = mount_all({"base", "mod"});
    PakReferences references(files);
    for (const FoundFile& file : files.list()) references.note_opened(file);

    const PakList list = references.referenced_paks("base");
    EXPECT_EQ(list.names, "mod/unused base/map base/code");
    EXPECT_EQ(list.checksums, fmt::format("{} {} {} ", mod, map, code));
    const auto pure = [&](const char* name) {
        return pure_checksum(*value_of(files.find(name)).source->archive(), 99);
    };
    EXPECT_EQ(references.pure_proof(99),
              fmt::format("{0} {0} @ {1} {0} {2} ", pure("vm/ui.qvm"), pure("maps/a.bsp"),
                          99 ^ pure("vm/ui.qvm") ^ pure("maps/a.bsp") ^ 2));
}

TEST_F(Pk3, AMaterialComesFromTheLowestScriptOfADifferentName) {
    add_pk3("base/a.pk3", {{"scripts/low.shader", "// note\nWall { first }\nwall { second }"},
                           {"scripts/same.shader", "wall { shadowed }"}});
    add_pk3("base/b.pk3", {{"scripts/high.shader", "wall { { high } }"},
                           {"scripts/same.shader", "other { }"},
                           {"scripts/broken.shader", "lost { }\nwall { {"}});
    const MaterialIndex index(mount_all({"base"}));
    std::vector<std::string> found;
    for (const MaterialDefinition& definition : index.find_all("WALL.tga")) {
        found.push_back(fmt::format("{} {} {}", definition.line, definition.text, definition.loaded));
    }
    EXPECT_THAT(found, ElementsAre("2 { first } true", "3 { second } true", "1 { { high } } true",
                                   "1 { shadowed } false"));
    EXPECT_TRUE(index.find_all("lost").empty());
    EXPECT_THAT(text_of(index.warnings()),
                HasSubstr("broken.shader): line 2: material \"wall\" is missing its closing brace"));
}

TEST(OpenArena, TheSearchPathGivesTheCopiesThatTheEngineFinds) {
    const SearchPath files = value_of(mount(std::array{baseoa()}));
    for (const TableRow& row : map_table("maps.tsv")) {
        const bool wins = value_of(files.find(row.at("map"))).source->name() == packaged(row.at("pk3"));
        EXPECT_EQ(wins, row.at("wins_search") == "1") << cells(row, "pk3 map");
    }
    std::string checksums;
    for (const TableRow& row : map_table("pk3s.tsv")) {
        if (packaged(row.at("pk3")).parent_path() == baseoa()) checksums.insert(0, row.at("checksum") + ' ');
    }
    EXPECT_EQ(loaded_paks(files).checksums, checksums);
}

}  // namespace
}  // namespace urtext::testing
