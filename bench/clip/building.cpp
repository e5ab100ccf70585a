#include "clip/building.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace urtext::bench {

using namespace idtech4;

BuildJob::BuildJob(const std::string& map_text, const std::string& proc, const Declarations& declarations)
    : map(unwrap(parse_map(as_bytes(map_text), "map", {.dialect = Dialect::doom3}))) {
    if (const std::size_t start = proc.find("\nnodes {"); start != std::string::npos)
        nodes = fmt::format("mapProcFile003 interAreaPortals {{ {} 0 }} {}",
                            unwrap(parse_proc(as_bytes(proc))).areas.count(),
                            proc.substr(start, proc.find('}', start) + 1 - start));
    Warnings ignored;
    for (std::size_t i = 0; i < map.materials.size(); ++i)
        materials_.emplace(map.materials[i], declarations.material(map.materials[i], ignored));
}

Cm BuildJob::build() const {
    const std::optional<Areas> areas =
        nodes.empty() ? std::nullopt : std::optional(unwrap(parse_proc(as_bytes(nodes))).areas);
    return unwrap(build_cm(map, areas ? &*areas : nullptr,
                           [&](std::string_view name) { return materials_.find(name)->second; },
                           {.jobs = 1}));
}

void BuildJob::require_same_bytes(Dhewm3& peer) const {
    peer.take_map(map, nodes);
    const std::string theirs = peer.build();
    const std::string ours = unwrap(write_cm(build()));
    const auto differs = std::ranges::mismatch(ours, theirs).in1;
    if (ours != theirs)
        throw std::runtime_error(fmt::format("the .cm differs from dhewm3's in line {}",
                                             1 + std::count(ours.begin(), differs, '\n')));
}

Map repeated(const Map& map, int copies, float spacing) {
    Map made = map;
    std::vector<BrushSide> sides(map.sides.begin(), map.sides.end());
    std::vector<PatchPoint> points(map.points.begin(), map.points.end());
    for (int copy = 1; copy < copies; ++copy) {
        const float shift = spacing * static_cast<float>(copy);
        for (std::size_t i = 0; i < map.entities.size(); ++i) {
            for (const Primitive& primitive : map.entities[i].primitives) {
                Primitive& moved = made.entities[i].primitives.emplace_back(primitive);
                moved.sides.first += static_cast<std::int32_t>(sides.size());
                if (moved.patch) moved.patch->points.first += static_cast<std::int32_t>(points.size());
            }
        }
        for (const BrushSide& side : map.sides) sides.emplace_back(side).plane[3] -= side.plane[0] * shift;
        for (const PatchPoint& point : map.points) points.emplace_back(point).position[0] += shift;
    }
    made.sides = std::move(sides);
    made.points = std::move(points);
    return made;
}

}  // namespace urtext::bench
