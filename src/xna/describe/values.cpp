#include <algorithm>
#include <set>

#include "urtext/xna/media.hpp"
#include "xna/describe/describe.hpp"
#include "xna/describe/effect_values.hpp"

namespace urtext::xna {
namespace {

class Describer {
public:
    Value describe(const Object& object) {
        Value value = object.is_null() ? Value() : Value("(unknown type)");
        describe_if_plain<bool, char32_t, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
                          std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double, TimeSpan,
                          DateTime, Vec2, Vec3, Vec4, Matrix, Rgba, std::array<float, 6>,
                          std::array<std::int32_t, 2>, std::array<std::int32_t, 4>>(object, value);
        describe_if<std::string, ObjectList, Dictionary, Structure, Curve, ExternalReference, SharedLink,
                    Texture, SpriteFont, SoundEffect, Song, Video, VertexDeclaration, VertexBuffer,
                    IndexBuffer, Model, Material, Effect>(object, value);
        if (object.get<Texture>() || object.get<SoundEffect>() || object.get<Effect>()) {
            Record record = std::get<Record>(value.variant());
            record.push_back({"media", media.size()});
            media.push_back(object);
            return record;
        }
        return value;
    }

    ObjectList media;

private:
    template <class... Types>
    void describe_if(const Object& object, Value& value) {
        ((object.get<Types>() ? void(value = of(*object.get<Types>())) : void()), ...);
    }

    template <class... Types>
    void describe_if_plain(const Object& object, Value& value) {
        describe_if<Types..., std::vector<Types>...>(object, value);
    }

    template <class T>
    Value of(const T& value) {
        if constexpr (std::ranges::range<T>) {
            return list_of(value, [&](const auto& item) { return this->of(item); });
        } else {
            return value;
        }
    }

    Value of(const Object& object) { return describe(object); }
    static Value of(const std::string& text) { return text; }
    static Value of(const std::optional<std::string>& text) { return text ? Value(*text) : Value(); }
    // Beyond 63 bits it is text.
    static Value of(std::uint64_t number) {
        return number > INT64_MAX ? Value(std::to_string(number)) : Value(number);
    }
    static Value of(TimeSpan time) { return time.ticks; }
    static Value of(DateTime time) {
        return Record{{"ticks", time.bits << 2 >> 2}, {"kind", time.bits >> 62}};
    }
    static Value of(SharedLink link) {
        return link.index < 0 ? Value() : Value(Record{{"shared", link.index}});
    }
    static Value of(const ExternalReference& reference) { return Record{{"asset", reference.name}}; }
    static Value of(const Material& material) { return to_record(material); }
    static Value of(const Effect& effect) { return to_record(effect); }

    // An object if its keys allow that, and otherwise pairs.
    Value of(const Dictionary& dictionary) {
        std::set<std::string_view> keys;
        const auto is_new_name = [&](const auto& entry) {
            return entry.first.template get<std::string>() &&
                   keys.insert(*entry.first.template get<std::string>()).second;
        };
        if (!std::ranges::all_of(dictionary.entries, is_new_name))
            return list_of(dictionary.entries, [&](const auto& entry) {
                return List{describe(entry.first), describe(entry.second)};
            });
        Record record;
        for (const auto& [key, value] : dictionary.entries)
            record.push_back({*key.get<std::string>(), describe(value)});
        return record;
    }

    Value of(const Structure& structure) {
        Record record{{"$type", structure.type_name()}};
        for (std::size_t i = 0; i < structure.members().size(); ++i)
            record.push_back({structure.members()[i], describe(structure.at(i))});
        return record;
    }

    static Value of(const Curve& curve) {
        const auto key = [](const Curve::Key& one) {
            return Record{{"position", one.position},
                          {"value", one.value},
                          {"tangent_in", one.tangent_in},
                          {"tangent_out", one.tangent_out},
                          {"continuity", one.continuity}};
        };
        return Record{
            {"pre_loop", curve.pre_loop}, {"post_loop", curve.post_loop}, {"keys", list_of(curve.keys, key)}};
    }

    static Value of(const Texture& texture) {
        constexpr std::array types{"Texture2D", "TextureCube", "Texture3D"};
        return Record{{"type", types.at(static_cast<std::size_t>(texture.kind))},
                      {"format", name_of(texture.format)},
                      {"width", texture.width},
                      {"height", texture.height},
                      {"depth", texture.depth},
                      {"levels", texture.level_count}};
    }

    Value of(const SpriteFont& font) {
        const auto glyph = [](const SpriteFont::Glyph& one) {
            return Record{{"character", one.character},
                          {"bounds", to_list(one.bounds)},
                          {"cropping", to_list(one.cropping)},
                          {"kerning", to_list(one.kerning)}};
        };
        return Record{
            {"texture", describe(Object(font.texture))},
            {"line_spacing", font.line_spacing},
            {"spacing", font.spacing},
            {"default_character", font.default_character ? Value(*font.default_character) : Value()},
            {"glyphs", list_of(font.glyphs, glyph)}};
    }

    static Value of(const SoundEffect& effect) {
        const Sound& sound = effect.sound;
        return Record{{"encoding", static_cast<int>(sound.encoding)},
                      {"channels", sound.channels},
                      {"rate", sound.rate},
                      {"bits", sound.bits},
                      {"loop_start", sound.loop_start},
                      {"loop_length", sound.loop_length},
                      {"milliseconds", effect.milliseconds}};
    }

    static Value of(const Song& song) {
        return Record{{"file", song.file}, {"milliseconds", song.milliseconds}};
    }

    static Value of(const Video& video) {
        return Record{{"file", video.file},
                      {"milliseconds", video.milliseconds},
                      {"width", video.width},
                      {"height", video.height},
                      {"frames_per_second", video.frames_per_second},
                      {"soundtrack", video.soundtrack}};
    }

    static Record element_record(const VertexElement& element) {
        return {{"offset", element.offset},
                {"format", name_of(element.format)},
                {"usage", name_of(element.usage)},
                {"usage_index", element.usage_index}};
    }

    static Value of(const VertexDeclaration& declaration) {
        return Record{{"stride", declaration.stride},
                      {"elements", list_of(declaration.elements, element_record)}};
    }

    Value of(const VertexBuffer& buffer) {
        const auto with_values = [&](const VertexElement& element) {
            Record record = element_record(element);
            record.push_back({"values", of(attribute_of(buffer, element.usage, element.usage_index))});
            return record;
        };
        return Record{{"vertices", buffer.count},
                      {"stride", buffer.declaration.stride},
                      {"elements", list_of(buffer.declaration.elements, with_values)}};
    }

    static Value of(const IndexBuffer& buffer) {
        return Record{{"indices", list_of(std::views::iota(std::size_t{0}, buffer.size()),
                                          [&](std::size_t i) { return buffer[i]; })}};
    }

    Value of(const MeshPart& part) {
        return Record{{"vertex_offset", part.vertex_offset}, {"vertex_count", part.vertex_count},
                      {"start_index", part.start_index},     {"triangle_count", part.triangle_count},
                      {"tag", describe(part.tag)},           {"vertices", of(part.links[0])},
                      {"indices", of(part.links[1])},        {"material", of(part.links[2])}};
    }

    Value of(const Mesh& mesh) {
        return Record{{"name", of(mesh.name)},
                      {"bone", mesh.bone},
                      {"sphere", of(mesh.sphere)},
                      {"tag", describe(mesh.tag)},
                      {"parts", of(mesh.parts)}};
    }

    Value of(const Bone& bone) {
        return Record{{"name", of(bone.name)}, {"parent", bone.parent}, {"transform", of(bone.transform)}};
    }

    Value of(const Model& model) {
        return Record{{"bones", of(model.bones)},
                      {"root", model.root},
                      {"meshes", of(model.meshes)},
                      {"tag", describe(model.tag)}};
    }
};

}  // namespace

Description describe_asset(const Asset& asset) {
    Describer describer;
    Record fields;
    fields.push_back({"root", describer.describe(asset.root)});
    if (!asset.shared.empty())
        fields.push_back({"shared", list_of(asset.shared, [&](const Object& object) {
                              return describer.describe(object);
                          })});
    return {std::move(fields), std::move(describer.media)};
}

}  // namespace urtext::xna
