#pragma once

#include "draw/quake3/passes.hpp"
#include "quake3/drawing/model_surface.hpp"
#include "quake3/drawing/portals.hpp"
#include "scene/building.hpp"

namespace urtext::draw {

/// Gathers all that one frame shows, and draws it in the engine's order. Its functions throw a Failure.
class Painter {
public:
    /// As in the engine, materials with the same sort go in the order of their first use.
    struct Order {
        float sort = 0;
        std::size_t met = 0, entity = 0;
        std::int32_t fog = -1;

        auto operator<=>(const Order&) const = default;
    };

    /// `level` may be null, and must outlive this.
    explicit Painter(const quake3::Level* level) : level_(level), passes_(level, renderer_) {}

    /// `opening` may be null. Otherwise the frame shows what lies beyond that.
    void begin(const RenderTarget& target, const Frame& frame, const quake3::Opening* opening = nullptr);
    /// `surface` is made only when its turn comes.
    void add(const Order& order, const Batch& batch, std::function<quake3::DrawSurface()> surface);
    void add(const quake3::PosedModel& model, const Images& images);
    Drawn finish();

    const glm::mat4& to_clip() const { return renderer_.to_clip(); }

private:
    struct Piece {
        Order order;
        Batch batch;
        std::function<quake3::DrawSurface()> surface;
    };

    const quake3::Level* level_;
    Renderer renderer_;
    MaterialPasses passes_;
    Camera camera_;
    quake3::FrameState view_;
    std::vector<Piece> pieces_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

inline float sort_of(const quake3::Material& material) {
    return std::isnan(material.sort) ? 0 : material.sort;
}

}  // namespace urtext::draw
