#include "quake3/scene/model_scene.hpp"

#include "core/sizes.hpp"
#include "core/slashed_names.hpp"
#include "quake3/drawing/model_surface.hpp"
#include "quake3/model/animations.hpp"
#include "quake3/model/md3.hpp"

namespace urtext::quake3 {
namespace {

using Animation = PlayerAnimations::Animation;

scene::Transform transform_of(const Pose& pose) {
    return scene::placement_from_z_up(pose.origin, pose.axes);
}

scene::Morph morph_between(const DrawSurface& rest, const DrawSurface& frame) {
    scene::Morph morph;
    for (std::size_t i = 0; i < rest.vertices.size(); ++i) {
        morph.positions.push_back(
            scene::point_from_z_up(frame.vertices[i].position - rest.vertices[i].position));
        morph.normals.push_back(
            scene::direction_from_z_up(frame.vertices[i].normal - rest.vertices[i].normal));
    }
    return morph;
}

/// A model is stored once for all its places, and items turn. So it takes its light from above.
ModelLight even_copy_of(const ModelLight& light) {
    return {light.ambient + light.directed * 0.25f, light.directed * 0.5f, {0, 0, 1}};
}

class ModelConverter {
public:
    ModelConverter(scene::Scene& made, MaterialConverter& materials) : scene_(made), materials_(materials) {}

    /// Of the finest detail at the frame `rest`, with a morph target for each frame if it `moves`.
    std::int32_t add_mesh(const Model& model, std::int32_t rest, bool moves,
                          const ModelLight& light = even_light) {
        const auto& [md3, materials] = model.details[0];
        const std::int32_t morphs =
            moves && md3.frames.size() > 1 ? static_cast<std::int32_t>(md3.frames.size()) : 0;
        scene::Mesh mesh{std::string(stem_of(model.name))};
        for (std::int32_t frame = 0; frame < morphs; ++frame)
            mesh.morph_names.push_back(fmt::format("frame_{}", frame));
        for (std::size_t i = 0; i < md3.surfaces.size(); ++i) {
            const Md3::Surface& surface = md3.surfaces[i];
            const ConvertedMaterial& converted = materials_.of(materials[i], unlit);
            if (surface.indices.count == 0 || converted.material == scene::none) continue;
            // A morph target costs as much as many vertices, in the file's JSON.
            budget_.spend((std::uint64_t{16} + surface.st.count) * (morphs + 1) + surface.indices.count / 3,
                          "vertices to show");
            const DrawSurface base = surface_at(md3, surface, {rest, rest});
            scene::Primitive& primitive = mesh.primitives.emplace_back(scene::Primitive{converted.material});
            materials_.add_drawn(primitive, base, converted, unlit, light);
            for (std::int32_t frame = 0; frame < morphs; ++frame)
                primitive.morphs.push_back(morph_between(base, surface_at(md3, surface, {frame, frame})));
        }
        return scene::append(scene_.meshes, std::move(mesh));
    }

    /// A model's node, which those of its tags follow.
    struct Part {
        const Md3* md3;
        std::int32_t node;

        std::int32_t node_of(std::string_view tag) const {
            for (std::int32_t i = 0; i < std::ssize(md3->tag_names); ++i) {
                if (md3->tag_names[i] == tag) return node + 1 + i;
            }
            return node;
        }
    };

    Part add_part(const Model& model, std::int32_t parent, std::int32_t rest, bool moves) {
        const Md3& md3 = model.details[0].mesh;
        const std::int32_t node = scene::append(scene_.nodes, {.name = std::string(stem_of(model.name)),
                                                               .parent = parent,
                                                               .mesh = add_mesh(model, rest, moves)});
        for (std::size_t i = 0; i < md3.tag_names.size(); ++i)
            scene_.nodes.push_back(
                {std::string(md3.tag_names[i]), node, transform_of(tag_pose(md3, i, {rest, rest}))});
        return {&md3, node};
    }

    /// A loop ends with the frame that it goes on with.
    void add_tracks(scene::Animation& made, const Part& part, const Animation& animation) {
        const Md3& md3 = *part.md3;
        const std::size_t morphs = scene_.meshes[scene_.nodes[part.node].mesh].morph_names.size();
        const std::int64_t steps =
            std::int64_t{std::max(animation.count, 1)} + (animation.looping > 0 ? 1 : 0);
        if (morphs == 0) return;
        budget_.spend(steps * (morphs / 4 + md3.tag_names.size() + 1), "frames of its animations");
        scene::Animation::Track shape{part.node};
        std::vector<scene::Animation::Track> tags(md3.tag_names.size());
        for (std::int64_t step = 0; step < steps; ++step) {
            const std::int32_t frame = frame_of_step(animation, step);
            shape.seconds.push_back(
                f32(static_cast<double>(step) * std::max(animation.frame_time, 1) / 1000));
            shape.weights.resize(shape.weights.size() + morphs);
            shape.weights[to_size(step * morphs + existing_frames(md3, {frame, frame}).to)] = 1;
            for (std::size_t i = 0; i < tags.size(); ++i)
                tags[i].poses.push_back(transform_of(tag_pose(md3, i, {frame, frame})));
        }
        for (std::int32_t node = part.node; scene::Animation::Track & track : tags)
            made.tracks.push_back({++node, shape.seconds, std::move(track.poses)});
        made.tracks.push_back(std::move(shape));
    }

    void add_player(std::span<const Model> models, const PlayerLook& player) {
        const std::span<const Animation> rows = player.animations.animations;
        const Part legs = add_part(models[player.legs], scene::none, rows[animation_row::idle].first, true);
        const Part torso =
            add_part(models[player.torso], legs.node_of("tag_torso"), rows[animation_row::stand].first, true);
        add_part(models[player.head], torso.node_of("tag_head"), 0, false);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            scene::Animation& animation =
                scene_.animations.emplace_back(scene::Animation{std::string(animation_name(row))});
            if (moves_legs(row)) add_tracks(animation, legs, rows[row]);
            if (moves_torso(row)) add_tracks(animation, torso, rows[row]);
        }
    }

private:
    scene::Scene& scene_;
    MaterialConverter& materials_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace

void add_props(scene::Scene& made, const Level& level, MaterialConverter& converter) {
    ModelConverter models(made, converter);
    std::map<const Model*, std::int32_t> meshes;
    for (const Prop& prop : level.props) {
        std::vector<PosedModel> parts;
        add_posed(parts, level.models, prop.look, prop.origin, prop.entity, 0);
        const scene::Matrix to_entity = scene::inverse(scene::composed(made.nodes[prop.entity].transform));
        for (const PosedModel& part : parts) {
            const auto [mesh, is_new] = meshes.try_emplace(part.model);
            if (is_new)
                mesh->second =
                    models.add_mesh(*part.model, 0, false, even_copy_of(light_at(level, part.lit_at)));
            made.nodes.push_back(
                {fmt::format("{}.{}", stem_of(part.model->name), prop.entity), prop.entity,
                 scene::decomposed(scene::product(to_entity, scene::composed(transform_of(part.pose)))),
                 mesh->second});
        }
    }
}

scene::Scene to_scene(const Figure& figure, const SearchPath& files) {
    scene::Scene made{.warnings = figure.set.warnings};
    MaterialConverter materials({figure.set.images, figure.set.image_files}, made, files);
    ModelConverter models(made, materials);
    if (figure.player) {
        models.add_player(figure.set.models, *figure.player);
        return made;
    }
    const ModelConverter::Part part = models.add_part(figure.set.models[0], scene::none, 0, true);
    if (part.md3->frames.size() > 1)
        models.add_tracks(made.animations.emplace_back(scene::Animation{std::string(all_frames_name)}), part,
                          all_frames_of(*part.md3));
    return made;
}

}  // namespace urtext::quake3
