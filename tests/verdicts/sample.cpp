#include "verdicts/sample.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/binary.hpp"
#include "verdicts/image_files.hpp"

namespace urtext::testing {
namespace {

using quake3::Bsp;

constexpr std::string_view sample_script = R"(// The materials of the level.
textures/t/wall
{
	{ map textures/t/a.tga }
}
textures/t/glow
{
	qer_editorimage textures/t/a.tga
	q3map_surfacelight 300
	surfaceparm nomarks
	{
		map $lightmap
		rgbGen identity
	}
	{
		map textures/t/a.tga
		blendFunc GL_DST_COLOR GL_ZERO
	}
	{
		animMap 2 textures/t/a.tga textures/t/b.tga
		blendFunc add
		rgbGen wave sin 0.5 0.5 0 1
	}
}
textures/t/water
{
	cull none
	sort underwater
	deformVertexes wave 64 sin 0 2 0 0.5
	{
		clampMap textures/t/b.tga
		blendFunc blend
		alphaGen const 0.5
		alphaFunc GT0
		depthFunc lequal
		tcGen vector ( 0.01 0 0 ) ( 0 0.01 0 )
		tcMod scroll 0.1 0.2
		tcMod stretch triangle 1 0.1 0 1
	}
}
textures/t/sky
{
	skyParms - 512 -
	{
		map textures/t/b.tga
		tcMod scale 2 2
	}
}
textures/t/fog
{
	surfaceparm fog
	fogParms ( 0.5 0.5 0.5 ) 400
}
)";

constexpr std::string_view sample_entities = R"({
"classname" "worldspawn"
"message" "A sample"
}
{
"classname" "info_player_deathmatch"
"origin" "-200 0 40"
}
{
"classname" "item_armor_shard"
"origin" "-100 100 40"
}
{
"classname" "func_door"
"model" "*1"
"angle" "90"
}
{
"classname" "trigger_push"
"model" "*2"
"target" "apex"
}
{
"classname" "target_position"
"targetname" "apex"
"origin" "0 0 200"
}
{
"classname" "target_speaker"
"noise" "sound/t/hum.wav"
"origin" "0 0 64"
}
)";

std::string silent_wav() {
    std::string file = "RIFF";
    append(file, std::uint32_t{36 + 64});
    file += "WAVEfmt ";
    append(file, std::uint32_t{16}, std::uint16_t{1}, std::uint16_t{1}, std::uint32_t{22050},
           std::uint32_t{44100}, std::uint16_t{2}, std::uint16_t{16});
    file += "data";
    append(file, std::uint32_t{64});
    return file + std::string(64, '\0');
}

/// Leaves it out of the world's leafs.
std::int32_t add_loose_brush(BspBuilder& map, const Bounds& box, std::int32_t contents) {
    const std::vector<Bsp::Leaf> leafs = map.bsp.leafs;
    map.add_box(box, contents);
    map.bsp.leafs = leafs;
    return static_cast<std::int32_t>(map.bsp.brushes.size()) - 1;
}

}  // namespace

Sample::Sample()
    : files{{"scripts/t.shader", std::string(sample_script)},
            {"sound/t/hum.wav", silent_wav()},
            {"textures/t/a.tga", tga_file({})},
            {"textures/t/b.tga", tga_file({.bits = 32})},
            {"textures/t/picture.tga", tga_file({})}} {
    auto& bsp = map.bsp;
    bsp.entity_text = sample_entities;
    bsp.models[0] = {{{-256, -256, -128}, {256, 256, 256}}, {}, {0, 1}};
    bsp.light_grid.resize(std::size_t{9} * 9 * 4);
    bsp.lightmaps.resize(2);
    bsp.nodes[0].mins = {-256, -256, -128};
    bsp.nodes[0].maxs = {256, 256, 256};
    for (Bsp::Leaf& leaf : bsp.leafs) leaf = {0, 0, bsp.nodes[0].mins, bsp.nodes[0].maxs};
    map.add_box({{-256, -256, -128}, {256, 256, 0}});
    for (const float x : {0.0f, 64.0f, 128.0f}) {
        const Bounds box{{x, 200, 0}, {x + 32, 232, 32}};
        bsp.models.push_back({box, {}, {add_loose_brush(map, box, quake3::contents::solid), 1}});
    }
    bsp.fogs = {{{}, add_loose_brush(map, {{0, -250, 0}, {64, -200, 64}}, quake3::contents::fog), -1}};
    std::ranges::copy(std::string_view("textures/t/fog"), bsp.fogs[0].shader.bytes.begin());
    for (const char* material : {"wall", "glow", "water", "sky", "picture"})
        add_wall(fmt::format("textures/t/{}", material));
}

/// A triangle that faces the player.
void Sample::add_wall(std::string_view material) {
    map.add_triangle(material);
    auto& bsp = map.bsp;
    const auto y = static_cast<float>(bsp.surfaces.size() % 8 * 32) - 128;
    const std::array<Vec3, 3> corners{{{200, y, 0}, {200, y + 32, 0}, {200, y, 128}}};
    for (std::size_t i = 0; i < 3; ++i)
        bsp.vertices[bsp.vertices.size() - 3 + i] = {corners[i], {}, {}, {-1, 0, 0}, {255, 255, 255, 255}};
    bsp.surfaces.back().vectors[2] = {-1, 0, 0};
    ++bsp.models[0].surfaces.count;
}

std::vector<ZipMember> Sample::members() const {
    std::vector<ZipMember> members{{"maps/t.bsp", map.file()}};
    for (const auto& [name, content] : files) members.push_back({name, content});
    return members;
}

GameFiles Sample::game() const {
    return game_with_archive(build_zip(members()));
}

GameFiles game_with_archive(std::string archive, const std::string& name) {
    return {
        {"base.pk3", build_zip({{"scripts/base.shader", "textures/base/plain\n{\n{\nmap $whiteimage\n}\n}\n"},
                                {"textures/base/stone.tga", tga_file({})}})},
        {name, std::move(archive)}};
}

std::string mistype(std::string& text, std::mt19937& random) {
    constexpr std::string_view blanks = " \t\n";
    std::vector<std::size_t> starts;
    for (std::size_t i = 1; i < text.size(); ++i)
        if (blanks.find(text[i]) == std::string_view::npos &&
            blanks.find(text[i - 1]) != std::string_view::npos)
            starts.push_back(i);
    const std::size_t start = starts[random() % starts.size()];
    const std::string word = text.substr(start, text.find_first_of(blanks, start) - start);
    const std::string place =
        fmt::format("{} in line {}", word, 1 + std::ranges::count(text.substr(0, start), '\n'));
    switch (random() % 9) {
        case 0:
        case 1: text.erase(start, word.size()); return "dropped " + place;
        case 2:
        case 3: text.insert(start, word + ' '); return "doubled " + place;
        case 4:
        case 5: {
            const std::size_t letter = random() % word.size();
            text.erase(start + letter, 1);
            return fmt::format("dropped character {} of {}", letter + 1, place);
        }
        case 6: text.insert(start, "\n"); return "broke the line before " + place;
        case 7: text.erase(text.find('\n', start), 1); return "joined the next line to that of " + place;
        default: text.resize(start); return "cut before " + place;
    }
}

std::string change_a_byte(std::string& file, std::size_t first, std::size_t count, std::mt19937& random) {
    const std::size_t offset = first + random() % count;
    const auto before = static_cast<std::uint8_t>(file.at(offset));
    const auto after = static_cast<std::uint8_t>(before ^ (1U << random() % 8));
    file[offset] = static_cast<char>(after);
    return fmt::format("byte {} from {} to {}", offset, before, after);
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

}  // namespace urtext::testing
