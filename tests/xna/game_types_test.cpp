#include <fmt/format.h>

#include "loading.hpp"
#include "support/xna_samples.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::testing {
namespace {

std::string monster_file() {
    XnbBuilder builder;
    builder.id(reflective_reader("Game.Drop"));
    std::string root = builder.id(reflective_reader("Game.Monster")) + builder.text("imp") +
                       bytes_of('\2', '\1', true, 1.5f);
    root += builder.id("ListReader`1[[Game.Drop, Game]]") + bytes_of(1, 7, 0.5f);
    return builder.file(root, {builder.text("shared")});
}

constexpr std::string_view monster_schema = R"(// As a decompiler might print it.
public class Game.Thing { public string Name; }
enum Game.Monster+Temper : byte { Calm, Angry = 2 }
class Game.Monster : Thing {
    Temper Mood
    shared object Leader   # a link
    float? Speed
    System.Collections.Generic.List<Drop> Drops
}
struct Game.Drop { int Item; Single Chance };
)";

TEST(Schemas, DescribeBasesEnumsStructsAndLinks) {
    const std::string expected =
        R"({"$type":"Game.Monster","Name":"imp","Mood":2,"Leader":{"shared":0},"Speed":1.5,)"
        R"("Drops":[{"$type":"Game.Drop","Item":7,"Chance":0.5}]},"shared":["shared"])";
    EXPECT_EQ(json_of(monster_file(), types_of(monster_schema)), expected);
    std::string windows = "\xef\xbb\xbf";
    for (const char c : monster_schema) windows += c == '\n' ? "\t\r\n" : std::string(1, c);
    EXPECT_EQ(json_of(monster_file(), types_of(windows)), expected);
}

TEST(Objects, WhatATemporaryHoldsOutlivesIt) {
    const std::string text(100, 'x');
    const auto held = Object::of(text).get<std::string>();
    const auto monster = [] {
        return *value_of(parsed(monster_file(), types_of(monster_schema))).root.get<Structure>();
    };
    const std::vector<std::string>& members = monster().members();
    EXPECT_EQ(*held, text);
    EXPECT_EQ(members.at(1), "Mood");
}

TEST(Schemas, WithoutOneTheErrorNamesTheTypeAndTheOffset) {
    const std::string file = monster_file();
    const std::size_t root = file.find("\3imp") - 1;
    EXPECT_EQ(error_of(parsed(file)), "it.xnb: byte " + std::to_string(root) +
                                          ": the file does not say how the type Game.Monster is laid out; "
                                          "describe it in a schema, or give the game's assembly Game");
    EXPECT_THAT(
        error_of(parsed(file, types_of("class Game.Monster { string a; byte b, c; float? d; object e }"))),
        HasSubstr("byte " + std::to_string(root + 17) + ": the file does not say how the type Game.Drop"));
    EXPECT_THAT(json_of(file, types_of("class Game.Monster { }")),
                HasSubstr("bytes follow the last object; a schema may lack a member"));
}

TEST(Schemas, ErrorsGiveTheirLine) {
    const std::vector<std::array<std::string, 2>> cases{
        {"class A {\nTemper t }", "line 2: no type is named \"Temper\""},
        {"class A {\nint }", "line 2: found \"}\", expected the member's name"},
        {"class A { int a\nint a }", "line 2: A has two members named \"a\""},
        {"class A {\nList a }", "line 2: types in angle brackets after List: found 0, expected 1"},
        {"class A : B { }\nclass B { }", "line 1: the base of A must be a class that is declared above it"},
        {"class X.A { } class Y.A { }\nclass B { A a }", "line 2: several types end in \"A\""},
        {"enum A : float", "line 1: an enum's type: found \"Single\""},
        {"class A {\nint a", "line 2: found the end of the schema"},
        {"interface A", "line 1: found \"interface\", expected class, struct or enum"}};
    for (const auto& [schema, error] : cases)
        EXPECT_THAT(error_of(GameTypes().add_schema(schema, "s")), HasSubstr("s: " + error));
    EXPECT_EQ(parsed(monster_file(), types_of("struct Game.Monster { Monster itself }")).error().code,
              ErrorCode::limit);
}

TEST(Readers, FromCppMayMakeAnyType) {
    struct Door {
        std::string name;
        std::int16_t key = 0;
        Object hinges;
    };
    GameTypes types;
    types.add_reader(
        "Game.DoorReader",
        [](ContentReader& in) {
            Door door{in.read_string(), in.read<std::int16_t>(), in.read_bare("List<float>")};
            if (door.key < 0) in.refuse("no such key");
            return Object::of(std::move(door));
        },
        "Game.Door");
    const auto file = [](std::int16_t key) {
        XnbBuilder builder;
        builder.id("Game.DoorReader, Game, Version=1.0.0.0");
        return builder.file(builder.id("ListReader`1[[Game.Door, Game]]") + bytes_of(1) + counted("front") +
                            bytes_of(key, 1, 2.f));
    };
    const auto door = root_of<ObjectList>(file(3), types).at(0).share<Door>();
    EXPECT_EQ(std::tuple(door->name, door->key, door->hinges.get<std::vector<float>>()->at(0)),
              std::tuple("front", 3, 2));
    EXPECT_THAT(error_of(parsed(file(-1), types)), HasSubstr(": no such key"));
    XnbBuilder builder;
    EXPECT_THAT(error_of(parsed(builder.file(builder.id("Game.DoorReader, Game")))),
                HasSubstr("Game.DoorReader is a hand-written reader"));
}

TEST(Schemas, GiveTheValuesOfMicrosoftsSamples) {
    if (!corpus()) GTEST_SKIP();
    for (const GameTypes& types : {example_types("samples.schema"), GameTypes()}) {
        const auto skinning =
            value_of(content_in(*corpus() / "xna", types).load<Model>("reach/dude"))->tag.share<Structure>();
        const auto clips = (*skinning)["AnimationClips"].share<Dictionary>();
        EXPECT_EQ(clips->entries.size(), 1U);
        const auto clip = clips->find("Take 001").share<Structure>();
        EXPECT_EQ((*clip)["Duration"].get<TimeSpan>()->ticks, 12'670'000);
        EXPECT_EQ((*clip)["Keyframes"].get<ObjectList>()->size(), 4400U);
        EXPECT_EQ((*skinning)["BindPose"].get<std::vector<Matrix>>()->size(), 58U);
        EXPECT_EQ((*skinning)["SkeletonHierarchy"].get<std::vector<std::int32_t>>()->size(), 58U);
    }

    ContentManager content = content_in(*corpus() / "xna", example_types("samples.schema"));
    const auto sky = value_of(content.load<Structure>("reach/sky"));
    const auto dome = (*sky)["Model"].share<Model>();
    EXPECT_EQ(std::tuple(dome->bones.size(), dome->meshes.size(), dome->meshes[0].parts[0].triangle_count),
              std::tuple(1, 1, 128));
    const auto picture = (*sky)["Texture"].share<Texture>();
    EXPECT_EQ(std::tuple(picture->format, picture->width, picture->height, picture->level_count),
              std::tuple(TexelFormat::dxt1, 2048, 512, 1));

    std::string values = json_of(*value_of(content.load_asset("particles/FireSettings")));
    for (const std::string& member : value_of(content.load<Structure>("particles/FireSettings"))->members())
        values = replaced(values, fmt::format("\"{}\":", member), "");
    EXPECT_THAT(
        values,
        HasSubstr(R"(,"Additive","fire",2400,20000000,1.0,1.0,0.0,15.0,-10.0,10.0,[0.0,15.0,0.0],1.0,)"
                  "[255,255,255,10],[255,255,255,40],0.0,0.0,5.0,10.0,10.0,40.0}"));
    value_of(content.load_asset("particles/ExplosionSettings"));
    EXPECT_EQ(text_of(content.take_warnings()), "");
}

TEST(Schemas, AMistakeSaysWhatWasExpected) {
    std::string deep = "int";
    for (int i = 0; i < 300; ++i) deep.insert(0, "List<").append(">");
    for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
             {"extern enum Game.Kind", "expected class or struct"},
             {"enum Game.Kind { A, B", "expected \"}\""},
             {"class Game.Pair<A,", "expected"},
             {"struct Game.Point { int X } class Game.It : Point {}", "must be a class"},
             {"class Game.It { " + deep + " A }", "levels"}})
        EXPECT_THAT(error_of(GameTypes().add_schema(text)), HasSubstr(message)) << text.substr(0, 60);
}

TEST(Assemblies, DamagedHeadersAreNamed) {
    const std::string sound = read_text(own_data("xna/Rules.dll"));
    const auto error_with = [&](std::string_view found, const std::string& instead) {
        const std::string file = std::string(sound).replace(sound.find(found), instead.size(), instead);
        return error_of(GameTypes().add_assemblies(std::array{TypeSource{"a.dll", exact_copy(file)}}));
    };
    EXPECT_THAT(error_with("PE\0\0"s, "NE"), HasSubstr("expected \"PE\""));
    EXPECT_THAT(error_with("BSJB", "BSJA"), HasSubstr("expected \"BSJB\""));
    EXPECT_THAT(error_with("#~\0"s, "#?"), HasSubstr("no stream of tables"));
}

}  // namespace
}  // namespace urtext::testing
