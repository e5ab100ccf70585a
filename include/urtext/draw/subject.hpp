// A model or a level, ready to be drawn from any side.
#pragma once

#include "urtext/core/geometry.hpp"
#include "urtext/draw/context.hpp"
#include "urtext/formats/game.hpp"

namespace urtext::draw {

/// In the subject's own units and axes.
struct Camera {
    Vec3 eye{}, at{0, 0, -1}, up{0, 1, 0};
    float field_of_view = 45;  ///< Vertical, in degrees.
    float near_plane = 1, far_plane = 1000;

    /// Looks at a sphere from centre + radius * (1.25, 0.75, 1.5), where `up` is y or z, and y is then north.
    static Camera focused_on(const Vec3& centre, float radius, const Vec3& up = {0, 1, 0});
};

struct SubjectOptions {
    // For XNA's compiled effects.
    std::string technique = {};  ///< An effect that lacks it keeps its first.
    /// As the Racing Game does: a mesh's last digit is the technique of its first part, and so on backward.
    bool technique_from_mesh_name = false;
    /// NAME=VALUE, as docs/xna-drawing.md describes.
    std::vector<std::string> parameters = {};
    Vec3 rotation{};  ///< Of an XNA model, in degrees about x, then y, then z.
    bool exact_filtering = false;
};

struct Drawn {
    std::size_t parts = 0;
    std::size_t triangles = 0;
    std::vector<std::string> techniques;  ///< Of an XNA model: one for each part.
};

class Subject {
public:
    /// What is missing gets a stand-in, and a warning.
    [[nodiscard]] static Result<std::unique_ptr<Subject>> load(const Context& context, const Game& game,
                                                               std::string_view target,
                                                               const SubjectOptions& options = {});

    virtual ~Subject() = default;

    /// A model is framed, and a level seen from a spawn point.
    virtual Camera default_camera() const = 0;
    /// Over what the target holds. `seconds` moves what is animated.
    [[nodiscard]] virtual Result<Drawn> draw(const RenderTarget& target, const Camera& camera,
                                             double seconds) = 0;

    const Warnings& warnings() const { return warnings_; }

protected:
    Warnings warnings_;
};

}  // namespace urtext::draw
