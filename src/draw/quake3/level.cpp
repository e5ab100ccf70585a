#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"
#include "draw/quake3/passes.hpp"
#include "draw/subjects.hpp"
#include "quake3/frame.hpp"
#include "scene/building.hpp"

namespace urtext::draw {
namespace {

class Quake3Level : public Subject {
public:
    explicit Quake3Level(quake3::Level level) : level_(std::move(level)), surfaces_(draw_surfaces(level_)) {
        warnings_ = level_.warnings;
        add_model(0, {}, 0);
        for (std::size_t i = 0; i < level_.entities.size(); ++i) {
            if (const std::int32_t model = submodel_of(level_.bsp, level_.entities[i]); model != 0)
                add_model(model, level_.entities[i].find_vector("origin").value_or(Vec3{}), i + 1);
        }
    }

    Camera default_camera() const override {
        constexpr Vec3 eye_height{0, 0, 26};
        const auto [origin, yaw] = first_spawn(level_);
        return extent_.seen_from(origin + eye_height, quake3::Frame({0, yaw, 0}).rows[0]);
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded(level_.bsp.name, [&] {
            renderer_.begin(target, frame.camera);
            const glm::mat3 axes = glm::transpose(glm::mat3(view_of(frame.camera)));
            const quake3::FrameState view{frame.seconds, frame.camera.eye, to_vec3(-axes[2]),
                                          to_vec3(-axes[0]), to_vec3(axes[1])};
            const std::vector<bool> is_seen = surfaces_seen(view.eye);
            Drawn drawn;
            for (const auto& [order, group] : groups_) {
                quake3::DrawSurface all;
                for (const std::int32_t index : group.surfaces) {
                    if (order.entity != 0 || is_seen[index]) all.append(surfaces_[index]);
                }
                if (all.indices.empty()) continue;
                ++drawn.parts;
                drawn.triangles += all.indices.size() / 3;
                passes_.draw(group.batch, std::move(all), view, frame.camera.far_plane / 1.75f);
            }
            check_gl("drawing");
            return drawn;
        });
    }

private:
    /// The drawing order. As in the engine, materials with the same sort go in the order of their first use.
    struct Order {
        float sort;
        std::size_t met, entity;
        std::int32_t fog;

        auto operator<=>(const Order&) const = default;
    };

    struct Group {
        Batch batch;
        std::vector<std::int32_t> surfaces = {};
    };

    std::size_t meet(const quake3::Material& material, std::int32_t lightmap) {
        const auto [entry, is_new] = met_.try_emplace({material.name, lightmap}, met_.size());
        if (is_new &&
            std::ranges::count(material.stages, quake3::Stage::Source::video, &quake3::Stage::source) > 0 &&
            std::ranges::count(warnings_, material.name, &Warning::name) == 0)
            warnings_.push_back({Place{level_.bsp.name},
                                 fmt::format("material {}: its video is not played", quote(material.name)),
                                 Code::approximated, material.name});
        return entry->second;
    }

    void add_model(std::int32_t model, const Vec3& origin, std::size_t entity) {
        const quake3::Bsp& bsp = level_.bsp;
        const Range range = bsp.models[model].surfaces;
        const quake3::ModelLight light = model == 0 ? quake3::ModelLight() : light_at(level_, origin);
        for (std::int32_t i = range.first; i < range.first + range.count; ++i) {
            budget_.spend(surfaces_[i].vertices.size() + surfaces_[i].indices.size() / 3 + 1,
                          "vertices to show");
            if (surfaces_[i].indices.empty()) continue;
            const quake3::Material& material = level_.materials[bsp.surfaces[i].shader];
            const Batch batch{&material, lightmap_of(bsp, bsp.surfaces[i]), bsp.surfaces[i].fog, origin,
                              light};
            const Order order{std::isnan(material.sort) ? 0 : material.sort,
                              meet(material, material.sky ? 0 : batch.lightmap), entity, batch.fog};
            groups_.try_emplace(order, Group{batch}).first->second.surfaces.push_back(i);
            for (const quake3::DrawVertex& vertex : surfaces_[i].vertices)
                extent_.add(to_glm(vertex.position + origin));
        }
    }

    /// Marks the surfaces in the PVS and the view frustum. All area portals count as open.
    std::vector<bool> surfaces_seen(const Vec3& eye) const {
        const quake3::Bsp& bsp = level_.bsp;
        const std::int32_t cluster = level_.collision.leaf_at(eye).cluster;
        std::vector<bool> is_seen(bsp.surfaces.size());
        for (const quake3::Bsp::Leaf& leaf : bsp.leafs) {
            if (cluster >= 0 && !level_.collision.cluster_visible(cluster, leaf.cluster)) continue;
            Bounds box;
            std::ranges::copy(leaf.mins, box.mins.begin());
            std::ranges::copy(leaf.maxs, box.maxs.begin());
            if (leaf.cluster < 0 || !may_be_in_view(renderer_.to_clip(), box)) continue;
            for (const std::int32_t surface : leaf.leaf_surfaces.of(bsp.leaf_surfaces))
                is_seen[surface] = true;
        }
        return is_seen;
    }

    quake3::Level level_;
    std::vector<quake3::DrawSurface> surfaces_;
    std::map<std::pair<std::string, std::int32_t>, std::size_t> met_;
    std::map<Order, Group> groups_;
    WorkBudget budget_ = WorkBudget::for_vertices();
    Extent extent_;
    Renderer renderer_;
    MaterialPasses passes_{level_, renderer_};
};

}  // namespace

std::unique_ptr<Subject> show_quake3_level(const quake3::Level& level) {
    return std::make_unique<Quake3Level>(level);
}

}  // namespace urtext::draw
