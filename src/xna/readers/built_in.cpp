#include "xna/readers/built_in.hpp"

#include "urtext/core/geometry.hpp"
#include "urtext/image/image.hpp"

namespace urtext::xna {
namespace {

template <class T>
constexpr BuiltInType plain(std::string_view name) {
    return {name,
            true,
            [](Decoder& decoder) { return Object::of(decoder.in.read<T>("value")); },
            [](Decoder& decoder, std::size_t count) {
                return Object::of(decoder.in.read_array<T>(count, "elements"));
            },
            {sizeof(T), [](const std::uint8_t* bytes) { return Object::of(load_unaligned<T>(bytes)); }}};
}

// For a value that does not lie in the file as it does in memory.
template <auto Read>
constexpr BuiltInType converted(std::string_view name) {
    return {name, true, [](Decoder& decoder) { return Object::of(std::invoke(Read, decoder)); },
            [](Decoder& decoder, std::size_t count) {
                std::vector<std::invoke_result_t<decltype(Read), Decoder&>> values;
                while (values.size() < count) values.push_back(std::invoke(Read, decoder));
                return Object::of(std::move(values));
            }};
}

char32_t read_char(Decoder& decoder) {
    return read_character(decoder.in);
}

template <TextureKind Kind>
Object read_texture_object(Decoder& decoder) {
    return Object::of(read_texture(decoder.in, decoder.container(), Kind));
}

Object read_tide_map(Decoder& decoder) {
    return Object::of(EmbeddedFile{".tbin", decoder.share(read_block(decoder.in, "size of the map").rest())});
}

Object read_bm_font(Decoder& decoder) {
    return Object::of(EmbeddedFile{".xml", decoder.share(as_bytes(read_text(decoder.in)))});
}

Object read_curve(Decoder& decoder) {
    const auto [pre_loop, post_loop] = decoder.in.read<std::array<std::int32_t, 2>>("curve's loops");
    return Object::of(
        Curve{pre_loop, post_loop,
              decoder.in.read_array<Curve::Key>(decoder.in.read<std::uint32_t>("number of keys"), "keys")});
}

constexpr std::array built_in_types{
    converted<&Decoder::read_boolean>("Boolean"),
    converted<read_char>("Char"),
    plain<std::int8_t>("SByte"),
    plain<std::uint8_t>("Byte"),
    plain<std::int16_t>("Int16"),
    plain<std::uint16_t>("UInt16"),
    plain<std::int32_t>("Int32"),
    plain<std::uint32_t>("UInt32"),
    plain<std::int64_t>("Int64"),
    plain<std::uint64_t>("UInt64"),
    plain<float>("Single"),
    plain<double>("Double"),
    plain<TimeSpan>("TimeSpan"),
    plain<DateTime>("DateTime"),
    plain<std::array<std::int32_t, 4>>("Decimal"),
    plain<Vec2>("Vector2"),
    plain<Vec3>("Vector3"),
    plain<Vec4>("Vector4"),
    plain<Vec4>("Quaternion"),
    plain<Matrix>("Matrix"),
    plain<Rgba>("Color"),
    plain<std::array<std::int32_t, 2>>("Point"),
    plain<std::array<std::int32_t, 4>>("Rectangle"),
    plain<Vec4>("Plane"),
    plain<Vec4>("BoundingSphere"),
    plain<std::array<float, 6>>("BoundingBox"),
    plain<std::array<float, 6>>("Ray"),
    BuiltInType{"BoundingFrustum", false, plain<Matrix>("").read},
    BuiltInType{"Object"},
    BuiltInType{"Texture"},
    BuiltInType{"String", false, [](Decoder& decoder) { return Object::of(decoder.read_string()); }},
    BuiltInType{"ExternalReference", false,
                [](Decoder& decoder) { return Object(decoder.read_reference()); }},
    BuiltInType{"Curve", false, read_curve},
    BuiltInType{"Texture2D", false, read_texture_object<TextureKind::flat>},
    BuiltInType{"Texture3D", false, read_texture_object<TextureKind::volume>},
    BuiltInType{"TextureCube", false, read_texture_object<TextureKind::cube>},
    BuiltInType{"SpriteFont", false, read_sprite_font},
    BuiltInType{
        "SoundEffect", false,
        [](Decoder& decoder) { return Object::of(read_sound_effect(decoder.in, decoder.container())); }},
    BuiltInType{"TideMap", false, read_tide_map},
    BuiltInType{"BmFont", false, read_bm_font},
    BuiltInType{"Song", false, read_song},
    BuiltInType{"Video", false, read_video},
    BuiltInType{"VertexDeclaration", false, read_vertex_declaration},
    BuiltInType{"VertexBuffer", false, read_vertex_buffer},
    BuiltInType{"IndexBuffer", false, read_index_buffer},
    BuiltInType{"Model", false, read_model},
    BuiltInType{"Effect", false, read_compiled_effect},
    BuiltInType{"EffectMaterial", false, read_effect_material},
    BuiltInType{"BasicEffect", false, read_basic_effect},
    BuiltInType{"SkinnedEffect", false, read_skinned_effect},
    BuiltInType{"DualTextureEffect", false, read_dual_texture_effect},
    BuiltInType{"EnvironmentMapEffect", false, read_environment_map_effect},
    BuiltInType{"AlphaTestEffect", false, read_alpha_test_effect},
};

}  // namespace

const BuiltInType* built_in_type(std::string_view name) {
    const auto found = std::ranges::find(built_in_types, name, &BuiltInType::name);
    return found == built_in_types.end() ? nullptr : &*found;
}

std::size_t argument_count(std::string_view name) {
    if (name == "Dictionary") return 2;
    constexpr auto of_one =
        std::to_array<std::string_view>({"List", "[]", "[,]", "Nullable", "bare", "boxed"});
    return static_cast<std::size_t>(std::ranges::count(of_one, name));
}

bool is_built_in(std::string_view name) {
    return built_in_type(name) != nullptr || argument_count(name) > 0;
}

bool is_integer(std::string_view name) {
    return built_in_type(name) != nullptr &&
           (name.ends_with("Byte") || name.starts_with("Int") || name.starts_with("UInt"));
}

}  // namespace urtext::xna
