#include "draw/quake3/painter.hpp"

#include "core/portable_math.hpp"

namespace urtext::draw {

void Painter::begin(const RenderTarget& target, const Frame& frame, const quake3::Opening* opening) {
    Projection projection{world_to_clip(frame.camera, target)};
    glm::mat4 beyond(1);
    if (opening != nullptr) {
        const auto& [origin, axes] = opening->exit;
        beyond =
            to_glm(origin, axes) * glm::inverse(to_glm(opening->entrance.origin, opening->entrance.axes));
        projection = {projection.to_clip * glm::inverse(beyond),
                      glm::vec4(-to_glm(axes[0]), dot(origin, axes[0])), opening->is_mirror};
    }
    renderer_.begin(target, projection);
    const glm::mat3 axes = glm::mat3(beyond) * glm::transpose(glm::mat3(view_of(frame.camera)));
    camera_ = frame.camera;
    // In a mirror, sprites still show their fronts.
    view_ = {frame.seconds, to_vec3(beyond * glm::vec4(to_glm(frame.camera.eye), 1)), to_vec3(-axes[2]),
             to_vec3(projection.mirrors ? axes[0] : -axes[0]), to_vec3(axes[1])};
    pieces_.clear();
    budget_ = WorkBudget::for_vertices();
}

void Painter::add(const Order& order, const Batch& batch, std::function<quake3::DrawSurface()> surface) {
    pieces_.push_back({order, batch, std::move(surface)});
}

void Painter::add(const quake3::PosedModel& model, const Images& images) {
    const double half_angle = f64(glm::radians(camera_.field_of_view)) / 2;
    const quake3::Model::Detail& detail =
        detail_seen(model, view_, f32(math::sin(half_angle) / math::cos(half_angle)));
    Batch batch{.lightmap = quake3::unlit,
                .fog = passes_.fog_around(model.pose.origin),
                .pose = model.pose,
                .light = level_ != nullptr ? light_at(*level_, model.lit_at) : quake3::even_light,
                .images = &images};
    for (std::size_t i = 0; i < detail.materials.size(); ++i) {
        const quake3::Md3::Surface& surface = detail.mesh.surfaces[i];
        budget_.spend(std::uint64_t{16} + surface.st.count + surface.indices.count / 3, "vertices to show");
        batch.material = &detail.materials[i];
        add({sort_of(*batch.material), SIZE_MAX}, batch,
            [&detail, &surface, frames = model.frames] { return surface_at(detail.mesh, surface, frames); });
    }
}

Drawn Painter::finish() {
    std::ranges::stable_sort(pieces_, {}, &Piece::order);
    Drawn drawn;
    for (const Piece& piece : pieces_) {
        quake3::DrawSurface surface = piece.surface();
        if (surface.indices.empty()) continue;
        ++drawn.parts;
        drawn.triangles += surface.indices.size() / 3;
        passes_.draw(piece.batch, std::move(surface), view_, camera_.far_plane / 1.75f);
    }
    check_gl("drawing");
    return drawn;
}

}  // namespace urtext::draw
