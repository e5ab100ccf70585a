#include "idtech4/search/mount.hpp"
#include "parsing.hpp"
#include "platform/platform.hpp"
#include "support/zip_builder.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::testing {
namespace {

class Pk4 : public ::testing::Test {
protected:
    /// The result is its checksum.
    std::int32_t add(const std::string& name, std::vector<ZipMember> members = {}) const {
        if (members.empty()) members.push_back({"a.txt", name});
        return pk4_checksum(value_of(Archive::open(folder.write(name, build_zip(members)))));
    }

    SearchPath mounted(const MountOptions& options = {},
                       const std::vector<std::string>& games = {"base"}) const {
        std::vector<std::filesystem::path> paths(games.size());
        std::ranges::transform(games, paths.begin(), [&](const std::string& game) { return folder / game; });
        return value_of(mount(paths, options));
    }

    static std::string order(const SearchPath& files) {
        std::string names;
        for (const Mount& mount : files.mounts())
            names += std::filesystem::path(mount.source->name()).stem().string() + ' ';
        return names;
    }

    ScratchFolder folder;
};

TEST_F(Pk4, ChecksumsAreTheEngines) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("pk4_checksum");
    EXPECT_EQ(rows.size(), 13U);
    for (const TableRow& row : rows) {
        const std::string content = idtech4_file(row.at("file"));
        const auto checksum = static_cast<std::uint32_t>(
            pk4_checksum(value_of(Archive::parse(Blob(as_bytes(content), {}), "it"))));
        EXPECT_EQ(fmt::format("{:08x}", checksum), row.at("checksum")) << row.at("file");
    }
}

TEST_F(Pk4, LooseFilesComeFirstThenArchivesByDescendingLowerCaseName) {
    for (const char* name :
         {"base/pak9.pk4", "base/pak10.pk4", "base/Zed.PK4", "base/abc.pk4", "base/_x.pk4", "mod/a.pk4"})
        add(name);
    add("base/game00.pk4", {{"binary.conf", "0"}});
    folder.write("base/broken.pk4", "no zip");
    folder.write("base/a.txt", "loose");
    const SearchPath files = mounted({}, {"base", "mod"});
    EXPECT_EQ(order(files), "mod a base Zed pak9 pak10 abc _x ");
    EXPECT_EQ(value_of(files.read("/A.TXT")).text(), "mod/a.pk4");
    EXPECT_THAT(text_of(files.warnings()), HasSubstr("this archive is skipped"));
    EXPECT_THAT(error_of(mount(std::array{folder / "base/broken.pk4"})), HasSubstr("broken.pk4"));
}

TEST_F(Pk4, LooseFilesAreFoundInAnyCaseAndLinuxsMissesAreReported) {
    if (platform::folders_ignore_case) GTEST_SKIP() << "it needs two folders that differ only in case";
    folder.write("base/Textures/Wall.TGA", "upper");
    folder.write("base/textures/Floor.tga", "lower");
    add("base/pak0.pk4", {{"textures/wall.tga", "hidden"}});
    const SearchPath files = mounted();
    const FoundFile wall = value_of(files.find("textures\\wall.tga"));
    EXPECT_EQ(wall.name, "Textures/Wall.TGA");
    EXPECT_THAT(missed_on_linux(wall).value().message, HasSubstr("rename its folder to textures/"));
    EXPECT_FALSE(missed_on_linux(value_of(files.find("TEXTURES/floor.tga"))));
    EXPECT_EQ(files.list("textures").size(), 2U);

    // A folder's listing is kept only as long as the folder stays the same.
    std::filesystem::last_write_time(folder / "base/textures",
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    EXPECT_FALSE(files.find("textures/new.tga"));
    folder.write("base/textures/NEW.tga", "");
    EXPECT_TRUE(files.find("textures/new.tga"));
}

TEST_F(Pk4, AnAddonIsSearchedOnlyIfItOrOneThatNeedsItIsAskedFor) {
    const auto needing = [](std::int32_t checksum) {
        return fmt::format("addonDef {{ \"{:#x}\" }}", static_cast<std::uint32_t>(checksum));
    };
    const std::int32_t a = add("base/a.pk4", {{"addon.conf", needing(0x123)}});
    const std::int32_t b = add("base/b.pk4", {{"addon.conf", needing(a)}});
    const std::int32_t c = add("base/c.pk4", {{"ADDON.CONF", needing(b)}});
    add("base/d.pk4", {{"deep/addon.conf", "not one"}});
    EXPECT_EQ(order(mounted()), "base d ");
    EXPECT_THAT(text_of(mounted().warnings()), HasSubstr("is searched only when it is asked for"));
    EXPECT_EQ(order(mounted({.addons = {b}})), "base d b a ");
    EXPECT_EQ(order(mounted({.addons = {c}})), "base d c b a ");
    EXPECT_THAT(text_of(mounted({.addons = {c}}).warnings()),
                HasSubstr("no pk4 has the checksum 0x00000123 that the addon"));
    EXPECT_EQ(order(mounted({.all_addons = true})), "base d c b a ");
    EXPECT_EQ(order(mounted({.pure_checksums = {b}})), "base b ");
    EXPECT_EQ(order(mounted({}, {"base/b.pk4"})), "b ");
}

TEST_F(Pk4, AnAddonListsItsMaps) {
    const Addon addon =
        value_of(parse_addon(as_bytes(R"(addonDef { "0xffffffff" "1a" } mapDef game/mp/x { "name" "X" })")));
    EXPECT_THAT(addon.dependencies, ElementsAre(-1, 0x1a));
    EXPECT_EQ(addon.maps.at(0).path, "game/mp/x");
    EXPECT_EQ(addon.maps.at(0).keys.find("name"), "X");
    EXPECT_THAT(error_of(parse_addon(as_bytes("addonDef {\n\"z\" }"))),
                HasSubstr(R"(line 2: dependency: found "z")"));
}

TEST_F(Pk4, APureListHasThePaksAndWhatWasRead) {
    const std::int32_t pak = add("base/pak0.pk4");
    const std::int32_t used = add("base/used.pk4", {{"b.txt", "b"}});
    add("base/unused.pk4");
    add("base/pak_voice.pk4", {{"sound/", ""}, {"sound/VO/a.ogg", "v"}, {"strings/a.lang", "l"}});
    const std::int32_t fonts = add("base/pak_fonts.pk4", {{"fonts/a.tga", "f"}});
    folder.write("base/a.txt", "loose");
    folder.write("base/my.cfg", "loose");
    const SearchPath server = mounted();
    EXPECT_THAT(value_of(pure_list(server, Dialect::doom3, {value_of(server.find("b.txt")).source})),
                ElementsAre(used, pak));
    EXPECT_THAT(value_of(pure_list(server, Dialect::quake4)), ElementsAre(fonts, pak));

    const SearchPath client = mounted({.pure_checksums = {pak, used, 5}});
    EXPECT_EQ(order(client), "base pak0 used pak_voice pak_fonts ");
    EXPECT_EQ(value_of(client.read("a.txt")).text(), "base/pak0.pk4");
    EXPECT_TRUE(client.find("my.cfg"));
    EXPECT_THAT(text_of(client.warnings()), HasSubstr("0x00000005 of the pure list"));
}

TEST_F(Pk4, APureListHoldsAtMost127) {
    for (int i = 0; i < 127; ++i) add(fmt::format("base/pak{}.pk4", i));
    EXPECT_EQ(value_of(pure_list(mounted(), Dialect::doom3)).size(), 127U);
    add("base/pak127.pk4");
    EXPECT_THAT(error_of(pure_list(mounted(), Dialect::doom3)), HasSubstr("128 pk4s"));
}

}  // namespace
}  // namespace urtext::testing
