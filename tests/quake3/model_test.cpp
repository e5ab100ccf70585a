#include <gmock/gmock.h>

#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"
#include "support/binary.hpp"
#include "support/openarena.hpp"
#include "support/quake3_models.hpp"
#include "support/results.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::vector<TableRow> model_table(const std::string& name, std::size_t size) {
    std::vector<TableRow> rows = read_table(own_data("quake3-demos-models/" + name));
    EXPECT_EQ(rows.size(), size);
    return rows;
}

std::vector<float> floats_in(const std::string& cell) {
    std::vector<float> numbers;
    for (const std::string& word : split(cell, ' ')) numbers.push_back(std::stof(word));
    return numbers;
}

/// As the tables write it.
std::string cell_of(const Value& value) {
    const auto* const list = std::get_if<List>(&value.variant());
    if (const auto* const text = std::get_if<std::string>(&value.variant())) return *text;
    if (const auto* const real = std::get_if<float>(&value.variant())) return fmt::format("{:.9g}", *real);
    if (list == nullptr) return value_text(value);
    std::string text;
    for (const Value& item : *list) {
        if (&item != list->data()) text += std::holds_alternative<float>(item.variant()) ? ' ' : '|';
        text += cell_of(item);
    }
    return text.empty() ? "-" : text;
}

TEST(Md3, OfOpenArenaGiveTheEnginesFigures) {
    for (const TableRow& row : model_table("md3.tsv", 202)) {
        const Summary summary = value_of(summary_of({"a.md3", listed_file(row).value(), "a.md3"}));
        std::size_t compared = 0;
        for (const auto& [name, value] : summary.fields) {
            if (!row.contains(name)) continue;
            EXPECT_EQ(cell_of(value), unescaped(row.at(name))) << row.at("member") << ' ' << name;
            ++compared;
        }
        EXPECT_EQ(compared, 16U);
        EXPECT_EQ(summary.warnings.size(), row.at("engine_accepts") == "1" ? 0U : 1U);
    }
}

TEST(Md3, WithABadCountOffsetOrIndexIsRefusedWithItsPlace) {
    const std::string good = md3_file({.frames = 2});
    const std::size_t surface = 108 + 2 * 56;
    const std::vector<std::tuple<std::size_t, std::int32_t, const char*>> cases{
        {4, 16, "byte 4: version: found 16"},
        {76, 0, "byte 76: frames: found 0"},
        {76, INT32_MAX, "the frames"},
        {80, -1, "the tags: found a count below 0"},
        {84, INT32_MAX, "byte 84: surfaces"},
        {84, -1, "byte 84: surfaces"},
        {100, -4, "the surfaces: found the offset -4"},
        {surface + 72, 1, "found 1 frames, but the model has 2"},
        {surface + 80, 1 << 30, R"(surface "face": st)"},
        {surface + 100, 9999, R"(surface "face": vertices)"},
        {surface + 112, 4, "byte 332: surface \"face\": a triangle has the vertex 4"}};
    for (const auto& [offset, value, message] : cases)
        EXPECT_THAT(error_of(parse_md3(as_bytes(with_value_at(good, offset, value)))), HasSubstr(message));
}

TEST(Md3, WhoseSurfacesAllShareOneLargeBlockIsRefusedAtOnce) {
    std::string file = md3_file({.vertices = 20'000});
    file = with_value_at(with_value_at(file, 84, 2000), 108 + 56 + 104, 0);
    EXPECT_EQ(parse_md3(as_bytes(file)).error().code, ErrorCode::limit);
}

TEST(Skins, OfOpenArenaGiveTheEnginesPairs) {
    for (const TableRow& row : model_table("skins.tsv", 121)) {
        List pairs;
        for (const auto& [surface, material] : value_of(parse_skin(listed_file(row).value().text())))
            pairs.emplace_back(fmt::format("{}={}", surface, material));
        EXPECT_EQ(cell_of(pairs), unescaped(row.at("pairs"))) << row.at("member");
    }
}

TEST(Skins, TakeQuotesCommentsAndAByteOrderMark) {
    const auto entries =
        value_of(parse_skin("\xef\xbb\xbf// a,b\r\n\"My Face\",\"x y\" /* c,d */\ttag_a,\r\nLast,z"));
    ASSERT_EQ(entries.size(), 2U);
    EXPECT_EQ(entries[0].surface + entries[0].material + entries[1].surface + entries[1].material,
              "my facex ylastz");
    EXPECT_THAT(error_of(parse_skin("\xff\xfe"
                                    "a")),
                HasSubstr("UTF-16"));
}

TEST(PlayerAnimations, OfOpenArenaGiveTheEnginesRows) {
    for (const TableRow& row : model_table("animations.tsv", 13)) {
        const PlayerAnimations player = value_of(parse_player_animations(listed_file(row).value().text()));
        List rows;
        for (const auto& [first, count, looping, frame_time, is_backward] : player.animations)
            rows.emplace_back(
                fmt::format("{} {} {} {}", first, is_backward ? -count : count, looping, frame_time));
        EXPECT_EQ(fmt::format("{} {} {:d} {:d} {}", player.sex, player.footsteps, player.has_fixed_legs,
                              player.has_fixed_torso, cell_of(rows)),
                  cells(row, "sex footsteps fixed_legs fixed_torso animations"));
        EXPECT_THAT(player.head_offset, Pointwise(::testing::Eq(), floats_in(row.at("head_offset"))));
    }
    EXPECT_THAT(error_of(parse_player_animations("0 1 0 10\n1 1")),
                HasSubstr("line 2: the file ends within the four numbers of BOTH_DEAD1"));
    EXPECT_THAT(error_of(parse_player_animations("// a\r0 1 0 10\r")),
                HasSubstr("its lines end in CR alone"));
}

TEST(PlayerAnimations, LoopTheirLastFramesHoldOrRunBackward) {
    const auto frames = [](const PlayerAnimations::Animation& animation) {
        std::string text;
        for (int step = 0; step < 7; ++step) text += std::to_string(frames_at(animation, 50.0 * step).from);
        return text;
    };
    EXPECT_EQ(frames({1, 4, 2, 50}), "1234343");
    EXPECT_EQ(frames({1, 4, 0, 50}), "1234444");
    EXPECT_EQ(frames({1, 4, 4, 50, true}), "4321432");
    const FrameBlend between = frames_at({1, 4, 4, 50}, 160);
    EXPECT_EQ(std::tuple(between.from, between.to, between.fraction), std::tuple(4, 1, 0.2f));
}

TEST(Tags, PutPlayersTogetherAsTheEngineDoes) {
    for (const TableRow& row : model_table("poses.tsv", 108)) {
        const auto tag_of = [&](const std::string& half, const char* file, const char* tag) {
            const Blob content =
                listed_file({{"path", row.at(half + "_from")},
                             {"member", fmt::format("models/players/{}/{}.md3", row.at("player"), file)}})
                    .value();
            return tag_pose(value_of(parse_md3(content.bytes())), tag,
                            {std::stoi(row.at(half + "_a")), std::stoi(row.at(half + "_b")),
                             std::stof(row.at("fraction"))});
        };
        Pose pose = tag_of("legs", "lower", "tag_torso");
        if (row.at("part") != "torso")
            pose = attached(tag_of("torso", "upper", row.at("part") == "head" ? "tag_head" : "tag_weapon"),
                            pose);
        EXPECT_THAT((std::bit_cast<std::array<float, 12>>(pose)),
                    Pointwise(FloatNear(1e-4f), floats_in(cells(row, "origin axes"))))
            << cells(row, "player part");
    }
}

TEST(LightGrids, GiveTheEnginesSamples) {
    std::map<std::string, Level> levels;
    for (const TableRow& row : model_table("light.tsv", 120)) {
        if (!levels.contains(row.at("member"))) {
            const Bsp bsp = value_of(parse_bsp(listed_file(row).value().bytes()));
            levels.emplace(row.at("member"), Level{bsp, value_of(CollisionMap::create(bsp)),
                                                   value_of(parse_entities(bsp.entity_text))});
        }
        const std::vector<float> point = floats_in(row.at("point"));
        const ModelLight light = light_at(levels.at(row.at("member")), {point[0], point[1], point[2]});
        EXPECT_THAT((std::bit_cast<std::array<float, 9>>(light)),
                    Pointwise(FloatNear(1e-3f), floats_in(cells(row, "ambient directed direction"))))
            << cells(row, "member point");
    }
}

TEST(ItemLists, AreFoundInOpenArenasNativeModule) {
    const std::vector<Item> items = value_of(find_items(as_bytes(read_text(openarena_native_module()))));
    const std::vector<TableRow> rows = model_table("items.tsv", 60);
    ASSERT_EQ(items.size(), rows.size() + 1);
    for (const TableRow& row : rows) {
        const Item& item = items.at(std::stoi(row.at("index")));
        EXPECT_EQ(fmt::format("{} {} {} {} {}", item.class_name, static_cast<int>(item.type), item.tag,
                              cell_of(List{item.model}), cell_of(List{item.second_model})),
                  cells(row, "classname type tag model second_model"));
    }
}

TEST(ItemLists, AreFoundInQvmsWhateverTheSizeOfTheirRecords) {
    for (const std::int32_t stride : {52, 64, 100}) {
        const std::vector<Item> items = value_of(find_items(as_bytes(item_module(stride))));
        ASSERT_EQ(items.size(), 4U);
        EXPECT_EQ(std::tuple(items[1].class_name, items[1].tag, items[3].type, items[3].second_model),
                  std::tuple("weapon_gun", 5, Item::Type::powerup, "models/ball.md3"));
    }
    EXPECT_EQ(find_items(as_bytes(replaced(replaced(item_module(), ".md3", ".iqm"), ".md3", ".iqm")))
                  .error()
                  .detail,
              Code::no_item_list);
    EXPECT_THAT(error_of(find_items(as_bytes("MZ"))), HasSubstr("name the game's QVM"));
}

TEST(ItemLists, AreFoundInRealQvms) {
    if (!external()) GTEST_SKIP() << "needs the external tier";
    for (const char* name : {"baseq3-1999", "baseq3-v1", "baseq3-v2", "cgame-v2", "osp"}) {
        const std::vector<Item> items =
            value_of(find_items(as_bytes(read_text(*external() / "qvm" / (std::string(name) + ".qvm")))));
        EXPECT_GE(items.size(), 36U) << name;
        const auto railgun = std::ranges::find(items, "weapon_railgun", &Item::class_name);
        ASSERT_NE(railgun, items.end()) << name;
        EXPECT_EQ(std::tuple(items[1].class_name, railgun->type, railgun->tag),
                  std::tuple("item_armor_shard", Item::Type::weapon, 7))
            << name;
    }
}

}  // namespace
}  // namespace urtext::testing
