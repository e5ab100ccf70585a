// The form in which every engine's content is exported, modelled on glTF. Lengths are metres, y is
// up, triangles run counter-clockwise from the front, and v runs down an image. It is all plain data. Copies
// share only the pixels, and any number of threads may encode one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "urtext/core/geometry.hpp"
#include "urtext/core/keys.hpp"
#include "urtext/core/progress.hpp"
#include "urtext/image/image.hpp"

namespace urtext::scene {

/// An index that refers to nothing.
constexpr std::int32_t none = -1;

/// Column by column: the translation is in elements 12 to 14.
using Matrix = std::array<float, 16>;

struct Picture {
    std::string name;
    Image image = {};
    /// A JPEG file. If it is not empty, it replaces `image`, and is embedded as it is where glTF allows that.
    Blob jpeg = {};
    bool is_premultiplied = false;  ///< The image is then written with its colours divided by alpha.
};

enum class AlphaMode { opaque, mask, blend };

enum class Shading {
    lit,     ///< By the lights around it.
    prelit,  ///< It shows its colour times its vertices' colours and its lightmap, plus its emission.
    unlit,   ///< It shows its colour times its vertices' colours: KHR_materials_unlit.
    /// It shows what lies infinitely far behind it. Its colour's picture is a panorama with +x in the middle,
    /// +z to the right of that, and +y along the top.
    sky,
};

/// How a game combines a surface with what lies behind it. glTF has only the first, so the picture of
/// another has an alpha that approximates it.
enum class Mixing { normal, added, multiplied };

struct Material {
    std::string name;
    Vec4 color{1, 1, 1, 1};  ///< Linear, from 0 to 1.
    Vec3 emission{};
    std::int32_t color_picture = none;
    std::int32_t emission_picture = none;
    std::int32_t lightmap = none;  ///< On the second coordinates, as glTF's occlusion texture.
    AlphaMode alpha = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool is_two_sided = false;
    bool clamps = false;
    std::int32_t normal_picture = none;  ///< Green points up the picture.
    std::int32_t specular_picture = none;
    Vec3 specular{1, 1, 1};  ///< Linear. With its picture, it scales the 4% that a surface reflects.
    float roughness = 1;
    Shading shading = Shading::lit;
    Mixing mixing = Mixing::normal;
    bool casts_shadows = true;
};

struct Influence {
    std::int32_t joint = 0;  ///< In Skin::joints.
    float weight = 0;
};

/// What a morph target adds to each vertex at a weight of 1.
struct Morph {
    std::vector<Vec3> positions = {};
    std::vector<Vec3> normals = {};  ///< Empty if the primitive has none.
};

/// Triangles of one material. Each list but `indices` and `morphs` is empty, or has an item for each
/// position.
struct Primitive {
    std::int32_t material = none;
    std::vector<Vec3> positions = {};
    std::vector<Vec3> normals = {};
    std::vector<Vec2> coordinates = {};
    std::vector<Vec2> second_coordinates = {};
    std::vector<Rgba> colors = {};  ///< In sRGB, like an image's.
    /// The weights of each vertex are scaled to a sum of 1.
    std::vector<std::vector<Influence>> influences = {};
    std::vector<std::uint32_t> indices = {};
    std::vector<Morph> morphs = {};  ///< One for each of the mesh's morph_names.
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives = {};
    std::vector<std::string> morph_names = {};
};

/// Scales, then turns, then moves.
struct Transform {
    Vec3 translation{};
    Vec4 rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
    Vec3 scale{1, 1, 1};
};

/// As KHR_lights_punctual has it. A spot or a directional light shines along its node's -z.
struct Light {
    enum class Kind { point, spot, directional };

    Kind kind = Kind::point;
    Vec3 color{1, 1, 1};  ///< Linear, from 0 to 1.
    float intensity = 1;  ///< In candela, or for a directional light in lux.
    float range = 0;      ///< 0 for no limit.
    float cone = 0.785f;  ///< Of a spot: from its middle to its edge, in radians.
    bool casts_shadows = true;
};

/// As the C API and glTF spell them.
const char* name_of(Shading shading);
const char* name_of(Mixing mixing);
const char* name_of(Light::Kind kind);

/// It looks along its node's -z.
struct Camera {
    float field_of_view = 1;  ///< Vertical, in radians.
    float near_plane = 0.1f, far_plane = 1000;
};

struct Node {
    std::string name;
    std::int32_t parent = none;  ///< It comes before its children.
    Transform transform = {};
    std::int32_t mesh = none;
    std::int32_t skin = none;
    /// An entity's keys, which Blender shows as custom properties. Of repeated keys the first counts.
    Keys keys = {};
    std::optional<Light> light = {};
    std::optional<Camera> camera = {};
};

struct Skin {
    std::vector<std::int32_t> joints;  ///< Nodes, with an ancestor in common.
    std::vector<Matrix> inverse_binds;
};

struct Animation {
    struct Track {
        std::int32_t node = 0;
        std::vector<float> seconds = {};    ///< Rising, from 0 or later.
        std::vector<Transform> poses = {};  ///< One for each time, or none if there are weights.
        /// Empty, or for each time one for each morph target of the node's mesh.
        std::vector<float> weights = {};
        std::vector<std::int32_t> other_nodes = {};  ///< Those that take the same poses.
    };

    /// What the game does when it reaches a frame.
    struct Command {
        std::int32_t frame = 1;  ///< From 1.
        float seconds = 0;
        std::string text;  ///< Such as "sound_body snd_footstep".
    };

    std::string name;
    std::vector<Track> tracks = {};  ///< At most one for each node.
    std::vector<Command> commands = {};
};

struct Scene {
    std::string name;
    std::vector<Node> nodes = {};
    std::vector<Mesh> meshes = {};
    std::vector<Material> materials = {};
    std::vector<Picture> pictures = {};
    std::vector<Skin> skins = {};
    std::vector<Animation> animations = {};
    Warnings warnings = {};  ///< What the conversion left out.
};

/// A glTF 2.0 file with all in it. Images are compressed on `jobs` threads (0: all processors), and
/// `progress` counts them.
///
/// Numbers that are not finite become 0, normals and rotations get a length of 1, what has no triangles is
/// left out, and bytes of a name that are not UTF-8 are read as Latin-1. A scene that breaks a rule stated
/// above is an invalid_argument.
[[nodiscard]] Result<Blob> encode_glb(const Scene& scene, unsigned jobs = 0,
                                      const ProgressSink& progress = {});

struct LooseFile {
    std::string suffix;  ///< Such as ".bin" or ".wall.png". It has no slash.
    Blob content;
};

/// The same as a .gltf, which comes last, and the files that it names. Each is to be called `stem` and its
/// suffix.
[[nodiscard]] Result<std::vector<LooseFile>> encode_gltf(const Scene& scene, std::string_view stem,
                                                         unsigned jobs = 0,
                                                         const ProgressSink& progress = {});

/// The scene in a form that any viewer of glTF shows as the game does. What is prelit becomes unlit:
/// triangles are divided until their vertices' colours can hold the lightmap, and emission becomes a layer
/// over them. A sky's surfaces give way to a far sphere. A scene that breaks a rule is an invalid_argument.
[[nodiscard]] Result<Scene> baked(Scene scene);

}  // namespace urtext::scene
