#include "xna/content/usual_types.hpp"

#include <fmt/format.h>

namespace urtext::xna {

extern const std::string_view aether_schema;  // The text of that example, embedded by the build.

namespace {

constexpr std::string_view terraria_font = R"(
class ReLogic.Graphics.DynamicSpriteFont reader ReLogic.Graphics.DynamicSpriteFontReader {
    float Spacing; int LineSpacing; char DefaultCharacter; bare List<FontPage> Pages
}
struct ReLogic.Graphics.FontPage {
    Texture2D Texture; List<Rectangle> Glyphs, Padding; List<char> Characters; List<Vector3> Kerning
}
)";

/// Before XNA 3.1 had reflective readers the sample had its own, which store each number as an object.
std::string skinning_schema(const std::array<std::string, 3>& names, bool has_readers) {
    const auto heading = [&](std::size_t i) {
        return has_readers ? fmt::format("class {0} reader {0}Reader", names[i]) : "class " + names[i];
    };
    return fmt::format(
        "{0} {{ Dictionary<string, {3}> AnimationClips; List<Matrix> BindPose, InverseBindPose; List<int> "
        "SkeletonHierarchy }}\n"
        "{1} {{ {5}TimeSpan Duration; List<{4}> Keyframes }}\n"
        "{2} {{ {5}int Bone; {5}TimeSpan Time; {5}Matrix Transform }}\n",
        heading(0), heading(1), heading(2), names[1], names[2], has_readers ? "boxed " : "");
}

/// Its maker has since changed the first part of its names.
std::string later_aether_schema() {
    constexpr std::string_view earlier = "tainicom";
    std::string schema(aether_schema);
    for (std::size_t at = schema.find(earlier); at != std::string::npos; at = schema.find(earlier, at))
        schema.replace(at, earlier.size(), "nkast");
    return schema;
}

constexpr auto skinning_names =
    std::to_array<std::string_view>({"SkinningData", "AnimationClip", "Keyframe"});

std::shared_ptr<const KnownTypes> assumed(std::string_view schema) {
    auto known = std::make_shared<KnownTypes>();
    parse_schema(schema, *known, GameType::Origin::assumed);
    return known;
}

}  // namespace

const std::shared_ptr<const KnownTypes>& usual_types() {
    static const std::shared_ptr<const KnownTypes> types = assumed(
        skinning_schema({"SkinnedModel.SkinningData", "SkinnedModel.AnimationClip", "SkinnedModel.Keyframe"},
                        false)
            .append(terraria_font)
            .append(aether_schema)
            .append(later_aether_schema()));
    return types;
}

std::shared_ptr<const KnownTypes> renamed_skinning_types(std::span<const ListedReader> readers) {
    std::array<std::string, 3> names;
    bool has_readers = false;
    for (const ListedReader& reader : readers) {
        const bool is_own = !is_of_framework(reader.name.name);
        const std::string name = type_named_by(reader.name).name;
        const auto found = std::ranges::find(skinning_names, name.substr(name.find_last_of(".+") + 1));
        if (found == skinning_names.end() || !is_schema_word(name)) continue;
        names[found - skinning_names.begin()] = name;
        has_readers = has_readers || is_own;
    }
    if (names[0].empty()) return nullptr;
    // A model without clips need not list the other two.
    for (std::size_t i = 1; i < names.size(); ++i) {
        if (names[i].empty())
            names[i] =
                names[0].substr(0, names[0].size() - skinning_names[0].size()).append(skinning_names[i]);
    }
    return assumed(skinning_schema(names, has_readers));
}

std::string_view type_of_usual_reader(std::string_view reader) {
    if (reader == "xTile.Pipeline.TideReader") return "TideMap";
    return reader == "BmFont.XmlSourceReader" ? "BmFont" : "";
}

}  // namespace urtext::xna
