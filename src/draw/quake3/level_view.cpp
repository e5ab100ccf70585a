#include "draw/quake3/level_view.hpp"

#include "core/typed_text.hpp"
#include "core/vector_math.hpp"

namespace urtext::draw {

LevelView::LevelView(quake3::Level own_level, const BrushModels& usual, Warnings& warnings)
    : level(std::move(own_level)), warnings_(warnings), surfaces_(draw_surfaces(level)) {
    BrushModels all{{0, {}}};
    all.insert(all.end(), usual.begin(), usual.end());
    WorkBudget budget = WorkBudget::for_vertices();
    for (const auto& [number, pose] : all) {
        budget.spend(brush_model(number).cost, "vertices to show");
        for (const quake3::DrawSurface& surface : level.bsp.models[number].surfaces.of(surfaces_)) {
            if (surface.indices.empty()) continue;
            for (const quake3::DrawVertex& vertex : surface.vertices)
                extent.add(to_glm(vertex.position + pose.origin));
        }
    }
}

std::size_t LevelView::meet(const quake3::Material& material, std::int32_t lightmap) {
    const auto [entry, is_new] = met_.try_emplace({material.name, lightmap}, met_.size());
    if (is_new &&
        std::ranges::count(material.stages, quake3::Stage::Source::video, &quake3::Stage::source) > 0 &&
        std::ranges::count(warnings_, material.name, &Warning::name) == 0)
        warnings_.push_back({Place{level.bsp.name},
                             fmt::format("material {}: its video is not played", quote(material.name)),
                             Code::approximated, material.name});
    return entry->second;
}

const LevelView::BrushModel& LevelView::brush_model(std::int32_t number) {
    const auto [entry, is_new] = brush_models_.try_emplace(number);
    BrushModel& model = entry->second;
    const quake3::Bsp& bsp = level.bsp;
    const Range range = is_new ? bsp.models[number].surfaces : Range();
    for (std::int32_t i = range.first; i < range.first + range.count; ++i) {
        model.cost += surfaces_[i].vertices.size() + surfaces_[i].indices.size() / 3 + 1;
        if (surfaces_[i].indices.empty()) continue;
        const quake3::Material& material = level.materials[bsp.surfaces[i].shader];
        const Batch batch{.material = &material,
                          .lightmap = lightmap_of(bsp, bsp.surfaces[i]),
                          .fog = bsp.surfaces[i].fog,
                          .images = &level.images};
        const Painter::Order order{sort_of(material), meet(material, material.sky ? 0 : batch.lightmap), 0,
                                   batch.fog};
        model.groups.try_emplace(order, Group{batch}).first->second.surfaces.push_back(i);
    }
    if (is_new) budget_.spend(model.cost, "vertices to show");
    return model;
}

// Those in the PVS and the view frustum. All area portals count as open.
std::vector<bool> LevelView::surfaces_seen(std::int32_t cluster) const {
    const quake3::Bsp& bsp = level.bsp;
    std::vector<bool> is_seen(bsp.surfaces.size());
    for (const quake3::Bsp::Leaf& leaf : bsp.leafs) {
        if (cluster >= 0 && !level.collision.cluster_visible(cluster, leaf.cluster)) continue;
        Bounds box;
        std::ranges::copy(leaf.mins, box.mins.begin());
        std::ranges::copy(leaf.maxs, box.maxs.begin());
        if (leaf.cluster < 0 || !may_be_in_view(painter_.to_clip(), box)) continue;
        for (const std::int32_t surface : leaf.leaf_surfaces.of(bsp.leaf_surfaces)) is_seen[surface] = true;
    }
    return is_seen;
}

// A sky hides nothing, so without this the items of other rooms would hang in it. Stored bounds can be far
// too small.
bool LevelView::may_be_seen(const quake3::PosedModel& model, std::int32_t cluster) const {
    const quake3::Md3& mesh = model.model->details[0].mesh;
    const Bounds& own = mesh.frames[0].bounds;
    const float reach = std::max({length(own.mins), length(own.maxs), 16.0f});
    const Bounds point{model.pose.origin, model.pose.origin};
    if (!may_be_in_view(painter_.to_clip(), widened(point, 2 * reach + 256))) return false;
    std::array<quake3::CollisionMap::Leaf, 128> leafs;
    const std::size_t count = level.collision.box_leafs(widened(point, reach), leafs).count;
    return cluster < 0 || count == leafs.size() ||
           std::ranges::any_of(
               std::span(leafs).first(count),
               [&](const auto& leaf) { return level.collision.cluster_visible(cluster, leaf.cluster); });
}

// As in the engine, only the first that is in view shows what lies beyond it.
std::optional<quake3::Opening> LevelView::opening_in_view(const Frame& frame,
                                                          const BrushModels& brush_models) {
    constexpr float portal_sort = 1;
    const std::vector<quake3::Portal> portals = portals_in_sight(level, portals_, frame.camera.eye);
    if (portals.empty()) return std::nullopt;
    const std::vector<bool> is_seen = surfaces_seen(level.collision.leaf_at(frame.camera.eye).cluster);
    std::map<std::pair<Painter::Order, std::int32_t>, std::pair<const quake3::Material*, quake3::Pose>>
        candidates;
    const auto add = [&](std::int32_t number, const quake3::Pose& pose) {
        for (const auto& [order, group] : brush_model(number).groups) {
            if (order.sort > portal_sort) break;
            for (const std::int32_t index : group.surfaces) {
                if (number != 0 || is_seen[index])
                    candidates.try_emplace({order, index}, group.batch.material, pose);
            }
        }
    };
    add(0, {});
    for (const auto& [number, pose] : brush_models) {
        if (number > 0 && number < std::ssize(level.bsp.models)) add(number, pose);
    }
    for (const auto& [key, placed] : candidates) {
        quake3::DrawSurface surface = surfaces_[key.second];
        Extent box;
        for (quake3::DrawVertex& vertex : surface.vertices) {
            vertex.position = attached({vertex.position}, placed.second).origin;
            box.add(to_glm(vertex.position));
        }
        if (!may_be_in_view(painter_.to_clip(), box.bounds())) continue;
        if (auto opening = opening_of(surface, *placed.first, portals, {frame.seconds, frame.camera.eye}))
            return opening;
    }
    return std::nullopt;
}

Drawn LevelView::draw(const RenderTarget& target, const Frame& frame, const Contents& contents) {
    painter_.begin(target, frame);
    Drawn beyond;
    if (const std::optional<quake3::Opening> opening = opening_in_view(frame, contents.brush_models)) {
        painter_.begin(target, frame, &*opening);
        for (const quake3::PosedModel& model : contents.own_body) painter_.add(model, contents.images);
        beyond = paint(opening->seen_from, contents);
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        painter_.begin(target, frame);
    }
    const Drawn drawn = paint(frame.camera.eye, contents);
    return {drawn.parts + beyond.parts, drawn.triangles + beyond.triangles};
}

Drawn LevelView::paint(const Vec3& seen_from, const Contents& contents) {
    const std::int32_t cluster = level.collision.leaf_at(seen_from).cluster;
    const std::vector<bool> is_seen = surfaces_seen(cluster);
    WorkBudget budget = WorkBudget::for_vertices();
    const auto add = [&](const BrushModel& model, const quake3::Pose& pose, std::size_t entity) {
        budget.spend(model.cost, "vertices to show");
        const quake3::ModelLight light = entity == 0 ? quake3::ModelLight() : light_at(level, pose.origin);
        for (const auto& [order, group] : model.groups) {
            Batch batch = group.batch;
            std::tie(batch.pose, batch.light) = std::tie(pose, light);
            painter_.add({order.sort, order.met, entity, order.fog}, batch,
                         [this, &is_seen, &own = group.surfaces, entity] {
                             quake3::DrawSurface all;
                             for (const std::int32_t index : own) {
                                 if (entity != 0 || is_seen[index]) all.append(surfaces_[index]);
                             }
                             return all;
                         });
        }
    };
    add(brush_model(0), {}, 0);
    for (std::size_t entity = 0; const auto& [number, pose] : contents.brush_models) {
        if (number > 0 && number < std::ssize(level.bsp.models)) add(brush_model(number), pose, ++entity);
    }
    for (const quake3::PosedModel& model : contents.models) {
        if (may_be_seen(model, cluster)) painter_.add(model, contents.images);
    }
    return painter_.finish();
}

}  // namespace urtext::draw
