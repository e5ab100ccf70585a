// The table of formats and the table of engines. Their rows are declared nowhere else, so no code can single
// one out.
#include <array>

#include "formats/engine.hpp"

// Where two formats fit a file equally well, the earlier is taken.
// clang-format off
#define URTEXT_FORMATS(ROW) \
    ROW(quake3_map) \
    ROW(quake3_module) \
    ROW(quake3_pk3) \
    ROW(quake3_script) \
    ROW(urt_position) \
    ROW(idtech4_pk4) \
    ROW(idtech4_resources) \
    ROW(idtech4_map) \
    ROW(idtech4_proc) \
    ROW(idtech4_cm) \
    ROW(idtech4_md5mesh) \
    ROW(idtech4_md5anim) \
    ROW(idtech4_md5camera) \
    ROW(idtech4_ase) \
    ROW(idtech4_lwo) \
    ROW(idtech4_md5r) \
    ROW(idtech4_md5r_proc) \
    ROW(idtech4_declarations) \
    ROW(quake3_md3) \
    ROW(quake3_skin) \
    ROW(quake3_animations) \
    ROW(quake3_demo) \
    ROW(xna_asset) \
    ROW(xna_effect) \
    ROW(xna_monogame_effect) \
    ROW(xna_wave_bank) \
    ROW(xna_sound_bank) \
    ROW(xna_audio_settings) \
    ROW(image_dds) \
    ROW(image_png) \
    ROW(image_jpeg) \
    ROW(image_tga) \
    ROW(image_pcx) \
    ROW(image_bmp) \
    ROW(image_ppm)
// clang-format on
#define URTEXT_ENGINES(ROW) ROW(quake3_engine) ROW(idtech4_engine) ROW(xna_engine)

#define URTEXT_DECLARE_FORMAT(row) extern const Format row;
#define URTEXT_DECLARE_ENGINE(row) extern const Engine row;
#define URTEXT_ADDRESS(row) &(row),

namespace urtext::formats {

URTEXT_FORMATS(URTEXT_DECLARE_FORMAT)
URTEXT_ENGINES(URTEXT_DECLARE_ENGINE)

std::span<const Format* const> all_formats() {
    static constexpr std::array table{URTEXT_FORMATS(URTEXT_ADDRESS)};
    return table;
}

std::span<const Engine* const> all_engines() {
    static constexpr std::array table{URTEXT_ENGINES(URTEXT_ADDRESS)};
    return table;
}

}  // namespace urtext::formats
