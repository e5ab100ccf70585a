#include "scene/gltf_parts.hpp"

namespace urtext::scene {
namespace {

// Of a rotation's two quaternions, the one nearer to the previous keyframe. Some programs interpolate the
// components without checking the sign.
Vec4 nearer(Vec4 rotation, const std::vector<Vec4>& earlier) {
    float cosine = 0;
    for (std::size_t i = 0; i < 4 && !earlier.empty(); ++i) cosine += rotation[i] * earlier.back()[i];
    for (float& number : rotation) number = cosine < 0 ? -number : number;
    return rotation;
}

class Channels {
public:
    explicit Channels(GltfFile& file) : file_(file) {}

    // A constant channel gets one keyframe, which still overrides the node's own value.
    template <class Part>
    void add_poses(const Animation::Track& track, const char* path, Part Transform::* part) {
        std::vector<Part> values;
        for (const Transform& pose : track.poses) {
            Part value = finite(pose.*part);
            if constexpr (std::is_same_v<Part, Vec4>) value = nearer(unit(value), values);
            values.push_back(value);
        }
        const bool is_still = std::ranges::count(values, values[0]) == std::ssize(values);
        values.resize(is_still ? 1 : values.size());
        for (const std::int32_t node : track.other_nodes) add_channel(node, path);
        add(track.node, path, is_still ? std::vector{track.seconds[0]} : track.seconds, std::move(values));
    }

    template <class Value>
    void add(std::int32_t node, const char* path, const std::vector<float>& seconds,
             std::vector<Value> values) {
        add_channel(node, path);
        const std::size_t input = add_times(seconds);
        samplers.emplace_back(Record{
            {"input", input}, {"output", file_.add_accessor(std::move(values), GltfFile::Use::other)}});
    }

    List samplers, channels;

private:
    std::size_t add_times(const std::vector<float>& seconds) {
        return file_.add_accessor(seconds, GltfFile::Use::other,
                                  {{"min", List{seconds.front()}}, {"max", List{seconds.back()}}});
    }

    /// For the next sampler.
    void add_channel(std::int32_t node, const char* path) {
        channels.emplace_back(
            Record{{"sampler", samplers.size()}, {"target", Record{{"node", node}, {"path", path}}}});
    }

    GltfFile& file_;
};

}  // namespace

void write_animation(GltfFile& file, const Scene& scene, const Animation& animation) {
    Channels made(file);
    for (const Animation::Track& track : animation.tracks) {
        const Node& node = scene.nodes[track.node];
        if (!track.weights.empty() && has_triangles(scene.meshes[node.mesh]))
            made.add(track.node, "weights", track.seconds,
                     each(track.weights, [](float weight) { return finite(weight); }));
        if (track.poses.empty()) continue;
        made.add_poses(track, "translation", &Transform::translation);
        made.add_poses(track, "rotation", &Transform::rotation);
        if (std::ranges::count(track.poses, node.transform.scale, &Transform::scale) <
            std::ssize(track.poses))
            made.add_poses(track, "scale", &Transform::scale);
    }
    if (made.channels.empty()) return;
    Record written{Field{"name", animation.name}, Field{"samplers", std::move(made.samplers)},
                   Field{"channels", std::move(made.channels)}};
    List commands;
    for (const auto& [frame, seconds, text] : animation.commands)
        commands.emplace_back(
            Record{Field{"frame", frame}, Field{"seconds", finite(seconds)}, Field{"command", text}});
    if (!commands.empty())
        written.push_back({"extras", Record{Field{"frame_commands", std::move(commands)}}});
    file.add("animations", written);
}

}  // namespace urtext::scene
