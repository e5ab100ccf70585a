#include "core/failure.hpp"
#include "xna/content/schema.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view skinning_schema = R"(
class SkinnedModel.SkinningData {
    Dictionary<string, AnimationClip> AnimationClips
    List<Matrix> BindPose, InverseBindPose
    List<int> SkeletonHierarchy
}
class SkinnedModel.AnimationClip { TimeSpan Duration; List<Keyframe> Keyframes }
class SkinnedModel.Keyframe { int Bone; TimeSpan Time; Matrix Transform }
)";

std::shared_ptr<const GameTypes::Known> assumed_types() {
    auto known = std::make_shared<GameTypes::Known>();
    read_schema(skinning_schema, *known);
    for (auto& [name, type] : known->types) type.is_assumed = true;
    return known;
}

}  // namespace

GameTypes::GameTypes() {
    static const std::shared_ptr<const Known> assumed = assumed_types();
    known_ = assumed;
}

Result<void> GameTypes::add_schema(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        Known known = *known_;
        read_schema(text, known);
        known_ = std::make_shared<const Known>(std::move(known));
    });
}

void GameTypes::add_reader(std::string_view reader, TypeReader read, std::string_view value_type) {
    Known known = *known_;
    const std::string type(value_type.empty() ? reader : value_type);
    known.readers[std::string(reader)] = type;
    known.types[type] = {.is_value = !value_type.empty(), .read = std::move(read)};
    known_ = std::make_shared<const Known>(std::move(known));
}

}  // namespace urtext::xna
