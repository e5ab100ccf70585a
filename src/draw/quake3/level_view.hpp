#pragma once

#include "draw/quake3/painter.hpp"

namespace urtext::draw {

/// A map, with whatever is put into it for one frame. Its functions throw a Failure.
class LevelView {
public:
    /// Brush models by their numbers. One that the map lacks is left out.
    using BrushModels = std::vector<std::pair<std::int32_t, quake3::Pose>>;

    /// `usual` tell how far the level reaches, and in which order its materials are met.
    LevelView(quake3::Level own_level, const BrushModels& usual, Warnings& warnings);
    LevelView(const LevelView&) = delete;
    LevelView& operator=(const LevelView&) = delete;

    struct Contents {
        const BrushModels& brush_models;
        std::span<const quake3::PosedModel> models;
        const Images& images;
        std::span<const quake3::PosedModel> own_body = {};  ///< It shows only in mirrors and portals.
    };

    Drawn draw(const RenderTarget& target, const Frame& frame, const Contents& contents);

    const quake3::Level level;
    Extent extent;

private:
    struct Group {
        Batch batch;
        std::vector<std::int32_t> surfaces = {};
    };
    struct BrushModel {
        std::map<Painter::Order, Group> groups;
        std::uint64_t cost = 0;
    };

    std::size_t meet(const quake3::Material& material, std::int32_t lightmap);
    const BrushModel& brush_model(std::int32_t number);
    std::vector<bool> surfaces_seen(std::int32_t cluster) const;
    bool may_be_seen(const quake3::PosedModel& model, std::int32_t cluster) const;
    std::optional<quake3::Opening> opening_in_view(const Frame& frame, const BrushModels& brush_models);
    /// After Painter::begin().
    Drawn paint(const Vec3& seen_from, const Contents& contents);

    Warnings& warnings_;
    std::vector<quake3::DrawSurface> surfaces_;
    std::map<std::pair<std::string, std::int32_t>, std::size_t> met_;
    std::map<std::int32_t, BrushModel> brush_models_;
    std::vector<quake3::Portal> portals_ = portals_of(level);
    WorkBudget budget_ = WorkBudget::for_vertices();
    Painter painter_{&level};
};

}  // namespace urtext::draw
