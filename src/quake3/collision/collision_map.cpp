#include "core/failure.hpp"
#include "quake3/collision/data.hpp"
#include "quake3/collision/tree.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3 {
namespace {

CollisionMap::Leaf describe_leaf(const collision::Geometry& geometry, std::int32_t index) {
    return {index, geometry.leafs[index].cluster, geometry.leafs[index].area};
}

}  // namespace

collision::Data collision::Data::of(const Bsp& bsp, const CollisionOptions& options) {
    Data data{.visibility = bsp.visibility,
              .cluster_count = bsp.cluster_count,
              .area_count = bsp.area_count,
              .warnings = bsp.warnings};
    data.geometry = build_geometry(bsp, data.warnings);
    if (!options.plain) data.tuned = build_tuned_layout(data.geometry);
    return data;
}

Result<CollisionMap> CollisionMap::create(const Bsp& bsp, const CollisionOptions& options) {
    return guarded(bsp.name, [&] {
        return CollisionMap(std::make_shared<const collision::Data>(collision::Data::of(bsp, options)));
    });
}

Result<CollisionMap> CollisionMap::load(Bytes file, std::string_view name, const CollisionOptions& options) {
    return parse_bsp(file, name).and_then([&](const Bsp& bsp) { return create(bsp, options); });
}

Result<CollisionModel> CollisionMap::model(std::int32_t index) const {
    if (index >= 0 && index < model_count()) return CollisionModel(data_, index);
    return tl::unexpected(
        Error{ErrorCode::invalid_argument,
              {},
              fmt::format("CM_ClipHandleToModel: bad handle {} (the map has models 0 to {})", index,
                          model_count() - 1)});
}

CollisionMap::Leaf CollisionMap::leaf_at(const Vec3& point) const {
    return describe_leaf(data_->geometry, collision::leaf_containing(data_->geometry, 0, point));
}

CollisionMap::BoxLeafs CollisionMap::box_leafs(const Bounds& box, std::span<Leaf> list) const {
    BoxLeafs found;
    collision::visit_box_leafs(data_->geometry, 0, box, [&](std::int32_t index) {
        const Leaf leaf = describe_leaf(data_->geometry, index);
        if (leaf.cluster != -1)
            std::tie(found.last_leaf, found.last_cluster) = std::pair(index, leaf.cluster);
        if (found.count < list.size()) list[found.count++] = leaf;
        return true;
    });
    return found;
}

bool CollisionMap::cluster_visible(std::int32_t from, std::int32_t to) const {
    const Bsp::Visibility& visibility = data_->visibility;
    if (to < 0) return false;
    if (visibility.rows.empty()) return true;
    if (to >= cluster_count()) return false;
    const std::size_t row = from >= 0 && from < cluster_count() ? from : 0;
    return (visibility.rows[row * visibility.row_bytes + to / 8] >> (to % 8) & 1) != 0;
}

std::int32_t CollisionMap::model_count() const {
    return static_cast<std::int32_t>(data_->geometry.models.size());
}

std::int32_t CollisionMap::cluster_count() const {
    return data_->cluster_count;
}

std::int32_t CollisionMap::area_count() const {
    return data_->area_count;
}

CollisionMap::PatchCounts CollisionMap::patch_counts() const {
    PatchCounts counts{data_->geometry.patches.size()};
    for (const collision::Patch& patch : data_->geometry.patches) {
        counts.facets += patch.shape.facets.size();
        counts.planes += patch.shape.planes.size();
    }
    return counts;
}

const Warnings& CollisionMap::warnings() const& {
    return data_->warnings;
}

}  // namespace urtext::quake3
