#include "core/typed_text.hpp"
#include "urtext/xna/material.hpp"
#include "xna/effect/effect_parser.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

void append_numbers(std::vector<float>& numbers, const auto& value) {
    if constexpr (std::ranges::range<decltype(value)>) {
        for (const auto& item : value) append_numbers(numbers, item);
    } else {
        numbers.push_back(static_cast<float>(value));
    }
}

// False if it is none of those types, nor an array of one.
template <class... Types>
bool take_numbers(const Object& object, std::vector<float>& numbers) {
    const auto take = [&](const auto* value) {
        if (value) append_numbers(numbers, *value);
        return value != nullptr;
    };
    return ((take(object.get<Types>()) || take(object.get<std::vector<Types>>())) || ...);
}

// A material has whole matrices, of which a smaller parameter takes the upper left.
void assign_numbers(const EffectParameter& parameter, std::span<const float> given,
                    std::span<float> numbers) {
    const bool is_matrix =
        parameter.kind == ParameterClass::row_matrix || parameter.kind == ParameterClass::column_matrix;
    const std::size_t row = is_matrix && given.size() % 16 == 0 ? parameter.columns : 4;
    const std::size_t rows = is_matrix && given.size() % 16 == 0 ? parameter.rows : 4;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::size_t from = i / (row * rows) * 16 + i / row % rows * 4 + i % row;
        if (from < given.size()) numbers[i] = given[from];
    }
}

// The fields in the order of the file.
template <class... Fields>
Object read_stock_effect(Decoder& decoder, MaterialKind kind, Fields Material::*... fields) {
    Material material{kind};
    const auto read_field = [&]<class T>(T& field) {
        if constexpr (std::is_same_v<T, Reference>) {
            field = decoder.read_reference();
        } else if constexpr (std::is_same_v<T, bool>) {
            field = decoder.read_boolean();
        } else {
            field = decoder.in.read<T>(name_of(kind));
        }
    };
    (read_field(material.*fields), ...);
    return Object::of(std::move(material));
}

}  // namespace

std::string_view name_of(MaterialKind kind) {
    constexpr std::array names{"EffectMaterial",    "BasicEffect",          "SkinnedEffect",
                               "DualTextureEffect", "EnvironmentMapEffect", "AlphaTestEffect"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<ParameterValue> parameter_values(const Effect& effect, const Material& material) {
    TextMap<const ParameterValue*> given;
    for (const ParameterValue& value : material.values) given[value.name] = &value;
    std::vector<ParameterValue> values;
    for (const EffectParameter& parameter : effect.parameters) {
        ParameterValue& value = values.emplace_back(ParameterValue{parameter.name, parameter.numbers});
        if (parameter.type == ParameterType::string && !parameter.words.empty())
            value.text = effect.objects[parameter.words[0]].text;
        const auto found = given.find(parameter.name);
        if (found == given.end()) continue;
        assign_numbers(parameter, found->second->numbers, value.numbers);
        if (parameter.type == ParameterType::string && !found->second->text.empty())
            value.text = found->second->text;
        if (is_texture(parameter.type)) value.texture = found->second->texture;
    }
    return values;
}

std::string_view extension_of_effect(Bytes code) {
    if (has_monogame_signature(code)) return ".mgfxo";
    return as_text(code).starts_with("KNIF") ? ".knifx" : ".fxb";
}

Object read_compiled_effect(Decoder& decoder) {
    const Reader code = read_block(decoder.in, "size of the effect");
    const std::string extension(extension_of_effect(code.rest()));
    if (extension == ".fxb") return Object::of(read_effect(code, decoder.payload()));
    Result<MonoGameEffect> effect =
        guarded({}, [&] { return read_monogame_effect(code, decoder.payload()); });
    if (effect || is_fatal(effect.error())) return Object::of(unwrap(std::move(effect)));
    // MonoGame's forks change the layout and keep the version.
    const bool is_known = effect.error().code != ErrorCode::unsupported;
    decoder.warn(effect.error().place,
                 fmt::format("{}{}; only its bytes are kept", effect.error().message,
                             is_known ? "; it is damaged, or from a fork of MonoGame" : ""),
                 is_known ? Code::flawed_file : Code::unsupported_file);
    return Object::of(EmbeddedFile{extension, decoder.share(code.rest())});
}

Object read_effect_material(Decoder& decoder) {
    Material material{MaterialKind::compiled, decoder.read_reference()};
    const Place start = decoder.place();
    const auto values = decoder.read_required<Dictionary>("material's values");
    for (const auto& [key, object] : values->entries) {
        if (!key.get<std::string>()) malformed(start, "material's values: found a key that is no string");
        ParameterValue value{*key.get<std::string>(), {}, {}, object.share<ExternalReference>()};
        if (object.get<std::string>()) value.text = *object.get<std::string>();
        if (object.is_null() || value.texture || object.get<std::string>() ||
            take_numbers<bool, std::int32_t, float, Vec2, Vec3, Vec4, Matrix>(object, value.numbers)) {
            material.values.push_back(std::move(value));
        } else {
            decoder.warn(start, fmt::format("the material's {} is of a type that no parameter takes",
                                            quote(value.name)));
        }
    }
    return Object::of(std::move(material));
}

Object read_basic_effect(Decoder& decoder) {
    return read_stock_effect(decoder, MaterialKind::basic, &Material::texture, &Material::diffuse,
                             &Material::emissive, &Material::specular, &Material::specular_power,
                             &Material::alpha, &Material::vertex_color);
}

Object read_skinned_effect(Decoder& decoder) {
    return read_stock_effect(decoder, MaterialKind::skinned, &Material::texture,
                             &Material::weights_per_vertex, &Material::diffuse, &Material::emissive,
                             &Material::specular, &Material::specular_power, &Material::alpha);
}

Object read_dual_texture_effect(Decoder& decoder) {
    return read_stock_effect(decoder, MaterialKind::dual_texture, &Material::texture,
                             &Material::second_texture, &Material::diffuse, &Material::alpha,
                             &Material::vertex_color);
}

Object read_environment_map_effect(Decoder& decoder) {
    return read_stock_effect(decoder, MaterialKind::environment_map, &Material::texture,
                             &Material::second_texture, &Material::environment_amount, &Material::specular,
                             &Material::fresnel_factor, &Material::diffuse, &Material::emissive,
                             &Material::alpha);
}

Object read_alpha_test_effect(Decoder& decoder) {
    return read_stock_effect(decoder, MaterialKind::alpha_test, &Material::texture, &Material::alpha_function,
                             &Material::reference_alpha, &Material::diffuse, &Material::alpha,
                             &Material::vertex_color);
}

}  // namespace urtext::xna
