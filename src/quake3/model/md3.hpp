#pragma once

#include "urtext/quake3/md3.hpp"

namespace urtext::quake3 {

/// Whether a cached record holds what parse_md3() guarantees.
bool is_valid(const Md3& model);

/// Empty if the surface has none.
inline std::string_view material_of(const Md3& model, const Md3::Surface& surface) {
    return surface.materials.count > 0 ? model.materials[surface.materials.first] : "";
}

/// The unit vector of two packed angles, as models and the light grid store it.
Vec3 direction_of(std::uint8_t polar, std::uint8_t azimuth);

Pose tag_pose(const Md3& model, std::size_t tag, const FrameBlend& frames);
/// As the engine draws them: if either frame does not exist, both are 0.
FrameBlend existing_frames(const Md3& model, const FrameBlend& frames);

}  // namespace urtext::quake3
