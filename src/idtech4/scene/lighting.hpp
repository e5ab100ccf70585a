// A level's lights as glTF can have them. The engine's fill a box or a pyramid, by two images, and add up as
// displayed levels. glTF's fall off with the square of the distance, and add up linearly.
#pragma once

#include "idtech4/drawing/lights.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// Gives each light the strength at which the surfaces around it are as bright on the screen as in the
/// engine, on average.
class LightConverter {
public:
    struct SurfacePoint {
        Vec3 position, normal;
    };

    LightConverter(const Layout& layout, MaterialCache& materials);

    /// Gives the instance's node, or a new one under it, its light. An ambient light has none.
    void add(scene::Scene& made, std::int32_t node, const Instance& instance);

private:
    MaterialCache& materials_;
    std::vector<SurfacePoint> points_;  // Spread evenly over what is lit.
};

/// By a material's name, the mean level that ambient lights give its surfaces, from 0 to 1. Those in the dark
/// are left out.
std::map<std::string, float> ambience_of(const Layout& layout, MaterialCache& materials);

}  // namespace urtext::idtech4
