#include "support/sample_games.hpp"

#include "platform/platform.hpp"
#include "support/bsp_builder.hpp"
#include "support/effect_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/lzx_builder.hpp"
#include "support/results.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {

GameFiles sample_idtech4_game() {
    const std::string map = samples::map + R"(
{ "classname" "light" "model" "models/crate.ase" "model2" "limb" "model3" "models/arm.md5r" "snd_hum" "hum" "gui" "guis/panel.gui" }
{ "classname" "light" "filter_second" "1" "texture" "lights/round" })";
    const std::string crc = std::to_string(value_of(idtech4::parse_map(as_bytes(map))).geometry_crc);
    const std::string wave = "RIFF" + sized("WAVEdata" + sized("samples!"));
    return {{"maps/one.map", map},
            {"maps/one.proc", samples::proc},
            {"maps/one.cm", replaced(samples::cm, "1234", crc)},
            {"maps/packed.MD5RProc", samples::md5r_proc},
            {"def/all.def",
             "entityDef worldspawn {} entityDef func_group {} entityDef light {}\n"
             "model limb { mesh models/arm.md5mesh anim wave models/wave.md5anim }"},
            {"guides/all.guide", "guide lit( IMAGE ) { diffusemap IMAGE }"},
            {"materials/all.mtr",
             "guide textures/floor lit( textures/stone )\nmodels/crate { { map textures/wood } }"},
            {"sound/all.sndshd", "hum { sound/hum.wav }"},
            {"sound/hum.wav", wave},
            {"guis/panel.gui", "windowDef Desktop {}"},
            {"models/crate.ase", samples::ase + samples::ase_object},
            {"models/arm.md5mesh", samples::md5mesh},
            {"models/arm.md5r", samples::md5r},
            {"models/wave.md5anim", samples::md5anim},
            {"models/arm.tga", plain_tga({1, 2, 3, 255})},
            {"gfx/fade.tga", plain_tga({0, 0, 0, 9})},
            {"lights/round.tga", plain_tga({9, 9, 9, 255})},
            {"textures/stone.tga", plain_tga({90, 80, 70, 255}, 16)},
            {"textures/wood.tga", plain_tga({99, 50, 0, 255})}};
}

GameFiles hall_game() {
    return {
        {"maps/hall.map", samples::hall_map()},
        {"maps/hall.proc", samples::hall_proc},
        {"def/all.def", "entityDef worldspawn {} entityDef func_static {} entityDef info_player_start {}"},
        {"materials/all.mtr",
         "textures/floor { diffusemap _white }\ntextures/wall { diffusemap _white }\n"
         "textures/arch { diffusemap _white }\ntextures/pool { water nonsolid playerclip }\n"
         "textures/unused { diffusemap _white }\n"}};
}

GameFiles sample_quake3_game() {
    BspBuilder map = sample_map();
    map.add_triangle("textures/Glow");
    map.bsp.fogs[0].shader = {{'m', 'i', 's', 't'}};
    map.bsp.lightmaps.resize(1);
    map.bsp.entity_text += "{ classname info_player_deathmatch }";
    return {{"maps/arena.bsp", map.file()},
            {"scripts/all.shader",
             "textures/glow\n{\n{\nmap $lightmap\n}\n{\nmap textures/fire.tga\nblendFunc add\n}\n}\n"
             "mist\n{\nsurfaceparm fog\nfogparms ( 1 0.5 0 ) 64\n}\n"},
            {"textures/fire.png",
             std::string(value_of(encode_png({1, 1, std::vector<Rgba>{{255, 128, 0, 255}}})).text())},
            {"wall.tga", plain_tga({10, 20, 30, 255}, 16)}};
}

GameFiles sample_xna_game() {
    XnbBuilder builder;
    const std::string payload =
        model_xnb(builder, {.material = sample_material(builder, "../Lit", "../Skin")}).substr(10);
    return {{"Models/Thing.xnb",
             xnb_file(bytes_of(static_cast<std::uint32_t>(payload.size())) + compress_lzx(payload), 0x80)},
            {"Lit.fxb", build_effect(sample_effect())},
            {"Skin.png", sample_quake3_game().at("textures/fire.png")}};
}

std::string zip_of(const GameFiles& files) {
    std::vector<ZipMember> members;
    for (const auto& [name, content] : files) members.push_back({name, content});
    return build_zip(members);
}

SampleGame::SampleGame(const std::string& engine, bool is_archived)
    : game_options{engine}, is_archived_(is_archived) {
    if (engine == "idtech4") std::tie(files, level) = std::pair(sample_idtech4_game(), "one");
    if (engine == "quake3") std::tie(files, level) = std::pair(sample_quake3_game(), "arena");
    if (engine == "xna") std::tie(files, level) = std::pair(sample_xna_game(), "Models/Thing");
    if (engine == "xna" && is_archived) mounted = {folder / "pak0.pk3"};
    store();
}

void SampleGame::store() const {
    std::filesystem::remove_all(folder);
    if (is_archived_)
        scratch.write(game_options.engine == "idtech4" ? "base/pak0.pk4" : "base/pak0.pk3", zip_of(files));
    for (const auto& [name, content] : is_archived_ ? GameFiles() : files)
        scratch.write("base/" + name, content);
}

Game SampleGame::mount() const {
    return value_of(Game::mount(mounted, game_options));
}

Result<LoadedLevel> SampleGame::load() const {
    return load_level(mount(), level, options);
}

namespace {

SampleGame::Outcome closed(LoadedLevel level) {
    const std::string digest = level.generation.digest();
    std::multimap<std::string, std::string> misses;
    for (const level::Miss& miss : level.generation.explain().misses) misses.emplace(miss.name, miss.reason);
    const level::LoadStats closing = level.generation.close();
    return {closing.counters, digest, text_of(level.warnings()) + text_of(closing.warnings),
            std::move(misses)};
}

}  // namespace

SampleGame::Outcome SampleGame::visit() const {
    return closed(value_of(load()));
}

SampleGame::Outcome SampleGame::visit_without_cache() const {
    level::Options uncached = options;
    uncached.cache.enabled = false;
    return closed(value_of(load_level(mount(), level, uncached)));
}

GameFiles SampleGame::cache_files() const {
    GameFiles found;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(options.cache.folder, absent))
        found[platform::to_utf8(entry.path().filename())] = read_text(entry.path());
    return found;
}

std::filesystem::path SampleGame::cache_file(std::string_view kind) const {
    GameFiles found = cache_files();
    std::erase_if(found, [&](const auto& file) { return !file.first.ends_with(kind); });
    if (found.size() != 1)
        throw std::runtime_error(std::to_string(found.size()) + " files of that kind are in the cache");
    return options.cache.folder / found.begin()->first;
}

}  // namespace urtext::testing
