#include "level/settings_game.hpp"

#include <bit>

#include "support/idtech4_files.hpp"
#include "support/idtech4_samples.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/core/text.hpp"

namespace urtext::testing {
namespace {

// Each triangle after the first differs from it in one corner: by 0.25 in position, by 0.25 in texture
// coordinates, or by a dot product of 0.8 in the normal.
const std::string seams_object = R"(*GEOMOBJECT {
*NODE_TM { *TM_ROW0 1 0 0 *TM_ROW1 0 1 0 *TM_ROW2 0 0 1 }
*MESH { *MESH_NUMVERTEX 4 *MESH_NUMFACES 4
*MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 4 0 0 *MESH_VERTEX 2 0 4 0 *MESH_VERTEX 3 0.25 0 0 }
*MESH_FACE_LIST {
*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1
*MESH_FACE 1: A: 3 B: 1 C: 2 AB: 1
*MESH_FACE 2: A: 0 B: 1 C: 2 AB: 1
*MESH_FACE 3: A: 0 B: 1 C: 2 AB: 1
}
*MESH_NUMTVERTEX 2 *MESH_TVERTLIST { *MESH_TVERT 0 0 0 0 *MESH_TVERT 1 0.25 0 0 }
*MESH_NUMTVFACES 4
*MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 1 0 0 0 *MESH_TFACE 2 1 0 0 *MESH_TFACE 3 0 0 0 }
*MESH_NORMALS {
*MESH_FACENORMAL 0 0 0 1 *MESH_VERTEXNORMAL 0 0 0 1 *MESH_VERTEXNORMAL 1 0 0 1 *MESH_VERTEXNORMAL 2 0 0 1
*MESH_FACENORMAL 1 0 0 1 *MESH_VERTEXNORMAL 3 0 0 1 *MESH_VERTEXNORMAL 1 0 0 1 *MESH_VERTEXNORMAL 2 0 0 1
*MESH_FACENORMAL 2 0 0 1 *MESH_VERTEXNORMAL 0 0 0 1 *MESH_VERTEXNORMAL 1 0 0 1 *MESH_VERTEXNORMAL 2 0 0 1
*MESH_FACENORMAL 3 0 0 1 *MESH_VERTEXNORMAL 0 0.6 0 0.8 *MESH_VERTEXNORMAL 1 0 0 1 *MESH_VERTEXNORMAL 2 0 0 1
} }
*MATERIAL_REF 0
}
)";

}  // namespace

std::string dxt1_file(int side) {
    const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(side)));
    std::string file = "DDS " + bytes_of(124, 0x20000, side, side, 0, 0, levels, std::array<int, 12>{}, 4) +
                       "DXT1" + bytes_of(std::array<int, 10>{});
    for (; side > 0; side /= 2) file.append(std::size_t{8} * ((side + 3) / 4) * ((side + 3) / 4), '\0');
    return file;
}

GameFiles game_for_settings() {
    GameFiles files = sample_idtech4_game();
    files["maps/one.map"] +=
        R"({ "classname" "light" "mtr_a" "big" "mtr_b" "packed" "model" "models/seams.ase" "model2" "still" "snd_a" "voice" })";
    files["def/all.def"] += " model still { mesh models/arm.md5mesh anim still models/still.md5anim }";
    files["materials/all.mtr"] +=
        "\nbig { diffusemap textures/big bumpmap textures/big_local specularmap textures/big_s }"
        "\npacked { { map textures/packed } }";
    files["sound/all.sndshd"] += " voice { sound/vo/hello.wav leadin sound/vo/well.wav }";
    for (const char* name : {"textures/big.tga", "textures/big_local.tga", "textures/big_s.tga"})
        files[name] = plain_tga({1, 2, 3, 255}, 64);
    for (const char* name : {"hello", "well", "german/hello", "german/well"})
        files[std::string("sound/vo/") + name + ".wav"] = files["sound/hum.wav"];
    files["textures/packed.tga"] = plain_tga({9, 9, 9, 255}, 8);
    files["dds/textures/packed.dds"] = dxt1_file(8);
    files["models/seams.ase"] = replaced(samples::ase, samples::ase_object, seams_object + seams_object);
    files["models/still.md5anim"] = samples::md5anim;
    files["models/still.md5animc"] = compile_tokens(samples::md5anim, idtech4::syntax::map_and_anim);
    return files;
}

decltype(level::Options::settings) settings_in(const std::string& text) {
    decltype(level::Options::settings) settings;
    for (const std::string_view word : split_words(text))
        settings.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    return settings;
}

}  // namespace urtext::testing
