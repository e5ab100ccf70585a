// A model, a level, a demo or an XNA effect, ready to be drawn from any side. A Subject keeps alive the
// content that it shows, belongs to its context's thread, and must not outlive that context. A target that
// cannot be read or shown is an error.
#pragma once

#include "urtext/core/geometry.hpp"
#include "urtext/draw/context.hpp"
#include "urtext/formats/level.hpp"

namespace urtext::draw {

/// In the subject's own units and axes.
struct Camera {
    Vec3 eye{}, at{0, 0, -1}, up{0, 1, 0};
    float field_of_view = 45;  ///< Vertical, in degrees.
    float near_plane = 1, far_plane = 1000;

    /// Looks at a sphere from centre + radius * (1.25, 0.75, 1.5), where `up` is y or z, and y is then north.
    static Camera focused_on(const Vec3& center, float radius, const Vec3& up = {0, 1, 0});
};

enum class EffectShape {
    fitting,  ///< A sphere if the first pass's vertex shader reads normals, and otherwise a quad.
    quad,     ///< It fills the target, whatever the camera.
    sphere,
};

/// For an XNA effect that is drawn alone.
struct EffectOptions {
    EffectShape shape = EffectShape::fitting;
    /// Each pass but the last draws a picture of its own, which the next one samples.
    bool is_post = false;
    /// The texture or sampler that takes that picture. docs/xna-drawing.md has the rule for when it is empty.
    std::string feed = {};
    std::size_t passes = 0;  ///< Stops after so many. 0: all.
};

struct SubjectOptions {
    std::vector<std::string> animations = {};  ///< As in SceneOptions.
    unsigned jobs = 0;                         ///< Threads that load a level. 0: one for each processor.

    // For XNA's compiled effects.
    std::string technique = {};  ///< A model's effect that lacks it keeps its first.
    /// As the Racing Game does: a mesh's last digit is the technique of its first part, and so on backward.
    bool technique_from_mesh_name = false;
    /// NAME=VALUE, as docs/xna-drawing.md describes.
    std::vector<std::string> parameters = {};
    Vec3 rotation{};              ///< Of an XNA model, in degrees about x, then y, then z.
    bool exact_filtering = true;  ///< As in XnaDeviceOptions.
    EffectOptions effect = {};
};

struct Frame {
    Camera camera;
    double seconds = 0;            ///< The time, for animations, moving materials and demos.
    std::string animation = {};    ///< One of Subject::animations(). Without, a model is at rest.
    bool shows_collision = false;  ///< In place of what is drawn. It is an error where there is none.
};

struct Drawn {
    std::size_t parts = 0;
    std::size_t triangles = 0;
    std::vector<std::string> techniques;  ///< Of an XNA model: one for each part.
};

/// Only the library derives from it.
class Subject {
public:
    /// What is missing gets a stand-in, and a warning. A level is loaded without the cache.
    [[nodiscard]] static Result<std::unique_ptr<Subject>> load(const Context& context, const Target& target,
                                                               const SubjectOptions& options = {});
    /// One of Quake 3 or id Tech 4, which must have been loaded for drawing. A Context must exist on this
    /// thread.
    [[nodiscard]] static Result<std::unique_ptr<Subject>> of_level(const AnyLevel& level,
                                                                   std::string_view entity_filter = {});

    virtual ~Subject() = default;

    /// A model is framed, and a level seen from a spawn point.
    virtual Camera default_camera() const = 0;
    /// For a demo, the view of its player at that time, which may load another map. Otherwise the default
    /// camera.
    [[nodiscard]] virtual Result<Camera> camera_at(double /*seconds*/) { return default_camera(); }
    /// Over what the target holds.
    [[nodiscard]] virtual Result<Drawn> draw(const RenderTarget& target, const Frame& frame) = 0;

    const std::vector<std::string>& animations() const { return animations_; }
    /// Only a demo has one, in seconds. After it, its last moment stays.
    std::optional<double> duration() const { return duration_; }
    const Warnings& warnings() const { return warnings_; }

protected:
    std::vector<std::string> animations_;
    Warnings warnings_;
    std::optional<double> duration_;
};

}  // namespace urtext::draw
