#include "support/records.hpp"

#include <random>

#include "support/binary.hpp"
#include "support/results.hpp"

namespace urtext::testing {
namespace {

void use_triangles(const idtech4::Geometry& geometry) {
    std::string read;
    for (const idtech4::Surface& surface : geometry.surfaces) {
        read += geometry.materials[surface.material];
        for (const std::uint32_t index : surface.indices.of(geometry.indices))
            append(read, surface.vertices.of(geometry.vertices)[index]);
    }
}

}  // namespace

Blob aligned_copy(std::string_view record) {
    constexpr std::align_val_t alignment{level::detail::record_alignment};
    const std::shared_ptr<void> owner(operator new(record.size(), alignment),
                                      [](void* memory) { operator delete(memory, alignment); });
    record.copy(static_cast<char*>(owner.get()), record.size());
    return {{static_cast<const std::uint8_t*>(owner.get()), record.size()}, owner};
}

void use_all_of(const quake3::CollisionMap& map) {
    std::mt19937 random(7);
    const auto point = [&] {
        Vec3 made{};
        for (float& coordinate : made) coordinate = static_cast<float>(random() % 400) - 130;
        return made;
    };
    for (int i = 0; i < 40; ++i) {
        const Vec3 start = point();
        const Vec3 end = i % 8 == 7 ? Vec3{1e9f, 0, 0} : point();
        map.world().trace(
            {start, i % 5 == 0 ? start : end, i % 2 == 0 ? Bounds() : quake3::player_box, -1, i % 3 == 0});
        map.world().contents(start);
        map.cluster_visible(map.leaf_at(start).cluster, map.leaf_at(end).cluster);
    }
}

void use_all_of(const idtech4::Map& map) {
    std::string read;
    for (const idtech4::Entity& entity : map.entities) {
        for (const idtech4::Primitive& primitive : entity.primitives) {
            for (const idtech4::BrushSide& side : primitive.sides.of(map.sides))
                read += map.materials[side.material];
            if (!primitive.patch) continue;
            read += map.materials[primitive.patch->material];
            for (const idtech4::PatchPoint& point : primitive.patch->points.of(map.points))
                append(read, point);
        }
    }
}

void use_all_of(const idtech4::Proc& proc) {
    use_triangles(proc.geometry);
    point_in_area(proc.areas, {9, 0, 1});
}

void use_all_of(const idtech4::Cm& cm) {
    std::string read;
    for (const idtech4::CmModel& model : cm.models) {
        read += cm.names[model.name];
        for (const idtech4::CmPolygon& polygon : model.polygons.of(cm.polygons)) {
            read += cm.materials[polygon.material];
            for (const std::int32_t edge : polygon.edges.of(cm.polygon_edges)) {
                for (const std::int32_t vertex : model.edges.of(cm.edges)[std::abs(edge)].vertices)
                    append(read, model.vertices.of(cm.vertices)[vertex]);
            }
        }
    }
}

void use_all_of(const idtech4::StaticModel& model) {
    use_triangles(model.geometry);
}

void use_all_of(const idtech4::Md5Mesh& mesh) {
    use_triangles(value_of(skin(mesh, mesh.skeleton.pose)));
}

void use_all_of(const idtech4::Md5Anim& anim) {
    to_model_space(anim, pose_at(anim, 150));
}

void use_all_of(const idtech4::Md5r& md5r) {
    use_triangles(unpack(md5r));
}

}  // namespace urtext::testing
