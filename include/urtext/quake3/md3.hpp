// Quake 3's models, and the texts that go with them. Lengths are in game units, with x forward, y left and z
// up. Parsing is a pure function, whose result owns all that it holds. Names are bytes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::quake3 {

/// Where a model or a tag is. The axes need not be perpendicular, and their lengths scale a model.
struct Pose {
    Vec3 origin{};
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Forward, left and up.
};

/// A moment between two frames.
struct FrameBlend {
    std::int32_t from = 0, to = 0;
    float fraction = 0;
};

struct Md3 {
    struct Frame {
        Bounds bounds;  ///< As stored, which may be far from the vertices.
        Vec3 center{};
        float radius = 0;
    };

    struct Vertex {
        std::array<std::int16_t, 3> sixty_fourths{};
        std::uint8_t polar = 0, azimuth = 0;
    };

    struct Surface {
        Range st;                       ///< One for each of its vertices.
        std::int32_t first_vertex = 0;  ///< Those of its first frame, which the other frames follow.
        Range indices;                  ///< They count from its first vertex, and run clockwise.
        Range materials;                ///< The game uses the first. There may be none.
    };

    /// Unchecked.
    std::span<const Vertex> vertices_of(const Surface& surface, std::int32_t frame) const& {
        return Range{surface.first_vertex + frame * surface.st.count, surface.st.count}.of(vertices);
    }

    Array<Frame> frames;  ///< At least one.
    Names tag_names;
    Array<Pose> tags;     ///< All of the first frame, then those of the next.
    Names surface_names;  ///< As skins match them: in lower case, and without an ending such as "_1".
    Array<Surface> surfaces;
    Names materials;
    Array<Vec2> st;
    Array<Vertex> vertices;
    Array<std::uint32_t> indices;
};

/// `name` is for messages.
[[nodiscard]] Result<Md3> parse_md3(Bytes file, std::string_view name = {});
/// Why id's engines would not load it, if they would not.
std::optional<Warning> refusal_of(const Md3& model, std::string_view name = {});

Vec3 position_of(const Md3::Vertex& vertex);
/// From the engine's table of sines, and so not quite of length 1.
Vec3 normal_of(const Md3::Vertex& vertex);

/// Its axes are normalised. A frame past the end means the last, and a missing tag is the identity.
Pose tag_pose(const Md3& model, std::string_view tag, const FrameBlend& frames);
/// In the space that `parent` lies in.
Pose attached(const Pose& child, const Pose& parent);

/// Of several for one surface, the first counts. A surface without one gets the default material, and not its
/// own.
struct SkinEntry {
    std::string surface;  ///< In lower case.
    std::string material;
};

[[nodiscard]] Result<std::vector<SkinEntry>> parse_skin(std::string_view text, std::string_view name = {});

/// A player's animation.cfg.
struct PlayerAnimations {
    struct Animation {
        std::int32_t first = 0;               ///< For the legs' own animations, in the legs' file.
        std::int32_t count = 0, looping = 0;  ///< Of frames. The last `looping` ones repeat.
        std::int32_t frame_time = 0;          ///< In milliseconds.
        bool is_backward = false;
    };

    char sex = 'm';  ///< Or 'f' or 'n'.
    std::string footsteps = "normal";
    Vec3 head_offset{};
    bool has_fixed_legs = false, has_fixed_torso = false;
    std::array<Animation, 31> animations = {};
};

[[nodiscard]] Result<PlayerAnimations> parse_player_animations(std::string_view text,
                                                               std::string_view name = {});
/// The game's name for that row, such as "LEGS_RUN". It starts with BOTH, TORSO or LEGS. Empty past the last.
std::string_view animation_name(std::size_t row);
/// So many milliseconds after its start. The frames may lie outside a model's.
FrameBlend frames_at(const PlayerAnimations::Animation& animation, double milliseconds);

}  // namespace urtext::quake3
