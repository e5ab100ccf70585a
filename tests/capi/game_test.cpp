#include <random>

#include "capi/support.hpp"
#include "support/idtech4_samples.hpp"
#include "support/openarena.hpp"
#include "support/quake3_models.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class GameOnDisk : public ::testing::Test {
protected:
    GameOnDisk() {
        for (const auto& [name, content] : small_game()) folder.write("game/" + name, content);
        folder.write("game/scripts/open.shader", "wall\n{\n");
        game = mounted(folder / "game");
    }

    Json printed(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--game", path});
        return printed_by(arguments);
    }

    const ScratchFolder folder;
    const std::string path = platform::to_utf8(folder / "game");
    Made<urtext_game> game;
};

TEST_F(GameOnDisk, GivesTheJsonOfTheCommand) {
    EXPECT_EQ(json_of(made_by(urtext_game_ls, game.get(), nullptr, 0U)), printed({"ls"}));
    EXPECT_EQ(json_of(made_by(urtext_game_which, game.get(), "room", 4U)), printed({"which", "room"}));
    EXPECT_EQ(json_of(made_by(urtext_game_info, game.get(), "room", 4U)), printed({"info", "room"})[0]);
    EXPECT_EQ(json_of(made_by(urtext_game_info, game.get(), "", 0U)), printed({"info"})[0]);
    EXPECT_EQ(json_of(made_by(urtext_game_check, game.get(), "", 0U, nullptr, nullptr))["findings"],
              printed({"check"}));
    Json needs = json_of(made_by(urtext_game_needs, game.get(), "room", 4U));
    for (Json& need : needs) EXPECT_EQ(need.erase("followed"), 1);
    EXPECT_EQ(needs, printed({"check", "--needs", "room"}));
    EXPECT_EQ(content_of(made_by(urtext_game_report, game.get(), "room", 4U, nullptr)),
              run_urtext({"report", "--game", path, "room"}).out);
}

TEST_F(GameOnDisk, ExportsWhatTheCommandDoes) {
    ASSERT_EQ(
        run_urtext({"export", "--game", path, "room", "-o", platform::to_utf8(folder / "room.glb")}).status,
        0);
    EXPECT_EQ(content_of(made_by(urtext_game_export, game.get(), "room", 4U, nullptr, nullptr), ".glb"),
              read_text(folder / "room.glb"));
}

TEST_F(GameOnDisk, LeavesOutTheBaseline) {
    const std::string baseline = run_urtext({"check", "--game", path, "--json"}).out;
    ASSERT_THAT(baseline, HasSubstr("broken_definition"));
    const urtext_check_options options{sizeof options, view(baseline)};
    EXPECT_EQ(json_of(made_by(urtext_game_check, game.get(), "", 0U, &options, nullptr))["findings"],
              Json::array());
}

TEST_F(GameOnDisk, ReadsOnlyInsideTheGame) {
    const std::string outside = platform::to_utf8(folder.write("outside.tga", two_pixels_tga()));
    EXPECT_EQ(made_by(urtext_game_read, game.get(), outside.c_str(), to_nul).status, URTEXT_NOT_FOUND);
    EXPECT_EQ(json_of(made_by(urtext_game_info, game.get(), outside.c_str(), to_nul))["width"], 2);
    EXPECT_EQ(
        made_by(urtext_game_info, game_of(source_of(small_game())).get(), outside.c_str(), to_nul).status,
        URTEXT_NOT_FOUND);
}

TEST_F(GameOnDisk, LoadsWarmFromItsCacheWithTheCommandsFields) {
    const std::string cache = platform::to_utf8(folder / "cache");
    urtext_level_options options{
        .size = sizeof options, .cache_folder = view(cache), .cache = URTEXT_CACHE_READ_ONLY, .explain = 1};
    const auto load = [&] { return made_by(urtext_game_load, game.get(), "room", 4U, &options, nullptr); };
    const auto info = [&] { return json_of(made_by(urtext_level_info, load().get())); };
    EXPECT_EQ(info()["writes"], 0);
    options.cache = URTEXT_CACHE_READ_WRITE;
    const Json cold = info();
    const Json warm = info();
    EXPECT_EQ(cold["hits"], 0);
    EXPECT_GT(warm["hits"], 0);
    EXPECT_EQ(warm["misses"], 0);

    const Json command = printed({"load", "room", "--explain", "--cache", cache})[0];
    EXPECT_EQ(warm["digest"], command["digest"]);
    EXPECT_EQ(warm.size(), command.size());
    for (const auto& [name, value] : command.items()) EXPECT_TRUE(warm.contains(name)) << name;

    // The level is gone by the time that these are read.
    const Answer texture = made_by(urtext_level_texture, load().get(), "wall.tga", to_nul, 0);
    const Answer arrays = made_by(urtext_level_arrays, load().get());
    EXPECT_EQ(content_of(texture, "pixels"), std::string("\xff\0\0\xff\0\xff\0\x80", 8));
    EXPECT_EQ(rows_of<Vec3>(arrays, "vertices.position").at(1), sample_map().bsp.vertices[1].position);
}

TEST(CGame, PacksALevelLessWhatTheBaseHas) {
    const Made<urtext_game> base = game_of(source_of({{"wall.tga", two_pixels_tga()}}));
    const Answer packed =
        made_by(urtext_game_pack, game_of(source_of(small_game())).get(), "room", 4U, base.get());
    const Json files =
        json_of(made_by(urtext_game_ls, game_of(source_of({{"a.pk3", content_of(packed)}})).get(), "", 0U));
    std::vector<std::string> names;
    for (const Json& file : files) names.push_back(file["name"]);
    EXPECT_THAT(names, ::testing::Contains("maps/room.bsp"));
    EXPECT_THAT(names, ::testing::Not(::testing::Contains("wall.tga")));
}

TEST(CGame, TellsWhereAnErrorIs) {
    const Answer answer = made_by(
        urtext_game_info, game_of(source_of({{"a.md5mesh", "MD5Version 10\ncommandline \"\"\noops"}})).get(),
        "a.md5mesh", to_nul);
    ASSERT_EQ(answer.status, URTEXT_MALFORMED);
    EXPECT_STREQ(answer.error->file.data, "baseq3/a.md5mesh");
    EXPECT_EQ(answer.error->line, 3);
    EXPECT_EQ(answer.error->offset, -1);
    EXPECT_THAT(answer.error->message.data, HasSubstr("oops"));
}

TEST(CGame, GivesWarningsAsData) {
    const Json warnings =
        warnings_of(made_by(urtext_game_about, game_of(source_of({{"broken.pk3", "PK"}})).get()));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(warnings[0]["file"], "baseq3/broken.pk3");
}

TEST(CGame, KeepsStrayBytesApartFromCharactersOnRequest) {
    const Answer files = made_by(urtext_game_ls, game_of(source_of({{"\xe4 \xc3\xa4", ""}})).get(), "", 0U);
    EXPECT_THAT(json_text(files), HasSubstr(R"("\u00e4 \u00e4")"));
    EXPECT_THAT(json_text(files, URTEXT_JSON_SURROGATES), HasSubstr(R"("\udce4 \u00e4")"));
}

TEST(CSource, UsesOwnedMemoryInPlaceUntilNothingNeedsIt) {
    const Files files{{"a.txt", "content"}};
    int releases = 0;
    const urtext_owner owner{&releases, [](void* count) { ++*static_cast<int*>(count); }};
    Answer file = made_by(urtext_game_read, game_of(source_of(files, &owner)).get(), "a.txt", to_nul);
    EXPECT_EQ(array_of(file, "bytes")->data, files.at("a.txt").data());
    urtext_result* const kept = file.get();
    urtext_retain(kept);
    file = {};
    EXPECT_EQ(releases, 0);
    urtext_release(kept);
    EXPECT_EQ(releases, 1);

    EXPECT_EQ(source_of({{"", "nameless"}}, &owner).status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(releases, 2);
    EXPECT_EQ(urtext_source_from_files("", 0, nullptr, 0, &owner, nullptr, nullptr), URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(releases, 3);
}

TEST(CSource, AsksCallbacksAndTellsTheirFailureFromAnAbsentFile) {
    FlatFiles own{{{"a.txt", "content"}}};
    Made<urtext_game> game = game_of(own.source());
    const auto read = [&](const char* name) { return made_by(urtext_game_read, game.get(), name, to_nul); };
    EXPECT_EQ(json_text(made_by(urtext_game_ls, game.get(), "", 0U)),
              R"([{"name":"a.txt","size":7,"source":"own"}])");
    EXPECT_EQ(content_of(read("a.txt")), "content");
    EXPECT_EQ(read("b.txt").status, URTEXT_NOT_FOUND);

    own.reader = [](urtext_reply*) { return URTEXT_NOT_FOUND; };
    EXPECT_EQ(read("a.txt").status, URTEXT_IO);
    own.reader = [](urtext_reply* reply) {
        EXPECT_EQ(urtext_reply_add(reply, nullptr, 1), URTEXT_INVALID_ARGUMENT);
        return URTEXT_OK;
    };
    EXPECT_EQ(read("a.txt").status, URTEXT_INVALID_ARGUMENT);
    own.files[".."] = "";
    EXPECT_EQ(made_by(urtext_game_ls, game.get(), "", 0U).status, URTEXT_IO);
    game = {};
    EXPECT_EQ(own.releases, 1);
}

TEST(CSource, ReadsOnlyThePartsOfAnArchiveThatAreNeeded) {
    std::string noise(1 << 20, 0);
    std::ranges::generate(noise, std::minstd_rand(1));
    FlatFiles own{{{"a.pk3", zip_of({{"large.bin", noise}, {"small.txt", "content"}})}},
                  [](urtext_reply*) { return URTEXT_IO; }};
    static std::size_t bytes_read = 0;
    own.callbacks.read_part = [](void* user, const char* name, size_t, uint64_t offset, size_t count,
                                 urtext_reply* reply) {
        const std::string& content = static_cast<FlatFiles*>(user)->files.at(name);
        const std::string part = content.substr(std::min<std::size_t>(offset, content.size()), count);
        bytes_read += part.size();
        return urtext_reply_add(reply, part.data(), part.size());
    };
    const Made<urtext_game> game = game_of(own.source());
    const auto read = [&](const char* name) { return made_by(urtext_game_read, game.get(), name, to_nul); };
    EXPECT_EQ(content_of(read("small.txt")), "content");
    EXPECT_LT(bytes_read, noise.size() / 4);
    EXPECT_TRUE(content_of(read("large.bin")) == noise);

    own.files["a.pk3"].resize(1000);
    const Answer cut_short = read("large.bin");
    ASSERT_EQ(cut_short.status, URTEXT_IO);
    EXPECT_THAT(cut_short.error->message.data, ::testing::HasSubstr("may have changed"));
}

TEST(CSource, IsAskedToListOnlyFoldersThatItHas) {
    FlatFiles own{{{"a.pk4", zip_of({{"a.txt", "content"}})}}};
    own.callbacks.list = [](void* user, const char* name, size_t size, urtext_reply* reply) {
        EXPECT_STREQ(name, "");
        return FlatFiles::list(user, name, size, reply);
    };
    EXPECT_EQ(json_of(made_by(urtext_game_about, game_of(own.source()).get()))["engine"], "idtech4");
}

TEST(CGameScenes, AreTheLevelsAndThenThePlayers) {
    const GameFiles files = armory_game();
    const Json names =
        json_of(made_by(urtext_game_scenes, game_of(source_of({files.begin(), files.end()})).get()));
    EXPECT_EQ(names.at(0), "maps/armory.bsp");
    EXPECT_EQ(std::count(names.begin(), names.end(), "doll/blue"), 1);
}

TEST(CAbout, TellsEachFormatsCategory) {
    std::map<std::string, std::string> categories;
    for (const Json about = json_of(made_by(urtext_about)); const Json& format : about["formats"]) {
        for (const Json& extension : format["extensions"]) categories[extension] = format["category"];
    }
    EXPECT_THAT(categories,
                ::testing::IsSupersetOf(
                    Files{{".bsp", "level"}, {".md3", "model"}, {".tga", "image"}, {".pk4", "archive"}}));
}

// On Windows the library has a C++ runtime of its own.
#ifndef _WIN32
TEST(CSource, TurnsAnExceptionIntoAStatus) {
    FlatFiles own{{{"a.txt", "content"}},
                  [](urtext_reply*) -> urtext_status { throw std::runtime_error("mine"); }};
    const Answer answer = made_by(urtext_game_read, game_of(own.source()).get(), "a.txt", to_nul);
    ASSERT_EQ(answer.status, URTEXT_FAULT);
    EXPECT_STREQ(answer.error->message.data, "mine");
}
#endif

TEST(CArrays, OfARealMapHaveTheEnginesCounts) {
    const std::vector<TableRow> maps = map_table("maps.tsv");
    const TableRow& row =
        *std::ranges::find(maps, "maps/oa_dm1.bsp", [](const TableRow& map) { return map.at("map"); });
    const Answer arrays =
        made_by(urtext_game_arrays, mounted(baseoa() / "pak1-maps.pk3").get(), "oa_dm1", to_nul);
    for (const auto& [column, name] : Files{{"planes", "planes.dist"},
                                            {"nodes", "nodes.children"},
                                            {"leafs", "leafs.area"},
                                            {"brushsides", "brush_sides.plane"},
                                            {"drawverts", "vertices.rgba"},
                                            {"drawindexes", "indices"},
                                            {"lightmaps", "lightmaps"},
                                            {"lightgrid", "light_grid.polar"},
                                            {"clusters", "visibility"}})
        EXPECT_EQ(std::to_string(array_of(arrays, name)->count), row.at(column)) << name;
    const urtext_array* const positions = array_of(arrays, "vertices.position");
    EXPECT_EQ(positions->stride, 44);
    EXPECT_EQ(positions->type, URTEXT_F32);
    EXPECT_EQ(positions->row_rank, 1);
    EXPECT_THAT(array_of(arrays, "lightmaps")->row_shape, ElementsAre(128, 128, 3));
    EXPECT_EQ(json_of(arrays)["entities"][0]["classname"], "worldspawn");
}

TEST(CArrays, OfIdTech4sFormatsAreAsTheirTextSays) {
    const Made<urtext_game> game = game_of(source_of({{"a.proc", samples::proc},
                                                      {"a.md5mesh", samples::md5mesh},
                                                      {"a.md5anim", samples::md5anim},
                                                      {"a.ase", samples::ase},
                                                      {"a.cm", samples::cm}}));
    const auto arrays = [&](const char* name) {
        return made_by(urtext_game_arrays, game.get(), name, to_nul);
    };
    EXPECT_THAT(rows_of<Vec3>(arrays("a.proc"), "vertices.position"),
                ElementsAre(Vec3{}, Vec3{0, 1, 0}, Vec3{1, 0, -0.25f}));
    EXPECT_THAT(rows_of<std::int32_t>(arrays("a.md5mesh"), "weights.joint"), ElementsAre(0, 1, 0, 1));
    EXPECT_EQ(json_of(arrays("a.md5anim"))["joints"], Json({"root", "arm"}));
    EXPECT_EQ(array_of(arrays("a.ase"), "indices")->count, 6);
    EXPECT_EQ(arrays("a.cm").status, URTEXT_UNSUPPORTED);

    const urtext_text animation = view("a.md5anim");
    const urtext_scene_options options{sizeof options, &animation, 1};
    const Answer scene = made_by(urtext_game_scene, game.get(), "a.md5mesh", to_nul, &options, nullptr);
    EXPECT_THAT(rows_of<float>(scene, "meshes.0.primitives.0.weights"), ElementsAre(1, 1, 0.5f, 0.5f));
    EXPECT_THAT(rows_of<Range>(scene, "meshes.0.primitives.0.influences"),
                ElementsAre(Range{0, 1}, Range{1, 1}, Range{2, 2}));
    EXPECT_THAT(rows_of<float>(scene, "animations.0.tracks.0.seconds"), ElementsAre(0, 0.1f, 0.2f));
}

TEST(CTexture, IsNotCopiedUnlessItMustBeDecoded) {
    const Made<urtext_game> game = game_of(source_of(
        {{"wall.tga", two_pixels_tga()}, {"red.xnb", texture_xnb(1, 1, 1, std::string("\0\xf8", 2))}}));
    const Answer wall = made_by(urtext_game_texture, game.get(), "wall.tga", to_nul, 0);
    EXPECT_EQ(array_of(wall, "pixels")->data, array_of(wall, "levels.0")->data);
    const Answer red = made_by(urtext_game_texture, game.get(), "red.xnb", to_nul, 0);
    EXPECT_EQ(json_of(red)["texels"], "Bgr565");
    EXPECT_EQ(content_of(red, "pixels"), std::string("\xff\0\0\xff", 4));

    const std::string pixels = content_of(wall, "pixels");
    const Image image = value_of(
        decode_png(as_bytes(content_of(made_by(urtext_encode_png, pixels.data(), pixels.size(), 2U, 1U)))));
    EXPECT_THAT(image.pixels, ElementsAre(Rgba{255, 0, 0, 255}, Rgba{0, 255, 0, 128}));
}

// Whichever report it is, the call ends there.
TEST(CMonitor, CancelsAGamesLongCallsAtEachReport) {
    const Made<urtext_game> game = game_of(source_of(small_game()));
    const urtext_level_options uncached{.size = sizeof uncached, .cache = URTEXT_CACHE_OFF};
    const std::vector<std::function<urtext_status(urtext_monitor*)>> calls{
        [&](auto* monitor) {
            return made_by(urtext_game_check, game.get(), "", 0U, nullptr, monitor).status;
        },
        [&](auto* monitor) {
            return made_by(urtext_game_load, game.get(), "room", 4U, &uncached, monitor).status;
        },
        [&](auto* monitor) {
            return made_by(urtext_game_scene, game.get(), "room", 4U, nullptr, monitor).status;
        },
        [&](auto* monitor) {
            return made_by(urtext_game_export, game.get(), "room", 4U, nullptr, monitor).status;
        },
        [&](auto* monitor) {
            return made_by(urtext_game_play, game.get(), "map room\nframes 3", to_nul, nullptr, monitor)
                .status;
        }};
    for (const auto& call : calls) {
        SCOPED_TRACE(&call - calls.data());
        Watcher whole;
        ASSERT_EQ(call(whole.monitor.get()), URTEXT_OK);
        EXPECT_GE(whole.reports.size(), 3);
        for (std::size_t report = 1; report <= whole.reports.size(); ++report) {
            Watcher watcher(report);
            EXPECT_EQ(call(watcher.monitor.get()), URTEXT_CANCELLED) << report;
            EXPECT_EQ(watcher.reports.size(), report);
        }
        urtext_monitor_cancel(whole.monitor.get());
        EXPECT_EQ(call(whole.monitor.get()), URTEXT_CANCELLED);
    }
}

}  // namespace
}  // namespace urtext::testing
