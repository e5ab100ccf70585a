#include "xna/scene/skinning.hpp"

#include <algorithm>
#include <cmath>

#include "core/failure.hpp"

namespace urtext::xna {
namespace {

constexpr double ticks_per_second = 1e7;

template <class T>
T member_of(const Object& object, std::string_view name) {
    const auto* const structure = object.get<Structure>();
    const Object member = structure ? (*structure)[name] : Object();
    if (!member.get<T>()) malformed({}, "it lacks {}", name);
    return *member.get<T>();
}

bool has_member(const Object& object, std::string_view name) {
    const auto* const structure = object.get<Structure>();
    return structure != nullptr && !(*structure)[name].is_null();
}

/// Aether leaves out the last column.
Matrix transform_of(const Object& frame) {
    if (has_member(frame, "Transform")) return member_of<Matrix>(frame, "Transform");
    Matrix matrix{};
    for (std::size_t row = 0; const char* name : {"Right", "Up", "Backward", "Translation"})
        std::ranges::copy(member_of<Vec3>(frame, name), &matrix[4 * row++]);
    matrix[15] = 1;
    return matrix;
}

Skinning::Clip clip_of(const Object& name, const Object& source, std::size_t joints) {
    Skinning::Clip clip{
        name.get<std::string>() ? *name.get<std::string>() : "",
        static_cast<double>(member_of<TimeSpan>(source, "Duration").ticks) / ticks_per_second};
    clip.keys.resize(joints);
    for (const Object& frame : member_of<ObjectList>(source, "Keyframes")) {
        const auto joint = member_of<std::int32_t>(frame, "Bone");
        if (joint < 0 || std::cmp_greater_equal(joint, joints))
            malformed({}, "a key moves bone {} of {}", joint, joints);
        const auto ticks = std::max<std::int64_t>(member_of<TimeSpan>(frame, "Time").ticks, 0);
        const auto seconds = static_cast<float>(static_cast<double>(ticks) / ticks_per_second);
        std::vector<Skinning::Key>& keys = clip.keys[joint];
        if (keys.empty() || seconds > keys.back().seconds) keys.push_back({seconds});
        keys.back().transform = transform_of(frame);
    }
    return clip;
}

Skinning read_skinning(const Object& tag) {
    Skinning skinning{member_of<std::vector<std::int32_t>>(tag, "SkeletonHierarchy")};
    skinning.bind_pose = member_of<std::vector<Matrix>>(tag, "BindPose");
    skinning.inverse_binds = member_of<std::vector<Matrix>>(tag, "InverseBindPose");
    const std::size_t joints = skinning.parents.size();
    constexpr std::size_t most_joints = 256;  // A vertex names them by bytes.
    if (joints == 0 || joints > most_joints || skinning.bind_pose.size() != joints ||
        skinning.inverse_binds.size() != joints)
        malformed({}, "it has {} bones, and poses for {} and {}", joints, skinning.bind_pose.size(),
                  skinning.inverse_binds.size());
    for (std::int32_t joint = 0; joint < std::ssize(skinning.parents); ++joint) {
        if (skinning.parents[joint] < -1 || skinning.parents[joint] >= joint)
            malformed({}, "bone {} has the parent {}", joint, skinning.parents[joint]);
    }
    for (const Object& name :
         has_member(tag, "BoneNames") ? member_of<ObjectList>(tag, "BoneNames") : ObjectList())
        skinning.names.push_back(name.get<std::string>() != nullptr ? *name.get<std::string>() : "");
    for (const auto& [name, clip] :
         member_of<Dictionary>(tag, has_member(tag, "Clips") ? "Clips" : "AnimationClips").entries)
        skinning.clips.push_back(clip_of(name, clip, joints));
    return skinning;
}

}  // namespace

std::optional<Skinning> skinning_of(const Model& model, Warnings& warnings) {
    const auto* const tag = model.tag.get<Structure>();
    if (tag == nullptr || !(tag->type_name().ends_with("SkinningData") ||
                            tag->type_name().ends_with("Aether.Animation.Animations")))
        return std::nullopt;
    Result<Skinning> skinning = guarded({}, [&] { return read_skinning(model.tag); });
    if (skinning) return std::move(*skinning);
    warnings.push_back({Place{}, "the model's skeleton is left out: " + as_warning(skinning.error()).message,
                        Code::flawed_file});
    return std::nullopt;
}

std::vector<Matrix> skin_transforms(const Skinning& skinning, const Skinning::Clip& clip, double seconds) {
    const auto now = static_cast<float>(clip.seconds > 0 ? std::fmod(seconds, clip.seconds) : 0);
    std::vector<Matrix> absolute;
    std::vector<Matrix> transforms;
    for (std::size_t joint = 0; joint < skinning.parents.size(); ++joint) {
        const auto next = std::ranges::upper_bound(clip.keys[joint], now, {}, &Skinning::Key::seconds);
        const Matrix& own =
            next == clip.keys[joint].begin() ? skinning.bind_pose[joint] : std::prev(next)->transform;
        const std::int32_t parent = skinning.parents[joint];
        absolute.push_back(parent < 0 ? own : multiplied(own, absolute[parent]));
        transforms.push_back(multiplied(skinning.inverse_binds[joint], absolute.back()));
    }
    return transforms;
}

}  // namespace urtext::xna
