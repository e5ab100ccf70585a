#pragma once

#include "idtech4/static/ase_words.hpp"
#include "idtech4/static/assembler.hpp"

namespace urtext::idtech4 {

struct AseMesh {
    std::vector<Vec3> positions;
    std::vector<TextureCoordinates> coordinates;
    std::vector<Corner> corners;
    bool has_normals = false;
};

/// The block after *MESH. `rotation` is the object's, and turns only normals.
AseMesh read_ase_mesh(AseWords& words, const std::array<Vec3, 3>& rotation);

}  // namespace urtext::idtech4
