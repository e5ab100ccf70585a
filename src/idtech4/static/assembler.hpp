#pragma once

#include <vector>

#include "core/array_builder.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::idtech4 {

using TextureCoordinates = std::array<float, 2>;

/// Points that triangles refer to, with the close ones among them welded.
struct WeldedPoints {
    WeldedPoints(std::vector<Vec3> all_positions, std::vector<TextureCoordinates> all_coordinates,
                 const StaticOptions& options);

    std::vector<Vec3> positions;
    std::vector<TextureCoordinates> coordinates;  ///< Never empty.
    std::vector<std::int32_t> used_position;
    std::vector<std::int32_t> used_coordinates;
};

/// One corner of a triangle, before welding.
struct Corner {
    std::int32_t position = 0;
    std::int32_t coordinates = 0;
    Vec3 normal{};
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
};

/// Makes a model of parts: ASE's objects, or LWO's surfaces.
class Assembler {
public:
    explicit Assembler(StaticOptions options) : options_(std::move(options)) {}

    /// Three corners make a triangle. The result is the part's vertices, which the caller may still change.
    std::span<Vertex> add_part(std::string_view material, const WeldedPoints& points,
                               std::span<const Corner> corners, bool has_normals);
    StaticModel finish(Warnings warnings);

private:
    struct Merged {
        std::int32_t material = 0;
        std::vector<Vertex> vertices = {};
        std::vector<std::uint32_t> indices = {};
        std::vector<Range> derived_normals = {};
        std::size_t parts = 0;
    };

    struct KnownMaterial {
        MaterialFacts facts;
        std::size_t first_surface = 0;
    };

    StaticOptions options_;
    NamesBuilder names_;
    std::vector<KnownMaterial> materials_;
    std::vector<Merged> surfaces_;
};

}  // namespace urtext::idtech4
