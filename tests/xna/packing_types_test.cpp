// Values of further types, put into an asset by hand: their readers' names, their bytes and their mistakes.
#include "packing.hpp"

namespace urtext::testing {
namespace {

/// An asset whose root is this value, and which lists no reader yet but for the types of `schema`.
Editable with_root(const std::string& type, const std::string& rest, int version = 5,
                   const std::string& readers = "", const std::string& schema = "") {
    Editable made;
    made.json = fmt::format(
        R"({{"urtext": 1, "header": {{"target": "w", "formatVersion": {}, "hidef": false, "compressed": false}},
            "readers": [{}], "schema": ["{}"], "content": {{"$type": "{}", {}}}}})",
        version, readers, schema, type, rest);
    return made;
}

std::string reader_of_enum(const std::string& name) {
    return R"({"type": "Microsoft.Xna.Framework.Content.EnumReader`1[[)" + name +
           R"(, Game]]", "version": 0})";
}

TEST(PackedTypes, AReaderHasTheNameThatItsXnaLooksFor) {
    const std::string system_4 =
        "mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";
    const std::string system_2 = replaced(system_4, "=4", "=2");
    const std::string xna_4 = ", Version=4.0.0.0, Culture=neutral, PublicKeyToken=842cf8be1de50553";
    const std::string xna_3 = ", Version=3.1.0.0, Culture=neutral, PublicKeyToken=6d5c3888ef60e27d";
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"int?", 5, "ListReader`1[[System.Nullable`1[[System.Int32, " + system_4 + "]], " + system_4 + "]]"},
        {"List<int>", 4,
         "ListReader`1[[System.Collections.Generic.List`1[[System.Int32, " + system_2 + "]], " + system_2 +
             "]]"},
        {"int[,]", 5, "MultiArrayReader`1[[System.Int32, " + system_4 + "]]"},
        {"Color", 5, "ListReader`1[[Microsoft.Xna.Framework.Color, Microsoft.Xna.Framework" + xna_4 + "]]"},
        {"Color", 4,
         "ListReader`1[[Microsoft.Xna.Framework.Graphics.Color, Microsoft.Xna.Framework" + xna_3 + "]]"},
        {"Texture", 5,
         "ListReader`1[[Microsoft.Xna.Framework.Graphics.Texture, Microsoft.Xna.Framework.Graphics" + xna_4 +
             "]]"},
        {"Texture2D", 5, "Texture2DReader, Microsoft.Xna.Framework.Graphics" + xna_4},
        {"Texture2D", 4, "Texture2DReader"}};
    for (const auto& [element, version, reader] : cases)
        EXPECT_THAT(with_root("List<" + element + ">", R"("$value": [])", version).file(),
                    HasSubstr(counted("Microsoft.Xna.Framework.Content." + reader) + bytes_of(0)))
            << element;
}

TEST(PackedTypes, AValueHasItsBytesAndComesBack) {
    const std::vector<std::array<std::string, 3>> cases{
        {"sbyte", "-128", "\x80"},
        {"DateTime", "258", bytes_of(std::int64_t{258})},
        {"List<int?>", "[null, 7]", bytes_of(2, '\0', '\1', 7)},
        {"Dictionary<bool, int>", "[[true, 3]]", bytes_of(1, '\1', 3)}};
    for (const auto& [type, value, bytes] : cases) {
        const std::string file = with_root(type, R"("$value": )" + value).file();
        EXPECT_TRUE(file.ends_with(bytes)) << type;
        EXPECT_EQ(Editable(file).file(), file) << type;
    }
}

TEST(PackedTypes, AMistakeSaysWhatWasExpected) {
    const std::vector<std::array<std::string, 3>> cases{
        {"sbyte", R"("$value": -129)", "from -128 to 127"},
        {"double", R"("$value": "many")", "a number that a double can hold"},
        {"Matrix", R"("$value": [1, 2])", "a list of 16 numbers"},
        {"string", R"("$value": {"$hex": "abc"})", "pairs of hexadecimal digits"},
        {"char", R"("$value": true)", "one character"},
        {"char", R"("$value": "😀")", "up to U+FFFF"},
        {"Texture", R"("$value": 1)", "an object that names its type"},
        {"List<int>", R"("$value": 1)", "found 1, expected a list"},
        {"List<Vector2>", R"("$value": [{"$type": "Vector3", "x": 0, "y": 0}])",
         "as nothing else can stand here"},
        {"int[,]", R"("lengths": [], "elements": [])", "a length for each dimension"},
        {"int[,]", R"("lengths": [2, 2], "elements": [1])", "4 elements, as the lengths say"},
        {"int[,]", R"("lengths": [-1, 2], "elements": [])", "found -1"},
        {"int[,]", R"("lengths": ["two"], "elements": [])", "found \"two\""},
        {"int", R"("$value": ")" + std::string(300, 'x') + '"', "xx..."},
        {"Vector2", R"("x": 0, "y": 0, "z_0": 0)", "content.z_0: there is no such key"}};
    for (const auto& [type, rest, message] : cases)
        EXPECT_THAT(error_of(with_root(type, rest).packed()), HasSubstr(message)) << type;

    std::string constants = "K0";
    for (int i = 1; i < 20; ++i) constants += fmt::format(", K{}", i);
    const auto with_kinds = [&](const std::string& type, const std::string& rest,
                                const std::string& readers) {
        return error_of(with_root(type, rest, 5, readers, "enum Game.Kind { " + constants + " }").packed());
    };
    EXPECT_THAT(with_kinds("Game.Kind", R"("$value": "K")", reader_of_enum("Game.Kind")),
                HasSubstr("K15, ..."));
    EXPECT_THAT(with_kinds("List<Game.Kind>", R"("$value": [])", ""),
                HasSubstr("EnumReader`1[[Game.Kind, ASSEMBLY]]"));
    EXPECT_THAT(with_kinds("int", R"("$reader": 1, "$value": 0)", reader_of_enum("Game.Kind")),
                HasSubstr("the number of a reader of int"));
}

TEST(PackedTypes, TheHeaderIsTakenAsEachToolWritesIt) {
    const auto with_header = [](const std::string& target, const std::string& compressed) {
        return with_root("int", R"("$value": 1)")
            .edit(R"("w")", target)
            .edit(R"("compressed": false)", R"("compressed": )" + compressed)
            .packed();
    };
    const auto is_lz4 = [&](const std::string& target, const std::string& compressed) {
        return (value_of(with_header(target, compressed)).file.bytes()[5] & Header::lz4) != 0;
    };
    EXPECT_TRUE(is_lz4(R"("i")", "true"));
    EXPECT_TRUE(is_lz4(R"("w")", "64"));
    EXPECT_FALSE(is_lz4(R"("w")", "128"));
    EXPECT_THAT(error_of(with_header(R"("w")", R"("zip")")), HasSubstr(R"(false, "LZ4" or "LZX")"));
    EXPECT_THAT(error_of(with_header(R"("日")", "false")), HasSubstr("a platform's letter"));
    EXPECT_THAT(error_of(with_root("int", R"("$value": 1)").packed({.header = {.version = 6}})),
                HasSubstr("1 to 5"));
    for (const auto& [json, message] : {std::pair(R"({"urtext": 1})", "\"header\", which is missing"),
                                        {R"({"header": 1})", "header: found 1"},
                                        {R"({"root": [["a", "b"]]})", "does not say its types"},
                                        {R"({"root": {"a": 1}})", "does not say its types"}}) {
        Editable other;
        other.json = json;
        EXPECT_THAT(error_of(other.packed()), HasSubstr(message));
    }
}

TEST(PackedTypes, ANullThatCouldMeanTwoThingsIsRefused) {
    for (const char* inner : {"int?", "bare int?", "boxed int"})
        EXPECT_THAT(error_of(with_root("Game.It", R"("A": null)", 5,
                                       R"({"type": "Microsoft.Xna.Framework.Content.)" +
                                           reflective_reader("Game.It") + R"(", "version": 0})",
                                       fmt::format("class Game.It {{ Nullable<{}> A }}", inner))
                                 .packed()),
                    HasSubstr("neither unpacked nor packed"))
            << inner;
}

}  // namespace
}  // namespace urtext::testing
