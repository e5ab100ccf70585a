// Models that do not move: 3ds Max's .ase and LightWave's .lwo, welded and merged as the engine does. Lengths
// are in game units, with z up. Any thread may parse, and the bytes may go afterwards. Every index is
// checked; a fault is an error with its line or byte offset.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/idtech4/geometry.hpp"

namespace urtext::idtech4 {

/// What a material changes in a model that uses it.
struct MaterialFacts {
    bool discrete = false;     ///< Its surfaces are not merged.
    bool render_bump = false;  ///< The file's normals are ignored.

    friend bool operator==(const MaterialFacts&, const MaterialFacts&) = default;
};

struct StaticOptions {
    /// Is asked about each of the model's materials. Without it, none is declared.
    std::function<MaterialFacts(std::string_view material)> facts = {};
    /// An ASE's material is the path of its bitmap after the first of these folders that occurs in it.
    std::vector<std::string> game_folders = {"base"};
    bool merges_surfaces = true;     ///< r_mergeModelSurfaces: parts with one material become one surface.
    float vertex_slop = 0.01f;       ///< r_slopVertex: positions this close on each axis are welded.
    float coordinate_slop = 0.001f;  ///< r_slopTexCoord: the same for texture coordinates.
    float normal_slop = 0.02f;  ///< r_slopNormal: normals are one if their dot product exceeds 1 less this.
    bool relative_bitmaps = false;  ///< A bitmap's path without a root or a drive is taken as it is.
};

struct StaticModel {
    /// Materials are named as declarations are. Where the file's normals are absent or ignored, they come
    /// from the triangles.
    Geometry geometry;
    Warnings warnings;
    /// For finish(): the vertices whose normals came from the triangles, in rising order, and for each
    /// surface 1 if the engine makes its normals. It forgets to for a surface that was merged from several
    /// parts.
    Array<Range> derived_normals = {};
    Array<std::uint8_t> lacks_normals = {};
};

/// `name` is for messages.
[[nodiscard]] Result<StaticModel> parse_ase(Bytes bytes, std::string_view name = {},
                                            const StaticOptions& options = {});
[[nodiscard]] Result<StaticModel> parse_lwo(Bytes bytes, std::string_view name = {},
                                            const StaticOptions& options = {});

}  // namespace urtext::idtech4
