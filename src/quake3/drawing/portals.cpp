#include "quake3/drawing/portals.hpp"

#include <numbers>

#include "core/c_numbers.hpp"
#include "core/portable_math.hpp"
#include "quake3/frame.hpp"
#include "quake3/level/targets.hpp"

namespace urtext::quake3 {
namespace {

/// The protocol's 162 directions, some of them twice: an icosahedron whose edges are cut in four.
std::vector<Vec3> sendable_directions() {
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < 12; ++i) {
        Vec3& corner = corners.emplace_back();
        corner[i / 4] = i % 2 == 0 ? 0.525731f : -0.525731f;
        corner[(i / 4 + 2) % 3] = i % 4 < 2 ? 0.850651f : -0.850651f;
    }
    std::vector<Vec3> directions;
    for (std::size_t i = 0; i < std::size_t{12} * 12 * 12; ++i) {
        const Vec3& a = corners[i % 12];
        const Vec3& b = corners[i / 12 % 12];
        const Vec3& c = corners[i / 144];
        if (std::min({dot(a, b), dot(b, c), dot(c, a)}) > 0)
            normalise(directions.emplace_back(a * 2 + b + c));
    }
    return directions;
}

// Between two that are as near, the engine's table as a rule has first the one whose y and z have one sign.
Vec3 as_sent(const Vec3& direction) {
    static const std::vector<Vec3> directions = sendable_directions();
    return std::ranges::max(directions, {}, [&](const Vec3& one) {
        return std::pair(std::round(dot(one, direction) * 1e5f), one[1] * one[2]);
    });
}

/// The axis that the direction has least of, made square to it.
Vec3 square_to(const Vec3& direction) {
    Vec3 axis{};
    axis[std::ranges::min_element(direction, {}, [](float part) { return std::abs(part); }) -
         direction.begin()] = 1;
    axis = axis - direction * dot(axis, direction);
    normalise(axis);
    return axis;
}

Vec3 aim_of(const Entity& camera, const Vec3& origin, const Targets& targets) {
    if (const Entity* const target = targets.of(camera)) {
        Vec3 way = origin_of(*target) - origin;
        normalise(way);
        return way;
    }
    const Vec3 angles = camera.find_vector("angles").value_or(Vec3{0, number_under(camera, "angle"), 0});
    if (angles == Vec3{0, -1, 0}) return {0, 0, 1};
    return angles == Vec3{0, -2, 0} ? Vec3{0, 0, -1} : Frame(angles).rows[0];
}

Portal portal_to(const Vec3& origin, const Entity& camera, const Targets& targets) {
    constexpr std::int32_t turns_slowly = 1;
    constexpr std::int32_t turns_fast = 2;
    constexpr std::int32_t stands_still = 4;
    const std::int32_t flags = leading_integer(camera.find("spawnflags").value_or(""));
    const Vec3 ahead = as_sent(aim_of(camera, origin_of(camera), targets));
    const Vec3 left = -square_to(ahead);
    Portal portal{
        origin, {origin_of(camera), {ahead, left, cross(ahead, left)}}, (flags & stands_still) == 0};
    if ((flags & (turns_slowly | turns_fast)) != 0)
        portal.degrees_a_second = (flags & turns_slowly) != 0 ? 25 : 75;
    const double turns = f64(number_under(camera, "roll")) / 360;
    portal.roll = static_cast<std::int32_t>(256 * fraction_of(std::trunc(256 * turns) / 256)) * 360 /
                  256;  // It is sent as a byte.
    return portal;
}

Pose exit_of(const Portal& portal, double seconds) {
    double degrees = portal.roll;
    if (portal.moves)
        degrees = portal.degrees_a_second != 0 ? seconds * portal.degrees_a_second
                                               : degrees + 4 * math::sin(3 * seconds);
    const double angle = degrees * std::numbers::pi / 180;
    const Vec3 back = -portal.camera.axes[0];
    const Vec3 right = -portal.camera.axes[1];
    const Vec3 turned = right * f32(math::cos(angle)) + cross(back, right) * f32(math::sin(angle));
    return {portal.camera.origin, {back, turned, cross(back, turned)}};
}

bool is_within_range(const DrawSurface& surface, const Material& material, const Vec3& eye) {
    float range = 0;
    for (const Stage& stage : material.stages) {
        if (stage.alpha == Stage::Generator::portal) range = stage.portal_range;
    }
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        if (length(surface.vertices[surface.indices[i]].position - eye) <= range) return true;
    }
    return false;
}

}  // namespace

std::vector<Portal> portals_of(const Level& level) {
    constexpr std::size_t most_entities = 1024;
    const Targets targets(level.entities);
    std::vector<Portal> portals;
    for (const Entity& entity : level.entities) {
        if (entity.find("classname") != "misc_portal_surface" || portals.size() == most_entities) continue;
        const Vec3 origin = origin_of(entity);
        if (!entity.find("target")) portals.push_back({origin, {origin}});
        if (const Entity* const camera = targets.of(entity))
            portals.push_back(portal_to(origin, *camera, targets));
    }
    return portals;
}

std::vector<Portal> portals_in_sight(const Level& level, std::span<const Portal> portals, const Vec3& eye) {
    const std::int32_t cluster = level.collision.leaf_at(eye).cluster;
    std::vector<Portal> seen;
    std::ranges::copy_if(portals, std::back_inserter(seen), [&](const Portal& portal) {
        std::array<CollisionMap::Leaf, 16> leafs;
        const std::size_t count =
            level.collision.box_leafs(widened({portal.origin, portal.origin}, 1), leafs).count;
        return cluster < 0 ||
               std::ranges::any_of(
                   std::span(leafs).first(count),
                   [&](const CollisionMap::Leaf& leaf) {
                       return leaf.cluster >= 0 && level.collision.cluster_visible(cluster, leaf.cluster);
                   });
    });
    return seen;
}

std::optional<Opening> opening_of(const DrawSurface& surface, const Material& material,
                                  std::span<const Portal> portals, const FrameState& view) {
    constexpr float reach = 64;
    const auto corner = [&](std::size_t i) { return surface.vertices[surface.indices[i]].position; };
    Vec3 normal{};
    for (std::size_t i = 0; i < surface.indices.size() && normalise(normal) == 0; i += 3)
        normal = cross(corner(i + 2) - corner(i), corner(i + 1) - corner(i));
    normalise(normal);
    const auto height_of = [&](const Vec3& point) { return dot(point - corner(0), normal); };
    const auto portal = std::ranges::find_if(
        portals, [&](const Portal& one) { return std::abs(height_of(one.origin)) <= reach; });
    if (!(height_of(view.eye) > 0) || portal == portals.end()) return std::nullopt;

    const Vec3 side = square_to(normal);
    const Pose entrance{portal->origin - normal * height_of(portal->origin),
                        {normal, side, cross(normal, side)}};
    if (portal->camera.origin == portal->origin)
        return Opening{entrance, {entrance.origin, {-normal, side, entrance.axes[2]}}, portal->origin, true};
    if (!is_within_range(surface, material, view.eye)) return std::nullopt;
    return Opening{entrance, exit_of(*portal, view.seconds), portal->camera.origin};
}

}  // namespace urtext::quake3
