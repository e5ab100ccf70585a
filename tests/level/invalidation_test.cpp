#include <fmt/format.h>

#include "core/hash.hpp"
#include "level/samples.hpp"
#include "level/settings_game.hpp"
#include "support/tga_builder.hpp"
#include "support/zip_builder.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::testing {
namespace {

using ::testing::Pair;

const std::string red_wood = plain_tga({255, 0, 0, 255});

// Warms the cache, makes one change, and loads again.
SampleGame::Outcome after(SampleGame& game, bool changes_result, const std::function<void()>& change) {
    const std::string before = game.visit().digest;
    EXPECT_EQ(game.visit().misses, 0U);
    change();
    SampleGame::Outcome outcome = game.visit();
    EXPECT_EQ(outcome.digest, game.visit_without_cache().digest);
    EXPECT_EQ(outcome.digest != before, changes_result);
    EXPECT_EQ(outcome.corrupt, 0U);
    EXPECT_EQ(game.visit().misses, 0U);
    return outcome;
}

TEST(Invalidation, BySearchOrder) {
    SampleGame game("idtech4", true);
    game.mounted.push_back(game.scratch.write("mod.pk4", zip_of({{"textures/wood.tga", red_wood}})));
    const auto outcome = after(game, true, [&] { std::ranges::reverse(game.mounted); });
    EXPECT_TRUE(!outcome.manifest_matched && outcome.misses == 1);
}

TEST(Invalidation, ByPureList) {
    SampleGame game("idtech4", true);
    const auto checksums = value_of(idtech4::pure_list(game.mount().files(), idtech4::Dialect::quake4));
    game.options.role = level::Role::multiplayer;
    game.scratch.write("base/textures/wood.tga", red_wood);
    const auto outcome = after(game, true, [&] { game.game_options.pure_checksums = checksums; });
    EXPECT_TRUE(!outcome.manifest_matched && outcome.misses == 1);
}

TEST(Invalidation, ByAnArchivesChecksumOnlyOfWhatChanged) {
    SampleGame game("idtech4", true);
    const auto outcome = after(game, true, [&] {
        game.files["textures/wood.tga"] = red_wood;
        game.store();
    });
    EXPECT_TRUE(!outcome.manifest_matched && outcome.misses == 1 && outcome.writes == 1);
}

// Bytes that make any content's CRC-32 the same: its own CRC, at the end, where an image's reader ignores
// them.
std::string with_fixed_crc(std::string content) {
    append(content, crc32(as_bytes(content)));
    return content;
}

TEST(Invalidation, ByAMembersContentWhateverItsSizeAndCrc) {
    for (const bool is_deflated : {true, false}) {
        for (const int hours_to_settle : {0, 1}) {
            SampleGame game("idtech4", true);
            game.options.cache.test_hooks.settle_time = std::chrono::hours(hours_to_settle);
            const auto mod_with = [&](const std::string& image) {
                return build_zip({{"textures/wood.tga", with_fixed_crc(image), is_deflated}});
            };
            const std::string green_wood = plain_tga({0, 255, 0, 255});
            ASSERT_EQ(crc32(as_bytes(with_fixed_crc(red_wood))), crc32(as_bytes(with_fixed_crc(green_wood))));
            game.mounted.push_back(game.scratch.write("mod.pk4", mod_with(red_wood)));
            EXPECT_EQ(after(game, true, [&] { edit_unseen(game.mounted[1], mod_with(green_wood)); }).misses,
                      1U);
            // The red image still has its record.
            EXPECT_EQ(after(game, true,
                            [&] { game.mounted[1] = game.scratch.write("other.pk4", mod_with(red_wood)); })
                          .misses,
                      0U);
            EXPECT_EQ(after(game, false, [&] { game.scratch.write("other.pk4", mod_with(red_wood)); }).misses,
                      0U);
        }
    }
}

TEST(Invalidation, ByDamageThatAnArchivesDirectoryDoesNotShow) {
    SampleGame game("quake3", true);
    game.visit();
    std::string zip = zip_of(game.files);
    zip.at(zip.find("maps/arena.bsp") + 40) ^= 0x55;
    edit_unseen(game.folder / "pak0.pk3", zip);
    EXPECT_THAT(error_of(game.load()), ::testing::HasSubstr("pak0.pk3(maps/arena.bsp)"));
}

TEST(Invalidation, ByAnArchiveThatIsReplacedWhileItIsMounted) {
    SampleGame game("idtech4", true);
    const Game mounted_before = game.mount();
    game.files["textures/wood.tga"] = red_wood;
    game.store();
    for (int turn = 0; turn < 2; ++turn) {
        value_of(load_level(mounted_before, game.level, game.options));
        EXPECT_EQ(game.visit().digest, game.visit_without_cache().digest);
    }
}

TEST(Invalidation, ByALooseFilesSizeOrContent) {
    SampleGame game("idtech4", false);
    const fs::path wood = game.folder / "textures/wood.tga";
    EXPECT_EQ(after(game, true, [&] { edit_unseen(wood, red_wood); }).misses, 1U);
    EXPECT_EQ(after(game, true, [&] { edit_unseen(wood, plain_tga({255, 0, 0, 255}, 5)); }).misses, 1U);
    EXPECT_EQ(after(game, true, [&] { game.scratch.write("base/textures/wood.tga", red_wood); }).misses, 0U);
}

TEST(Invalidation, NotByATimestampAloneNorByMovingTheGame) {
    SampleGame game("idtech4", false);
    const auto touched = after(game, false, [&] {
        for (const char* name : {"maps/one.proc", "sound/hum.wav"})
            fs::last_write_time(game.folder / name, {});
    });
    EXPECT_TRUE(touched.misses == 0 && touched.rejected == 1 && touched.manifest_written);

    const auto moved = after(game, false, [&] {
        fs::create_directory(game.scratch / "elsewhere");
        fs::rename(game.folder, game.mounted[0] = game.scratch / "elsewhere/base");
    });
    EXPECT_TRUE(moved.manifest_matched && moved.misses == 0);
}

TEST(Invalidation, OfOnlyTheManifestByLevelRoleOrEntityFilter) {
    SampleGame game("idtech4", true);
    game.options.role = level::Role::dedicated;
    game.visit();
    game.options.role = level::Role::singleplayer;
    EXPECT_EQ(game.visit().kinds.at("world").hits, 1U);
    const std::vector<std::pair<bool, std::function<void()>>> changes{
        {false, [&] { game.options.role = level::Role::multiplayer; }},
        {true, [&] { game.game_options.entity_filter = "first"; }},
        {true, [&] { game.options.role = level::Role::dedicated; }}};
    for (const auto& [changes_result, change] : changes) {
        const auto outcome = after(game, changes_result, change);
        EXPECT_TRUE(!outcome.manifest_matched && outcome.hits > 0 && outcome.misses == 0);
    }
    EXPECT_THAT(after(game, true, [&] { game.level = "packed"; }).misses_by_name,
                ElementsAre(Pair("maps/packed.MD5RProc", "new")));
}

TEST(Invalidation, OfEveryRecordByTheHostsOwnSettings) {
    SampleGame game("idtech4", true);
    for (const auto& setting : {std::pair("ab", "c"), {"a", "bc"}}) {
        const auto outcome = after(game, false, [&] { game.options.settings = {setting}; });
        EXPECT_TRUE(!outcome.manifest_matched && outcome.hits == 0);
        EXPECT_THAT(outcome.misses_by_name, ::testing::Each(Pair(::testing::_, "settings")));
    }
}

struct SettingRow {
    std::string before, added;  // NAME=VALUE, between spaces.
    std::vector<std::string> missed;
    std::string reason = "settings";
};

TEST(Invalidation, ByEachEngineSettingOfOnlyWhatItAffects) {
    // Each is parsed, finished and given collision.
    std::vector<std::string> static_models(3, "models/crate.ase");
    static_models.resize(6, "models/seams.ase");
    const std::vector<SettingRow> rows{
        {"image_downSizeLimit=32",
         "image_downSize=1",
         {"textures/big.tga", "textures/big_local.tga", "textures/big_s.tga"}},
        {"image_downSize=1 image_downSizeLimit=64",
         "image_downSizeLimit=32",
         {"textures/big.tga", "textures/big_local.tga", "textures/big_s.tga"}},
        {"image_downSizeBumpLimit=16", "image_downSizeBump=1", {"textures/big_local.tga"}},
        {"image_downSizeBump=1", "image_downSizeBumpLimit=16", {"textures/big_local.tga"}},
        {"image_downSizeSpecularLimit=16", "image_downSizeSpecular=1", {"textures/big_s.tga"}},
        {"image_downSizeSpecular=1", "image_downSizeSpecularLimit=16", {"textures/big_s.tga"}},
        {"", "image_picmip=1", {"textures/big.tga"}},
        {"image_picmip=1 image_picmipFilter=2", "image_picmipFilter=1", {"textures/big.tga"}},
        {"image_picmip=1", "image_picmipMinSize=8", {"textures/stone.tga"}},
        {"", "image_usePrecompressedTextures=0", {"textures/packed.tga"}, "new"},
        {"", "r_mergeModelSurfaces=0", static_models},
        {"", "r_slopVertex=0.5", static_models},
        {"", "r_slopTexCoord=0.5", static_models},
        {"", "r_slopNormal=0.5", static_models},
        {"", "com_binaryRead=0", {"models/still.md5anim"}, "new"},
        {"", "sys_lang=german", {}}};
    for (const auto& [before, added, missed, reason] : rows) {
        const std::string both = fmt::format("{} {}", before, added);
        SCOPED_TRACE(both);
        SampleGame game("idtech4", true);
        game.files = game_for_settings();
        game.store();
        game.options.settings = settings_in(before);
        const auto outcome = after(game, true, [&] { game.options.settings = settings_in(both); });
        std::multimap<std::string, std::string> expected;
        for (const std::string& name : missed) expected.emplace(name, reason);
        EXPECT_EQ(outcome.misses_by_name, expected);
        EXPECT_EQ(outcome.writes, missed.size());
        // Both forms of each record stay.
        game.options.settings = settings_in(before);
        EXPECT_EQ(game.visit().misses, 0U);
    }
}

TEST(Invalidation, NotByAnEngineSettingThatChangesNothing) {
    for (const char* engine : {"idtech4", "quake3"}) {
        SampleGame game(engine, true);
        const auto change = [&] { game.options.settings = settings_in("R_SLOPVERTEX=0.010 image_picmip=2"); };
        EXPECT_EQ(after(game, false, change).misses, 0U);
    }
}

TEST(Invalidation, OfAModelByItsMaterial) {
    SampleGame game("idtech4", false);
    const auto crate_surfaces = [&] {
        return std::get<idtech4::Level>(value_of(game.load()).content)
            .static_models.at("models/crate.ase")
            ->geometry.surfaces.size();
    };
    const auto declare = [&](const char* keyword) {
        edit_unseen(game.folder / "materials/all.mtr",
                    replaced(game.files["materials/all.mtr"], "crate {", std::string("crate { ") + keyword));
    };
    EXPECT_EQ(crate_surfaces(), 1U);
    EXPECT_EQ(after(game, true, [&] { declare("twoSided"); }).kinds["model"].hits, 3U);
    const auto crate = Pair("models/crate.ase", "material");
    EXPECT_THAT(after(game, true, [&] { declare("discrete"); }).misses_by_name,
                ElementsAre(Pair("materials/all.mtr", "source"), crate, crate, crate));
    EXPECT_EQ(crate_surfaces(), 2U);
}

TEST(Invalidation, OfDeclarationsByAGuide) {
    SampleGame game("idtech4", false);
    const auto outcome = after(game, true, [&] {
        edit_unseen(game.folder / "guides/all.guide", "guide lit( IMAGE ) { bumpmap IMAGE }");
    });
    EXPECT_EQ(outcome.kinds.at("declaration").hits, 0U);
}

TEST(Invalidation, OfCollisionWithItsMap) {
    SampleGame game("quake3", false);
    const auto outcome = after(game, true, [&] {
        std::string ceiling;
        append(ceiling, 512.0f);
        edit_unseen(game.folder / "maps/arena.bsp",
                    replaced(game.files["maps/arena.bsp"], ceiling, "\x11\x11\x11\x44"));
    });
    EXPECT_EQ(outcome.misses, 2U);
}

class Sources : public Workshop {
protected:
    std::pair<std::string, Counters> load(const level::Owner<std::string>& owner = text_owner()) const {
        Generation generation = begin();
        const std::string text = *value_of(generation.get(generation.request(generation.enlist(owner), "a")));
        value_of(generation.publish());
        return {text, generation.close().counters};
    }
};

TEST_F(Sources, AnOwnersVersionAndSettingsAreCleanMisses) {
    write("a", "text");
    for (const level::AssetKind& kind : {level::AssetKind{"text"},
                                         {.name = "text", .version = 2},
                                         {.name = "text", .settings = "x"},
                                         {"other"}}) {
        const Counters changed = load(text_owner(kind)).second;
        EXPECT_THAT((std::array{changed.hits, changed.misses, changed.corrupt}), ElementsAre(0, 1, 0));
        EXPECT_EQ(load(text_owner(kind)).second.hits, 1U);
    }
}

TEST_F(Sources, OneWithoutStampsIsCachedByItsContent) {
    for (const bool is_archived : {false, true}) {
        options.cache.folder = scratch / (is_archived ? "zip" : "memory");
        const auto hits_with = [&](const std::string& text) {
            // All versions have one size and one CRC-32, so that only their content tells them apart.
            const std::string content = with_fixed_crc(text);
            const SourcePtr source =
                is_archived
                    ? value_of(zip_source(exact_copy(build_zip({{"a", content, false}})), "base/p.pk3"))
                    : memory_source({{"a", exact_copy(content)}});
            Generation generation = value_of(Generation::begin(SearchPath({{source}}), "level", options));
            const auto pending = generation.request(generation.enlist(text_owner()), "a");
            EXPECT_EQ(*value_of(generation.get(pending)), content);
            EXPECT_EQ(value_of(generation.open("a")).text(), content);
            value_of(generation.publish());
            return generation.close().counters.hits;
        };
        EXPECT_THAT((std::array{hits_with("old"), hits_with("old"), hits_with("new"), hits_with("new")}),
                    ElementsAre(0, 1, 0, 1));
    }
}

TEST_F(Sources, ARecentFilesStampIsNotTrusted) {
    options.cache.test_hooks.settle_time = std::chrono::hours(1);
    write("a", "old");
    EXPECT_EQ(load().second.writes, 1U);
    EXPECT_EQ(load().second.hits, 1U);
    // Only now may the manifest keep its hash.
    options.cache.test_hooks.settle_time = {};
    EXPECT_TRUE(load().second.manifest_written);
}

TEST_F(Sources, OneThatChangesWhileItLoadsGetsNoRecord) {
    for (const int hours : {0, 1}) {
        options.cache.test_hooks.settle_time = std::chrono::hours(hours);
        write("a", "old");
        level::Owner<std::string> interrupted = text_owner();
        interrupted.parse = [&](level::Job& job) {
            Result<std::string> text = text_owner().parse(job);
            edit_unseen(scratch / "game/a", "new");
            return text;
        };
        EXPECT_EQ(load(interrupted).second.writes, 0U);
        EXPECT_EQ(load().first, "new");
    }
}

TEST_F(Sources, WhatTheCheckWouldRefuseStaysWithItsParser) {
    write("a", "invalid");
    for (int turn = 0; turn < 2; ++turn) {
        const auto [text, counters] = load();
        EXPECT_TRUE(text == "invalid" && counters.writes == 0 && counters.corrupt == 0);
    }
}

TEST_F(Sources, AnAssetAskedForAfterPublishingGetsARecordThatLasts) {
    write("a", "early");
    write("b", "late");
    const auto play = [&] {
        Generation generation = begin();
        const auto texts = generation.enlist(text_owner());
        generation.request(texts, "a");
        value_of(generation.publish());
        while (options.jobs > 1 && generation.counters().writes == 0) std::this_thread::yield();
        EXPECT_EQ(*value_of(generation.get(generation.request(texts, "b"))), "late");
        return generation.close().counters;
    };
    options.jobs = 2;
    EXPECT_EQ(play().writes, 2U);
    write("a", "changed");
    EXPECT_EQ(play().hits, 1U);
    options.jobs = 1;
    EXPECT_EQ(play().hits, 2U);
}

}  // namespace
}  // namespace urtext::testing
