#include "support/quake3_models.hpp"

#include <fmt/format.h>

#include "quake3/demo/canonical.hpp"
#include "support/bsp_builder.hpp"
#include "support/modules.hpp"
#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

std::string name_field(std::string name, std::size_t size = 64) {
    name.resize(size);
    return name;
}

std::int32_t size_of(const auto& items) {
    return static_cast<std::int32_t>(items.size());
}

std::string md3_surface(const std::string& name, const std::string& material, const Md3Plan& plan) {
    constexpr std::array<std::array<std::int16_t, 2>, 4> corners{
        {{-512, -512}, {-512, 512}, {512, 512}, {512, -512}}};
    const std::int32_t st_at = 108 + 24 + 68;
    const std::int32_t vertices_at = st_at + 8 * plan.vertices;
    std::string surface = "IDP3" + name_field(name);
    append(surface, 0, plan.frames, 1, plan.vertices, 2, 108, 108 + 24, st_at, vertices_at,
           vertices_at + 8 * plan.vertices * plan.frames);
    append(surface, 0, 1, 2, 0, 2, 3);
    surface += name_field(material, 68);
    for (std::int32_t i = 0; i < plan.vertices; ++i) append(surface, 0.25f, 0.75f);
    for (std::int32_t i = 0; i < plan.vertices * plan.frames; ++i)
        append(surface, corners[i % plan.vertices % 4], static_cast<std::int16_t>(i / plan.vertices * 64),
               std::int16_t{0});
    return surface;
}

}  // namespace

std::string md3_file(const Md3Plan& plan) {
    std::string frames;
    std::string tags;
    for (std::int32_t frame = 0; frame < plan.frames; ++frame) {
        append(frames, Bounds{{-8, -8, 0}, {8, 8, 0}}, Vec3{}, 12.0f, std::array<char, 16>{});
        for (const auto& [name, origin] : plan.tags) {
            tags += name_field(name);
            append(tags, quake3::Pose{{origin[0], origin[1], origin[2] + static_cast<float>(frame)}});
        }
    }
    std::string surfaces;
    for (const auto& [name, material] : plan.surfaces) surfaces += md3_surface(name, material, plan);
    std::string file = "IDP3";
    append(file, 15, std::array<char, 64>{}, 0, plan.frames, size_of(plan.tags), size_of(plan.surfaces), 0,
           108, 108 + size_of(frames), 108 + size_of(frames + tags), 108 + size_of(frames + tags + surfaces));
    return file + frames + tags + surfaces;
}

std::string item_module(std::int32_t stride) {
    const auto record = [&](const char* words) {
        return fmt::format(".word {}\n.space {}\n", words, stride - 44);
    };
    return assembled("ENTER 8; CONST 0; LEAVE 8\n.data\n.word 0\n" + record("0 0 0 0 0 0 0 0 0 0 0") +
                     record("gun 0 gun_model 0 0 0 0 0 1 1 5") +
                     record("health 0 cross ball 0 0 0 0 25 4 0") +
                     record("power 0 cross ball 0 0 0 0 30 5 1") + record("0 0 0 0 0 0 0 0 0 0 0") +
                     R"(.lit
gun: .string "weapon_gun"
health: .string "item_health"
power: .string "item_power"
gun_model: .string "models/gun.md3"
cross: .string "models/cross.md3"
ball: .string "models/ball.md3")");
}

std::string sample_animations() {
    std::string text = "sex f\n";
    for (int row = 0; row < 25; ++row) {
        const std::map<int, const char*> special{{11, "1 1 0 10"}, {15, "12 2 2 10"}, {22, "11 1 1 10"}};
        const char* const usual = row < 13 ? "0 1 0 10" : "10 1 0 10";
        text += fmt::format("{}\n", special.contains(row) ? special.at(row) : usual);
    }
    return text;
}

GameFiles armory_game() {
    BspBuilder map;
    map.add_box({{-512, -512, -64}, {512, 512, 0}});
    map.add_triangle("models/red");
    map.bsp.models[0].brushes = {0, 1};
    map.bsp.models.push_back({});
    map.bsp.entity_text += R"({ classname weapon_gun origin "100 0 200" angle 90 }
{ classname item_health origin "200 0 50" spawnflags 1 } { classname item_power origin "300 0 50" }
{ classname func_static model *1 model2 models/statue.md3 origin "-100 0 30" }
{ classname item_health origin "0 0 -20" } { classname item_health origin "0 0 50" notfree 1 }
{ classname item_health origin "0 0 50" targetname later } { classname info_player_deathmatch origin "0 0 25" })";
    GameFiles files{
        {"maps/armory.bsp", map.file()},
        {"vm/qagame.qvm", item_module()},
        {"models/red.tga", plain_tga({200, 0, 0, 255})},
        {"models/green.tga", plain_tga({0, 200, 0, 255})},
        {"models/blue.tga", plain_tga({0, 0, 200, 255})},
        {"models/gun.md3", md3_file({.tags = {{"tag_barrel", {20, 0, 0}}}})},
        {"models/statue.md3", md3_file({{{"face", "models/green"}}})},
        {"models/statue_1.md3", md3_file({{{"face", "models/blue"}}})},
        {"models/players/doll/lower.md3", md3_file({{{"Legs_1", "absent"}}, 4, {{"tag_torso", {0, 0, 10}}}})},
        {"models/players/doll/upper.md3",
         md3_file({{{"torso", "absent"}}, 2, {{"tag_head", {0, 0, 10}}, {"tag_weapon", {30, 0, 0}}}})},
        {"models/players/doll/head.md3", md3_file({{{"head", "absent"}}})},
        {"models/players/doll/animation.cfg", sample_animations()}};
    for (const char* name : {"gun_barrel", "cross", "ball"})
        files[fmt::format("models/{}.md3", name)] = md3_file();
    for (const auto& [skin, color] : {std::pair("default", "green"), {"blue", "blue"}}) {
        for (const auto& [part, surface] : {std::pair("lower", "legs"), {"upper", "torso"}, {"head", "head"}})
            files[fmt::format("models/players/doll/{}_{}.skin", part, skin)] =
                fmt::format("tag_x,\r\n{},models/{}.tga\r\n", surface, color);
    }
    return files;
}

std::string demo_file(const quake3::Gamestate& gamestate, const std::vector<DemoFrame>& frames,
                      std::int32_t protocol) {
    std::string file;
    const auto add = [&](Bytes bytes) -> Result<void> {
        file += as_text(bytes);
        return {};
    };
    quake3::DemoWriter writer = value_of(quake3::DemoWriter::create(add, protocol));
    value_of(writer.write(gamestate));
    for (const DemoFrame& frame : frames) value_of(writer.write(frame.commands, &frame.snapshot));
    value_of(writer.finish());
    return file;
}

quake3::Snapshot as_sent(quake3::Snapshot snapshot, std::int32_t protocol) {
    const auto cut = [](const quake3::demo::FieldTable& table, void* state) {
        for (const quake3::demo::NetField& field : table.fields) {
            const std::uint32_t word = field.of(state);
            const unsigned spare = (32U - field.bits) % 32;
            field.set(state, field.is_signed ? static_cast<std::int32_t>(word << spare) >> spare
                                             : word << spare >> spare);
            if (field.bits == 0 && word == 0x80000000U) field.set(state, 0);
        }
    };
    cut(quake3::demo::protocol_numbered(protocol).player, &snapshot.player);
    for (quake3::EntityState& entity : snapshot.entities)
        cut(quake3::demo::protocol_numbered(protocol).entity, &entity);
    for (auto* counts : {&snapshot.player.stats, &snapshot.player.persistent, &snapshot.player.ammo}) {
        for (std::int32_t& count : *counts) count = static_cast<std::int16_t>(count);
    }
    return snapshot;
}

std::vector<std::uint32_t> words_of(const quake3::Snapshot& snapshot, std::int32_t protocol) {
    std::vector<std::uint32_t> words{static_cast<std::uint32_t>(snapshot.server_time), snapshot.flags};
    words.insert(words.end(), snapshot.area_mask.begin(), snapshot.area_mask.end());
    add_canonical(words, quake3::demo::protocol_numbered(protocol), snapshot.player);
    for (const quake3::EntityState& entity : snapshot.entities)
        add_canonical(words, quake3::demo::protocol_numbered(protocol), entity);
    return words;
}

quake3::Gamestate sample_gamestate() {
    quake3::Gamestate gamestate{std::vector<std::string>(1024), {{.number = 70, .type = 2, .model = 1}}, 0};
    gamestate.configstrings[0] = R"(\mapname\armory\gamename\baseq3)";
    gamestate.configstrings[544] = R"(n\Ann\t\0\model\doll)";
    gamestate.configstrings[545] = R"(n\Bob\t\2\model\doll/default)";
    return gamestate;
}

std::vector<DemoFrame> sample_frames(std::int32_t count) {
    std::vector<DemoFrame> frames(count);
    for (std::int32_t i = 0; i < count; ++i) {
        quake3::Snapshot& snapshot = frames[i].snapshot = {.server_time = 5000 + 50 * i, .area_mask = {0xfe}};
        snapshot.player.origin = {static_cast<float>(10 * i), 0.5f, 24};
        snapshot.player.view_height = 26;
        snapshot.player.stats[0] = 100 - i;
        snapshot.entities = {{.number = 1,
                              .type = 1,
                              .position = {.base = {0, 200, 24}},
                              .client = 1,
                              .weapon = 5,
                              .legs_animation = 22,
                              .torso_animation = 11},
                             {.number = 70, .type = 2, .position = {.base = {100, -200, 15}}, .model = 1}};
        if (i >= 4 && i < 10)
            snapshot.entities.push_back({.number = 80, .type = 73, .other_entity = 1, .event_parameter = 10});
        if (i == 2) frames[i].commands = {"chat \"Ann^7\x19: ^2hello\""};
    }
    return frames;
}

}  // namespace urtext::testing
