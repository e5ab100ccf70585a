#include "capi/support.hpp"
#include "support/xna_samples.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

TEST(CXnb, AnAssetOfAGamesOwnTypeGoesBothWays) {
    XnbBuilder builder;
    const std::string head = builder.id(reflective_reader("Game.Level")) + builder.text("Docks");
    const std::string assembly = read_text(own_data("xna/Game.dll"));
    const auto game = game_of(source_of(
        {{"Content/Docks.xnb", builder.file(head + bytes_of('\2', '\0', false))}, {"Game.dll", assembly}}));
    const std::string json =
        content_of(made_by(urtext_game_unpack_xnb, game.get(), "Content/Docks", to_nul), "Docks.json");

    const auto edited = game_of(source_of({{"good.json", replaced(json, "\"Fog\"", "\"Rain\"")},
                                           {"bad.json", replaced(json, "\"Fog\"", "\"Hail\"")}}));
    const auto packed = [&](const char* name, const urtext_xnb_options& options) {
        return made_by(urtext_game_pack_xnb, edited.get(), name, to_nul, &options);
    };
    EXPECT_EQ(content_of(packed("good.json", {sizeof(urtext_xnb_options)})),
              builder.file(head + bytes_of('\1', '\0', false)));
    EXPECT_EQ(content_of(packed("good.json", {.size = sizeof(urtext_xnb_options),
                                              .compression = URTEXT_COMPRESSION_LZ4}))[5],
              0x40);
    EXPECT_THAT(packed("bad.json", {sizeof(urtext_xnb_options)}).error->description.data,
                HasSubstr("content.Sky: found \"Hail\""));
    EXPECT_EQ(packed("good.json", {.size = sizeof(urtext_xnb_options), .version = 6}).status,
              URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(packed("good.json", {sizeof(urtext_xnb_options), view("xbox")}).status,
              URTEXT_INVALID_ARGUMENT);

    const urtext_text content = view(assembly);
    EXPECT_THAT(content_of(made_by(urtext_xnb_schema, &content, 1U), "text"),
                HasSubstr("enum Game.Weather : byte {\n    Clear = 0,"));
}

}  // namespace
}  // namespace urtext::testing
