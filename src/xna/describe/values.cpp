#include <algorithm>
#include <ranges>
#include <set>

#include "urtext/xna/media.hpp"
#include "xna/describe/describe.hpp"
#include "xna/describe/effect_values.hpp"

namespace urtext::xna {
namespace {

using Shape = ValueSink::Shape;

template <class... Members>
struct Types {
    using Lists = Types<std::vector<Members>...>;

    /// Calls `use` with the object's value, if that is of one of these types.
    static bool visit(const Object& object, const auto& use) {
        return ((object.get<Members>() != nullptr && (use(*object.get<Members>()), true)) || ...);
    }
};

using PlainScalars = Types<std::int32_t, float, bool, char32_t, std::int8_t, std::uint8_t, std::int16_t,
                           std::uint16_t, std::uint32_t, std::int64_t, std::uint64_t, double, TimeSpan>;
using PlainCompounds = Types<Vec2, Vec3, Vec4, Matrix, Rgba, DateTime, std::array<float, 6>,
                             std::array<std::int32_t, 2>, std::array<std::int32_t, 4>>;
using OtherCompounds =
    Types<Structure, ObjectList, Dictionary, MultiArray, Curve, ExternalReference, SpriteFont, Song, Video,
          VertexDeclaration, VertexBuffer, IndexBuffer, Model, Material>;
using Media = Types<Texture, SoundEffect, Effect, MonoGameEffect, EmbeddedFile>;

bool visit_compound(const Object& object, const auto& use) {
    return OtherCompounds::visit(object, use) || PlainCompounds::visit(object, use) ||
           PlainScalars::Lists::visit(object, use) || PlainCompounds::Lists::visit(object, use);
}

bool is_described_as_scalar(const Object& object) {
    if (object.is_null() || object.get<std::string>() != nullptr) return true;
    if (const auto* const link = object.get<SharedLink>()) return link->index < 0;
    const auto ignore = [](const auto& /*value*/) {};
    return !visit_compound(object, ignore) && !Media::visit(object, ignore);
}

Value link_value(SharedLink link) {
    return link.index < 0 ? Value() : Value(Record{{"shared", link.index}});
}

Value name_value(const std::optional<std::string>& name) {
    return name ? Value(*name) : Value();
}

Record element_record(const VertexElement& element) {
    return {{"offset", element.offset},
            {"format", name_of(element.format)},
            {"usage", name_of(element.usage)},
            {"usage_index", element.usage_index}};
}

Record properties_of(const Texture& texture) {
    constexpr std::array types{"Texture2D", "TextureCube", "Texture3D"};
    return {{"type", types.at(static_cast<std::size_t>(texture.kind))},
            {"format", name_of(texture.format)},
            {"width", texture.width},
            {"height", texture.height},
            {"depth", texture.depth},
            {"levels", texture.level_count}};
}

Record properties_of(const SoundEffect& effect) {
    const Sound& sound = effect.sound;
    return {{"encoding", static_cast<int>(sound.encoding)},
            {"channels", sound.channels},
            {"rate", sound.rate},
            {"bits", sound.bits},
            {"loop_start", sound.loop_start},
            {"loop_length", sound.loop_length},
            {"milliseconds", effect.milliseconds}};
}

Record properties_of(const Effect& effect) {
    return to_record(effect);
}

Record properties_of(const MonoGameEffect& effect) {
    return to_record(effect);
}

Record properties_of(const EmbeddedFile& file) {
    return {{"extension", file.extension}, {"bytes", file.content.size()}};
}

/// What may be long goes to the sink item by item, and what is short as one Record.
class Describer {
public:
    explicit Describer(ValueSink& sink) : sink_(sink) {}

    ObjectList describe(const Asset& asset) {
        sink_.open(Shape::record);
        put_field("root", asset.root);
        if (!asset.shared.empty()) {
            sink_.name("shared");
            put(asset.shared);
        }
        sink_.close();
        return std::move(media_);
    }

private:
    void put(const Object& object) {
        if (object.is_null()) return sink_.add({});
        if (const auto* const text = object.get<std::string>()) return sink_.add(*text);
        if (const auto* const link = object.get<SharedLink>()) return sink_.add(link_value(*link));
        const auto put_value = [this](const auto& value) { this->put(value); };
        const auto put_medium = [&](const auto& medium) {
            Record record = properties_of(medium);
            record.push_back({"media", media_.size()});
            media_.push_back(object);
            sink_.add_record(record);
        };
        if (!PlainScalars::visit(object, put_value) && !visit_compound(object, put_value) &&
            !Media::visit(object, put_medium))
            sink_.add("(unknown type)");
    }

    void put_field(std::string_view name, const auto& value) {
        sink_.name(name);
        put(value);
    }

    void put_each(const auto& items, Shape shape) {
        sink_.open(shape);
        for (const auto& item : items) put(item);
        sink_.close();
    }

    template <std::ranges::range Items>
    void put(const Items& items) {
        using Item = std::ranges::range_value_t<Items>;
        put_each(items, std::is_arithmetic_v<Item> || std::is_same_v<Item, TimeSpan> ? Shape::flat_list
                                                                                     : Shape::list);
    }

    void put(const ObjectList& list) {
        put_each(list, std::ranges::all_of(list, is_described_as_scalar) ? Shape::flat_list : Shape::list);
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void put(Number number) {
        sink_.add(number);
    }

    // A number above INT64_MAX is written as text.
    void put(std::uint64_t number) {
        sink_.add(number > INT64_MAX ? Value(std::to_string(number)) : Value(number));
    }
    void put(TimeSpan time) { sink_.add(time.ticks); }
    void put(DateTime time) { sink_.add_record({{"ticks", time.bits << 2 >> 2}, {"kind", time.bits >> 62}}); }
    void put(const ExternalReference& reference) { sink_.add_record({{"asset", reference.name}}); }
    void put(const Material& material) { sink_.add_record(to_record(material)); }

    // A record if the keys are distinct strings, and otherwise a list of pairs.
    void put(const Dictionary& dictionary) {
        std::set<std::string_view> keys;
        const bool has_names = std::ranges::all_of(dictionary.entries, [&](const auto& entry) {
            const auto* const key = entry.first.template get<std::string>();
            return key != nullptr && keys.insert(*key).second;
        });
        keys.clear();
        sink_.open(has_names ? Shape::record : Shape::list);
        for (const auto& [key, value] : dictionary.entries)
            has_names ? put_field(*key.get<std::string>(), value) : put(ObjectList{key, value});
        sink_.close();
    }

    void put(const MultiArray& array) {
        open_record({{"lengths", to_list(array.lengths)}});
        put_field("elements", array.elements);
        sink_.close();
    }

    void put(const Structure& structure) {
        open_record({{"$type", structure.type_name()}});
        for (std::size_t i = 0; i < structure.members().size(); ++i)
            put_field(structure.members()[i], structure.at(i));
        sink_.close();
    }

    void put(const Curve::Key& key) {
        sink_.add_record({{"position", key.position},
                          {"value", key.value},
                          {"tangent_in", key.tangent_in},
                          {"tangent_out", key.tangent_out},
                          {"continuity", key.continuity}});
    }

    void put(const Curve& curve) {
        open_record({{"pre_loop", curve.pre_loop}, {"post_loop", curve.post_loop}});
        put_field("keys", curve.keys);
        sink_.close();
    }

    void put(const SpriteFont::Glyph& glyph) {
        sink_.add_record({{"character", glyph.character},
                          {"bounds", to_list(glyph.bounds)},
                          {"cropping", to_list(glyph.cropping)},
                          {"kerning", to_list(glyph.kerning)}});
    }

    void put(const SpriteFont& font) {
        sink_.open(Shape::record);
        put_field("texture", Object(font.texture));
        sink_.add_fields(
            {{"line_spacing", font.line_spacing},
             {"spacing", font.spacing},
             {"default_character", font.default_character ? Value(*font.default_character) : Value()}});
        put_field("glyphs", font.glyphs);
        sink_.close();
    }

    void put(const Song& song) {
        sink_.add_record({{"file", song.file}, {"milliseconds", song.milliseconds}});
    }

    void put(const Video& video) {
        sink_.add_record({{"file", video.file},
                          {"milliseconds", video.milliseconds},
                          {"width", video.width},
                          {"height", video.height},
                          {"frames_per_second", video.frames_per_second},
                          {"soundtrack", video.soundtrack}});
    }

    void put(const VertexDeclaration& declaration) {
        sink_.add_record(
            {{"stride", declaration.stride}, {"elements", list_of(declaration.elements, element_record)}});
    }

    void put(const VertexBuffer& buffer) {
        open_record({{"vertices", buffer.count}, {"stride", buffer.declaration.stride}});
        sink_.name("elements");
        sink_.open(Shape::list);
        for (const VertexElement& element : buffer.declaration.elements) {
            open_record(element_record(element));
            put_field("values", attribute_of(buffer, element.usage, element.usage_index));
            sink_.close();
        }
        sink_.close();
        sink_.close();
    }

    void put(const IndexBuffer& buffer) {
        sink_.open(Shape::record);
        sink_.name("indices");
        sink_.open(Shape::flat_list);
        for (std::size_t i = 0; i < buffer.size(); ++i) put(buffer[i]);
        sink_.close();
        sink_.close();
    }

    void put(const MeshPart& part) {
        open_record({{"vertex_offset", part.vertex_offset},
                     {"vertex_count", part.vertex_count},
                     {"start_index", part.start_index},
                     {"triangle_count", part.triangle_count}});
        put_field("tag", part.tag);
        sink_.add_fields({{"vertices", link_value(part.links[0])},
                          {"indices", link_value(part.links[1])},
                          {"material", link_value(part.links[2])}});
        sink_.close();
    }

    void put(const Mesh& mesh) {
        open_record({{"name", name_value(mesh.name)}, {"bone", mesh.bone}, {"sphere", to_list(mesh.sphere)}});
        put_field("tag", mesh.tag);
        put_field("parts", mesh.parts);
        sink_.close();
    }

    void put(const Bone& bone) {
        sink_.add_record({{"name", name_value(bone.name)},
                          {"parent", bone.parent},
                          {"transform", to_list(bone.transform)}});
    }

    void put(const Model& model) {
        sink_.open(Shape::record);
        put_field("bones", model.bones);
        put_field("root", model.root);
        put_field("meshes", model.meshes);
        put_field("tag", model.tag);
        sink_.close();
    }

    void open_record(const Record& first_fields) {
        sink_.open(Shape::record);
        sink_.add_fields(first_fields);
    }

    ValueSink& sink_;
    ObjectList media_;
};

}  // namespace

ObjectList describe_asset(const Asset& asset, ValueSink& sink) {
    return Describer(sink).describe(asset);
}

}  // namespace urtext::xna
