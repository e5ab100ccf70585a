#include "core/portable_math.hpp"
#include "core/sizes.hpp"
#include "core/vector_math.hpp"
#include "core/work_budget.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/static/assembler.hpp"
#include "idtech4/static/lwo_file.hpp"

namespace urtext::idtech4 {
namespace {

Vec3 with_z_up(const Vec3& vector) {
    return {vector[0], vector[2], vector[1]};
}

Vec3 divided_by_length(const Vec3& vector) {
    const float squared = dot(vector, vector);
    const float length = squared * inverse_sqrt(squared);
    return length > 0 ? Vec3{vector[0] / length, vector[1] / length, vector[2] / length} : vector;
}

// The surface of each polygon of the first layer. A tag that a polygon of any layer uses, and no surface has
// as its name, adds a surface.
std::vector<std::size_t> resolve_surfaces(LwoFile& file) {
    TextMap<std::size_t> by_name;
    for (std::size_t i = 0; i < file.surfaces.size(); ++i) by_name.emplace(file.surfaces[i].name, i);
    std::vector<std::optional<std::size_t>> by_tag(file.tags.size());
    std::vector<std::size_t> surfaces;
    for (const LwoLayer& layer : file.layers) {
        for (const LwoPolygon& polygon : layer.polygons) {
            if (polygon.tag >= by_tag.size())
                malformed({}, "polygon's surface: found tag {}, but there are {}", polygon.tag,
                          by_tag.size());
            std::optional<std::size_t>& surface = by_tag[polygon.tag];
            if (!surface) {
                const auto named = by_name.find(file.tags[polygon.tag]);
                surface = named != by_name.end() ? named->second : file.surfaces.size();
                if (named == by_name.end()) file.surfaces.push_back({file.tags[polygon.tag]});
            }
            surfaces.push_back(*surface);
        }
    }
    surfaces.resize(file.layers[0].polygons.size());
    return surfaces;
}

// Normals at the corners of polygons, smoothed over those that meet in a point.
class Smoother {
public:
    Smoother(const LwoLayer& layer, std::size_t file_size)
        : layer_(layer), budget_(file_size), meeting_(layer.points.size()) {
        for (const LwoPolygon& polygon : layer.polygons) {
            const auto corners = polygon.corners.of(layer.corners);
            for (const std::uint32_t point : corners) meeting_[point].push_back(normals_.size());
            const auto edge_to = [&](std::uint32_t point) {
                return layer.points[point] - layer.points[corners[0]];
            };
            normals_.push_back(corners.size() < 3
                                   ? Vec3{}
                                   : divided_by_length(cross(edge_to(corners[1]), edge_to(corners.back()))));
        }
    }

    Vec3 normal_at(std::size_t polygon, std::uint32_t point, float smoothing_angle) {
        Vec3 sum = normals_[polygon];
        if (smoothing_angle <= 0) return sum;
        budget_.spend(meeting_[point].size(), "pairs of polygons that meet in a point");
        for (const std::size_t other : meeting_[point]) {
            if (other == polygon ||
                layer_.polygons[other].smoothing_group != layer_.polygons[polygon].smoothing_group)
                continue;
            const float angle = math::acos(std::clamp(dot(normals_[polygon], normals_[other]), -1.0f, 1.0f));
            if (angle <= smoothing_angle) sum = sum + normals_[other];
        }
        return divided_by_length(sum);
    }

private:
    const LwoLayer& layer_;
    WorkBudget budget_;
    std::vector<std::vector<std::size_t>> meeting_;
    std::vector<Vec3> normals_;
};

// For each corner, the last of `values` that applies, or -1. One for a polygon beats one for a point.
std::vector<std::int32_t> value_of_each_corner(const LwoLayer& layer, const std::vector<LwoValue>& values) {
    std::vector<std::int32_t> by_point(layer.points.size(), -1);
    for (std::int32_t i = 0; i < std::ssize(values); ++i) {
        if (values[i].polygon < 0) by_point[values[i].point] = i;
    }
    std::vector<std::int32_t> by_corner(layer.corners.size());
    std::ranges::transform(layer.corners, by_corner.begin(),
                           [&](std::uint32_t point) { return by_point[point]; });
    for (std::int32_t i = 0; i < std::ssize(values); ++i) {
        if (values[i].polygon < 0 || layer.polygons[to_size(values[i].polygon)].corners.count != 3) continue;
        const auto corners = layer.polygons[to_size(values[i].polygon)].corners.of(layer.corners);
        const auto corner = std::ranges::find(corners, values[i].point);
        if (corner != corners.end()) by_corner[&*corner - layer.corners.data()] = i;
    }
    return by_corner;
}

WeldedPoints welded_points(const LwoLayer& layer, const StaticOptions& options) {
    std::vector<Vec3> positions(layer.points.size());
    std::ranges::transform(layer.points, positions.begin(), with_z_up);
    std::vector<TextureCoordinates> coordinates(layer.coordinates.size());
    std::ranges::transform(layer.coordinates, coordinates.begin(), [](const LwoValue& uv) {
        return TextureCoordinates{uv.values[0], 1 - uv.values[1]};
    });
    return {std::move(positions), std::move(coordinates), options};
}

// For each surface, the corners of its triangles.
std::vector<std::vector<Corner>> triangles_by_surface(LwoFile& file, std::size_t file_size) {
    const std::vector<std::size_t> surface_of = resolve_surfaces(file);
    const LwoLayer& layer = file.layers[0];
    const std::vector<std::int32_t> coordinates = value_of_each_corner(layer, layer.coordinates);
    const std::vector<std::int32_t> colors = value_of_each_corner(layer, layer.colors);
    Smoother smoother(layer, file_size);
    std::vector<std::vector<Corner>> triangles(file.surfaces.size());
    for (std::size_t polygon = 0; polygon < layer.polygons.size(); ++polygon) {
        const auto [first, count] = layer.polygons[polygon].corners;
        const LwoSurface& surface = file.surfaces[surface_of[polygon]];
        for (std::int32_t i = first; count == 3 && i < first + count; ++i) {
            const Vec3 normal =
                with_z_up(smoother.normal_at(polygon, layer.corners[i], surface.smoothing_angle));
            Corner corner{static_cast<std::int32_t>(layer.corners[i]), std::max(coordinates[i], 0),
                          snapped_to_axis(normal)};
            const auto [red, green, blue] = surface.color;
            std::ranges::transform(
                colors[i] < 0 ? std::array{red, green, blue, 1.0f} : layer.colors[colors[i]].values,
                corner.color.begin(), [](float channel) { return color_byte(channel * 255); });
            triangles[surface_of[polygon]].push_back(corner);
        }
    }
    return triangles;
}

Warnings what_is_lost(const LwoFile& file, std::string_view name) {
    Warnings warnings;
    const LwoLayer& layer = file.layers[0];
    const auto dropped = std::ranges::count_if(
        layer.polygons, [](const LwoPolygon& polygon) { return polygon.corners.count != 3; });
    const auto warn = [&](std::string message) {
        warnings.push_back({Place{std::string(name)}, std::move(message), Code::flawed_file});
    };
    if (dropped > 0) {
        warn(fmt::format(
            "{} of {} polygons are not triangles, and the engine drops them; triangulate the model", dropped,
            layer.polygons.size()));
    }
    if (file.layers.size() > 1)
        warn(fmt::format("the engine reads only the first of {} layers", file.layers.size()));
    return warnings;
}

}  // namespace

Result<StaticModel> parse_lwo(Bytes bytes, std::string_view name, const StaticOptions& options) {
    return guarded(name, [&] {
        LwoFile file = read_lwo_file(bytes);
        if (file.layers[0].points.empty()) malformed({}, "the first layer has no points");
        const std::vector<std::vector<Corner>> triangles = triangles_by_surface(file, bytes.size());
        const WeldedPoints points = welded_points(file.layers[0], options);
        Assembler assembler(options);
        for (std::size_t i = 0; i < triangles.size(); ++i)
            assembler.add_part(file.surfaces[i].name, points, triangles[i], true);
        return assembler.finish(what_is_lost(file, name));
    });
}

}  // namespace urtext::idtech4
