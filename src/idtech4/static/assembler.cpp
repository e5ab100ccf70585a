#include "idtech4/static/assembler.hpp"

#include <bit>

#include "core/vector_math.hpp"
#include "core/work_budget.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/names.hpp"
#include "idtech4/static/weld.hpp"

namespace urtext::idtech4 {
namespace {

// Finds, for each corner, the first vertex that it can share.
class VertexSharer {
public:
    /// Without a slop, normals are not compared.
    VertexSharer(std::size_t corner_count, std::optional<float> normal_slop)
        : compare_normals_(normal_slop.has_value()),
          same_normal_(1 - normal_slop.value_or(0)),
          // At the default slop, a point has room for fewer directions than this gives each corner.
          budget_(128 * corner_count),
          first_(std::bit_ceil(2 * corner_count + 1), none) {}

    std::uint32_t vertex_for(const Corner& corner) {
        std::int32_t* link = &first_[hash(corner) & (first_.size() - 1)];
        for (; *link != none; link = &next_[*link]) {
            if (matches(vertices[*link], corner)) return static_cast<std::uint32_t>(*link);
            budget_.spend(1, "comparisons of the normals that meet in a point");
        }
        // A vertex without a proper normal matches nothing, and would only lengthen the list.
        constexpr float rounding = 1e-5f;
        if (!compare_normals_ || dot(corner.normal, corner.normal) + rounding > same_normal_)
            *link = static_cast<std::int32_t>(vertices.size());
        vertices.push_back(corner);
        next_.push_back(none);
        return static_cast<std::uint32_t>(vertices.size() - 1);
    }

    std::vector<Corner> vertices;

private:
    static constexpr std::int32_t none = -1;

    static std::size_t hash(const Corner& corner) {
        std::uint64_t mixed = std::bit_cast<std::uint32_t>(corner.color);
        for (const std::int32_t part : {corner.position, corner.coordinates})
            mixed = (mixed + static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
        return mixed >> 32;
    }

    bool matches(const Corner& a, const Corner& b) const {
        return a.position == b.position && a.coordinates == b.coordinates && a.color == b.color &&
               (!compare_normals_ || dot(a.normal, b.normal) > same_normal_);
    }

    bool compare_normals_;
    float same_normal_;
    WorkBudget budget_;
    std::vector<std::int32_t> first_;
    std::vector<std::int32_t> next_;
};

}  // namespace

WeldedPoints::WeldedPoints(std::vector<Vec3> all_positions, std::vector<TextureCoordinates> all_coordinates,
                           const StaticOptions& options)
    : positions(std::move(all_positions)), coordinates(std::move(all_coordinates)) {
    if (coordinates.empty()) coordinates.emplace_back();
    used_position = weld<3>(positions, options.vertex_slop);
    used_coordinates = weld<2>(coordinates, options.coordinate_slop);
}

std::span<Vertex> Assembler::add_part(std::string_view material, const WeldedPoints& points,
                                      std::span<const Corner> corners, bool has_normals) {
    const std::string name = declaration_name(material);
    const std::int32_t number = names_.intern(name);
    const bool is_new = number == std::ssize(materials_);
    if (is_new)
        materials_.push_back({options_.facts ? options_.facts(name) : MaterialFacts{}, surfaces_.size()});
    const auto [facts, first_surface] = materials_[number];
    const bool stands_alone = facts.discrete || !options_.merges_surfaces;
    if (is_new || stands_alone) surfaces_.push_back({number});
    Merged& surface = stands_alone ? surfaces_.back() : surfaces_[first_surface];

    const bool keeps_normals = has_normals && !facts.render_bump;
    VertexSharer sharer(corners.size(), keeps_normals ? std::optional(options_.normal_slop) : std::nullopt);
    std::vector<std::uint32_t> indices;
    indices.reserve(corners.size());
    for (Corner corner : corners) {
        corner.position = points.used_position[corner.position];
        corner.coordinates = points.used_coordinates[corner.coordinates];
        indices.push_back(sharer.vertex_for(corner));
    }

    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const Corner& corner : sharer.vertices) {
        surface.vertices.push_back({points.positions[corner.position], points.coordinates[corner.coordinates],
                                    corner.normal, corner.color});
    }
    const std::span<Vertex> added = std::span(surface.vertices).subspan(first);
    ++surface.parts;
    if (!keeps_normals) {
        derive_normals(added, indices);
        surface.derived_normals.push_back(
            {static_cast<std::int32_t>(first), static_cast<std::int32_t>(added.size())});
    }
    for (const std::uint32_t index : indices) surface.indices.push_back(first + index);
    return added;
}

StaticModel Assembler::finish(Warnings warnings) {
    GeometryBuilder geometry{.materials = std::move(names_)};
    std::vector<Range> derived_normals;
    std::vector<std::uint8_t> lacks_normals;
    for (const Merged& surface : surfaces_) {
        for (const auto [first, count] : surface.derived_normals)
            derived_normals.push_back({geometry.vertices.size() + first, count});
        lacks_normals.push_back(surface.parts == 1 && !surface.derived_normals.empty() ? 1 : 0);
        geometry.surfaces.push_back({surface.material, geometry.vertices.append(surface.vertices),
                                     geometry.indices.append(surface.indices)});
    }
    return {geometry.finish(), std::move(warnings), std::move(derived_normals), std::move(lacks_normals)};
}

}  // namespace urtext::idtech4
