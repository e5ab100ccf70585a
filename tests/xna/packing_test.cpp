// Data both ways. Textures and sounds have packing_media_test.cpp.
#include <lz4.h>

#include "packing.hpp"

namespace urtext::testing {
namespace {

std::string texts_xnb(const std::vector<std::pair<std::string, std::string>>& entries) {
    XnbBuilder builder;
    std::string root = builder.id("DictionaryReader`2[[System.String],[System.String]]") +
                       bytes_of(static_cast<int>(entries.size()));
    for (const auto& [key, value] : entries) root += builder.text(key) + builder.text(value);
    return builder.file(root);
}

constexpr std::string_view shop_schema = R"(
enum Game.Kind : short { Food, Tool = 5 }
class Game.Item { string Name; Kind Kind; byte Count; Vector2 Place; char Mark; object Extra }
class Game.Sword : Item { float Reach }
class Game.Shop { List<Item> Items; shared Item Best }
)";

std::string shop_xnb(std::int16_t kind = 5, const std::string& name = "axe") {
    XnbBuilder builder;
    std::string root = builder.id(reflective_reader("Game.Shop"));
    root += builder.id("ListReader`1[[Game.Item, Game]]") + bytes_of(1);
    root += builder.id(reflective_reader("Game.Item"));
    root += builder.text(name) + bytes_of(kind, '\3', 1.f, 2.f, 'x', '\0', '\0');
    builder.id(reflective_reader("Game.Sword"));
    return builder.file(root);
}

Editable shop() {
    return Editable(shop_xnb(), types_of(shop_schema));
}

TEST(Packing, EachSampleComesBackAsItWas) {
    std::vector<std::string> files = sample_assets();
    files.insert(files.end(), {skinned_model_xnb("Own"), skinned_model_xnb("Own", true)});
    for (std::size_t i = 0; i < files.size(); ++i) EXPECT_EQ(Editable(files[i]).file(), files[i]) << i;
}

TEST(Packing, ValuesThatJsonLacksComeBackToo) {
    const std::vector<std::pair<std::string, std::string>> arrays{
        {"Single", bytes_of(0xffc00000U, 0x7fa00001U, 0x80000000U, 0x7f800000U, 0xff800000U, 1, 0x15ae43fd,
                            0x7f7fffff)},
        {"Double",
         bytes_of(0, 0xfff80000U, 1, 0x7ff00000, 1, 0, -1, 0x7fefffff, 0, 0x80000000U, 0, 0, 0, 0, 0, 0)},
        {"UInt64", std::string(64, '\xff')},
        {"Int64", bytes_of(INT64_MIN) + std::string(56, '\x7f')},
        {"Boolean", "\0\1\2\xff\0\0\0\0"s},
        {"Char", "\0\"\xc3\xa9\xed\xa0\x80\xef\xbb\xbf\x7f\n\\"s}};
    for (const auto& [type, items] : arrays)
        EXPECT_EQ(Editable(array_xnb(type, 8, items)).file(), array_xnb(type, 8, items)) << type;
    for (const std::string& file :
         {texts_xnb({{"a", "\xff\0"s}}), texts_xnb({{"\xff", ""}}),
          texts_xnb({{"$type", "string"}, {"$value", ""}}), texts_xnb({{"$unread", "a.json"}}),
          texts_xnb({{"twice", "1"}, {"twice", "2"}}), texts_xnb({{"$hex", "00"}})})
        EXPECT_EQ(Editable(file).file(), file);
}

TEST(Packing, WhatItCouldNotRepeatIsRefused) {
    XnbBuilder builder;
    const std::string padded = builder.file(builder.id("StringReader") + "\x81\0a"s);
    EXPECT_THAT(error_of(unpack(value_of(parse_container(exact_copy(padded))))),
                HasSubstr("more bytes than it needs"));
    GameTypes types;
    types.add_reader("Game.DoorReader", [](ContentReader&) { return Object::of(1); });
    const std::string door = builder.file(builder.id("Game.DoorReader"));
    EXPECT_THAT(error_of(unpack(value_of(parse_container(exact_copy(door))), {}, {.types = types})),
                HasSubstr("neither unpacked nor packed"));
}

TEST(Packing, TextIsWrittenAsPeopleReadIt) {
    Editable texts(texts_xnb({{"greeting", "héllo 日本"}}));
    EXPECT_THAT(texts.json, HasSubstr("\"content\": {\n    \"greeting\": \"héllo 日本\"\n  }"));
    texts.edit(R"("héllo 日本")", R"("tschüss", "new": "\ud83d\ude00" // A comment.)");
    const std::string expected = texts_xnb({{"greeting", "tschüss"}, {"new", "😀"}});
    EXPECT_EQ(texts.file(), expected);
    texts.json = "\xef\xbb\xbf" + replaced(texts.json, "\n", "\r\n");
    EXPECT_EQ(texts.file(), expected);
    texts.json = "\xff\xfe{\0}\0"s;
    EXPECT_THAT(error_of(texts.packed()), HasSubstr("UTF-16"));
}

TEST(Packing, AGamesTypesNeedNoSchemaAgain) {
    EXPECT_THAT(shop().json, HasSubstr(R"("Kind": "Tool")"));
    EXPECT_EQ(shop().file(), shop_xnb());
    EXPECT_EQ(shop().edit(R"("Tool")", R"("Food")").edit("axe", "pie").file(), shop_xnb(0, "pie"));
    EXPECT_EQ(shop().edit(R"("Tool")", "-7").file(), shop_xnb(-7));
    const std::string sword = shop().edit(R"("Name")", R"("$type": "Game.Sword", "Reach": 2, "Name")").file();
    EXPECT_THAT(json_of(sword, types_of(shop_schema)), HasSubstr(R"("$type":"Game.Sword","Name":"axe")"));
    EXPECT_THAT(json_of(sword, types_of(shop_schema)), HasSubstr(R"("Reach":2.0)"));
}

TEST(Packing, ANewTypeGetsItsReaderUnderXnasName) {
    const std::string file =
        shop()
            .edit(R"("Extra": null)",
                  R"("Extra": {"$type": "Dictionary<Vector2, Game.Item[]>", "$value": []})")
            .file();
    const std::string xna_assembly =
        "Microsoft.Xna.Framework, Version=4.0.0.0, Culture=neutral, PublicKeyToken=842cf8be1de50553";
    for (const std::string& reader :
         {"DictionaryReader`2[[Microsoft.Xna.Framework.Vector2, " + xna_assembly + "],[Game.Item[], Game]]",
          "Vector2Reader"s, "ArrayReader`1[[Game.Item, Game]]"s})
        EXPECT_THAT(file, HasSubstr(counted("Microsoft.Xna.Framework.Content." + reader) + bytes_of(0)));
}

TEST(Packing, AMistakeNamesItsLineItsKeyAndWhatWasExpected) {
    const std::vector<std::array<std::string, 3>> mistakes{
        {R"("Count": 3)", R"("Count": 256)",
         "content.Items[0].Count: found 256, expected a whole number from 0 to 255"},
        {R"("Count": 3)", R"("Count": 1.5)", "content.Items[0].Count: found 1.5, expected a whole number"},
        {R"("Tool")", R"("Tol")",
         R"(content.Items[0].Kind: found "Tol", expected a whole number from -32768 to 32767, or one of: Food, Tool)"},
        {R"("axe")", "5", "content.Items[0].Name: found 5, expected a string"},
        {R"("Count")", R"("count")",
         "content.Items[0].count: there is no such key; expected one of: Name, Kind, Count, Place, Mark, "
         "Extra"},
        {R"("Count": 3)", R"("Count": 3, "Count": 4)", "content.Items[0].Count: the key stands twice"},
        {R"(, "y": 2.0)", "", R"(content.Items[0].Place: expected the key "y", which is missing)"},
        {R"("y": 2.0)", R"("y": 1e39)",
         "content.Items[0].Place.y: found 1e39, expected a number that a float can hold"},
        {R"({"x": 1.0, "y": 2.0})", "[1, 2]",
         "content.Items[0].Place: found a list of 2, expected an object with the keys x, y"},
        {R"("Mark": "x")", R"("Mark": "xy")",
         R"(content.Items[0].Mark: found "xy", expected a string of one character)"},
        {R"("Extra": null)", R"("Extra": 1)",
         "content.Items[0].Extra: found 1, expected null, or an object that names its type"},
        {R"("Extra": null)", R"("Extra": {"$type": "Nope"})",
         R"(content.Items[0].Extra.$type: no type is named "Nope")"},
        {R"("Extra": null)", R"("Extra": {"$type": "Game.Kind", "$value": 1})",
         "content.Items[0].Extra: no reader is listed for Game.Kind"},
        {R"("Best": null)", R"("Best": 0)",
         "content.Best: found 0, expected null, or the index of one of the 0 shared resources"},
        {R"("hidef": false)", R"("hidef": "no")", R"(header.hidef: found "no", expected true or false)"},
        {R"("urtext": 1)", R"("urtext": 2)", "urtext: a later release"},
        {"    float Reach", "    flaot Reach", R"(schema[17]: no type is named "flaot")"},
        {R"("Count": 3,)", R"("Count": 3,,)", "this is not JSON"}};
    for (const auto& [before, after, message] : mistakes) {
        Editable edited = shop();
        const auto line = 1 + std::ranges::count(edited.json.substr(0, edited.json.find(before)), '\n');
        EXPECT_THAT(error_of(edited.edit(before, after).packed()),
                    HasSubstr("a.json: line " + std::to_string(line) + ": " + message));
    }
    EXPECT_THAT(error_of(Editable(texts_xnb({{"a b", ""}, {"c", ""}})).edit(R"("c")", R"("a b")").packed()),
                HasSubstr(R"(content["a b"]: the key stands twice)"));
}

TEST(Packing, AnAssetThatWouldNotLoadIsNotWritten) {
    XnbBuilder builder;
    Editable model(model_xnb(builder));
    EXPECT_THAT(error_of(Editable(model).edit(R"("triangleCount": 1)", R"("triangleCount": 2)").packed()),
                HasSubstr("a.json: the packed asset would not load: part's triangles"));
    model.files["a.bin"] += 'x';
    EXPECT_THAT(error_of(model.packed()),
                HasSubstr("shared[0].export: the file has 37 bytes, expected a multiple of the stride, 12"));
}

TEST(Packing, NoNameLeadsOutOfTheFolder) {
    for (const std::string name :
         {"../secret", "/secret", "a/../../secret", "..\\\\secret", "C:secret", R"(\\\\host\\secret)", ""}) {
        Editable effect;
        effect.json = xnbcli_json("EffectReader", R"({"export": ")" + name + "\"}");
        EXPECT_THAT(error_of(effect.packed()), HasSubstr("expected the name of a file in the JSON's folder"))
            << name;
    }
}

TEST(Packing, DeepJsonIsRefused) {
    Editable nested;
    std::string lists;
    for (int i = 0; i < 100'000; ++i) lists += R"({"$type": "object[]", "$value": [)";
    for (int i = 0; i < 100'000; ++i) lists += "]}";
    nested.json = xnbcli_json("StringReader", lists);
    EXPECT_THAT(error_of(nested.edit("{", R"({"urtext": 1,)").packed()),
                HasSubstr("objects lie more than 128 deep"));
}

TEST(Packing, LargeArraysOfBytesAreFiles) {
    const std::string bytes(2000, 'b');
    Editable array(array_xnb("Byte", bytes.size(), bytes));
    EXPECT_EQ(array.files.at("a.bin"), bytes);
    array.files["a.bin"] = "new";
    EXPECT_EQ(array.file(), array_xnb("Byte", 3, "new"));
}

TEST(Packing, Lz4IsWrittenWhereItWasOrOnRequest) {
    const std::string plain = texts_xnb({{"key", std::string(500, 'v')}});
    const std::string compressed(value_of(Editable(plain).packed({Compression::lz4})).file.text());
    ASSERT_EQ(compressed.substr(0, 14), "XNBw\5\x40" + bytes_of(static_cast<int>(compressed.size()),
                                                                static_cast<int>(plain.size() - 10)));
    std::string payload(plain.size() - 10, '\0');
    LZ4_decompress_safe(&compressed[14], payload.data(), static_cast<int>(compressed.size() - 14),
                        static_cast<int>(payload.size()));
    EXPECT_EQ(payload, plain.substr(10));
    EXPECT_EQ(Editable(compressed).file(), compressed);
    EXPECT_EQ(value_of(Editable(compressed).packed({Compression::none})).file.text(), plain);
}

TEST(Packing, TakesXnbclisJson) {
    Editable texts;
    texts.json = xnbcli_json("DictionaryReader`2[[System.String],[System.String]]", R"({"$type": "plain"})");
    EXPECT_EQ(texts.file(), texts_xnb({{"$type", "plain"}}));
    EXPECT_EQ(texts.edit(R"("w")", R"("a")").file().substr(0, 6), "XNBa\5\x40");
}

TEST(Packing, ExportsJsonIsTakenOnlyWhereItsTypesAreCertain) {
    Editable exported;
    exported.json = R"({"root": {"a": "b"}})";
    EXPECT_EQ(json_of(exported.file()), R"({"a":"b"})");
    for (const char* root : {R"(["a"])", "[]", "{}", R"({"$type": "Game.Item", "Name": "a"})",
                             R"({"asset": "Sky"})", "[[1, 2]]"}) {
        exported.json = "{\"root\": "s + root + '}';
        EXPECT_THAT(error_of(exported.packed()), HasSubstr("edit what `urtext xnb unpack` writes")) << root;
    }
}

}  // namespace
}  // namespace urtext::testing
