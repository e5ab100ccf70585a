#include "draw/xna/parameters.hpp"

#include <map>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "draw/gl/textures.hpp"
#include "urtext/core/text.hpp"

namespace urtext::draw {
namespace {

bool take_word(std::string_view& text, std::initializer_list<std::string_view> spellings) {
    const auto* const found =
        std::ranges::find_if(spellings, [&](std::string_view word) { return text.starts_with(word); });
    if (found != spellings.end()) text.remove_prefix(found->size());
    return found != spellings.end();
}

/// A role is the eye, or a product of world, view and projection that may be inverted and then transposed.
std::optional<glm::mat4> value_of_role(std::string_view role, const Transforms& transforms) {
    static const std::map<std::string_view, std::string_view> short_forms{
        {"wvp", "worldviewproj"}, {"mvp", "worldviewproj"}, {"wv", "worldview"}, {"vp", "viewproj"}};
    if (const auto found = short_forms.find(role); found != short_forms.end()) role = found->second;
    if (std::string_view rest = role; take_word(rest, {"camera", "cam", "eye", "view"}) &&
                                      take_word(rest, {"position", "pos"}) && rest.empty())
        return glm::mat4(glm::inverse(transforms.view)[3], {}, {}, {});

    bool is_inverse = take_word(role, {"inverse", "inv"});
    const std::size_t before = role.size();
    glm::mat4 product(1);
    if (take_word(role, {"world", "model"})) product = transforms.world;
    if (take_word(role, {"view"})) product = transforms.view * product;
    if (take_word(role, {"projection", "proj"})) product = transforms.projection * product;
    if (role.size() == before) return std::nullopt;
    is_inverse |= take_word(role, {"inverse", "inv", "i"});
    const bool is_transposed = take_word(role, {"transpose", "t"});
    take_word(role, {"matrix", "xf"});
    if (!role.empty()) return std::nullopt;
    if (is_inverse) product = glm::inverse(product);
    return is_transposed ? glm::transpose(product) : product;
}

std::optional<std::string> role_named(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase(plain, '_');
    const glm::mat4 any(1);
    for (const std::string_view prefix : {"", "x", "g", "m", "gm", "mat", "gmat", "matrix"}) {
        if (plain.starts_with(prefix) &&
            value_of_role(std::string_view(plain).substr(prefix.size()), {any, any, any}))
            return plain.substr(prefix.size());
    }
    return std::nullopt;
}

std::optional<std::vector<float>> numbers_in(std::string_view text) {
    std::vector<float> numbers;
    for (const std::string_view word : split_list(text)) {
        const std::optional<float> number =
            word == "true" || word == "false" ? static_cast<float>(word == "true") : parse_float(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

Assignment::Assignment(std::string_view text) : name(text.substr(0, text.find('='))) {
    if (name.empty() || name.size() + 1 >= text.size())
        fail(ErrorCode::invalid_argument, {}, "a parameter: found {}, expected NAME=VALUE", quote(text));
    value = text.substr(name.size() + 1);
}

xna::Object Assignment::texture(TextureKind kind, const Game& game) const {
    if (const std::optional<std::vector<float>> numbers = numbers_in(value)) {
        if (numbers->size() < 3 || numbers->size() > 4 || std::ranges::min(*numbers) < 0 ||
            std::ranges::max(*numbers) > 255)
            fail(ErrorCode::invalid_argument, {},
                 "the texture {}: found {}, expected R,G,B or R,G,B,A from 0 to 255", quote(name),
                 quote(value));
        Rgba color{};
        for (std::size_t i = 0; i < color.size(); ++i)
            color[i] = static_cast<std::uint8_t>(i < numbers->size() ? (*numbers)[i] : 255);
        return xna::Object::of(plain_texture(color, kind));
    }
    const Target file = unwrap(game.open(unwrap(game.resolve(value, {.bare_paths = true}))));
    xna::Object root = unwrap(xna::parse_content_file(file.content, file.name)).root;
    if (!root.get<Texture>()) fail(ErrorCode::invalid_argument, Place{value}, "this is no texture");
    return root;
}

std::vector<Tracked> find_tracked(const xna::Effect& effect) {
    std::vector<Tracked> tracked;
    for (const xna::EffectParameter& parameter : effect.parameters) {
        if (parameter.type != xna::ParameterType::single || parameter.elements != 0 || parameter.columns < 3)
            continue;
        std::optional<std::string> role = role_named(parameter.semantic);
        if (!role) role = role_named(parameter.name);
        const bool is_position =
            role && role->find("pos") != std::string::npos && role->find("transpose") == std::string::npos;
        if (role && is_position == (parameter.rows == 1)) tracked.push_back({parameter.name, *role});
    }
    return tracked;
}

void set_tracked(const std::vector<Tracked>& tracked, const Transforms& transforms,
                 xna::EffectInstance& instance) {
    for (const auto& [name, role] : tracked) {
        const xna::EffectParameter& parameter = instance.effect().parameters[*instance.find(name)];
        const glm::mat4 value = *value_of_role(role, transforms);
        std::vector<float> numbers;
        for (int row = 0; row < std::min(parameter.rows, 4); ++row) {
            for (int column = 0; column < std::min(parameter.columns, 4); ++column)
                numbers.push_back(value[row][column]);
        }
        unwrap(instance.set(name, numbers));
    }
}

void set_bones(std::span<const xna::Matrix> bones, xna::EffectInstance& instance) {
    const std::optional<std::size_t> found = instance.find("Bones");
    if (!found) return;
    const xna::EffectParameter& parameter = instance.effect().parameters[*found];
    if (parameter.type != xna::ParameterType::single || parameter.rows != 4 || parameter.columns > 4) return;
    std::vector<float> numbers;
    for (std::size_t bone = 0; std::cmp_less(bone, parameter.elements); ++bone) {
        const xna::Matrix& matrix = bone < bones.size() ? bones[bone] : xna::identity_matrix;
        for (std::size_t row = 0; row < matrix.size(); row += 4)
            numbers.insert(numbers.end(), &matrix[row], &matrix[row] + parameter.columns);
    }
    if (!numbers.empty()) unwrap(instance.set(parameter.name, numbers));
}

void assign_numbers(const Assignment& assignment, xna::EffectInstance& instance,
                    std::vector<Tracked>& tracked) {
    std::erase_if(tracked, [&](const Tracked& one) { return one.parameter == assignment.name; });
    if (const std::optional<std::vector<float>> numbers = numbers_in(assignment.value))
        return unwrap(instance.set(assignment.name, *numbers));
    const std::optional<std::string> role = role_named(assignment.value);
    if (!role)
        fail(ErrorCode::invalid_argument, {},
             "the parameter {}: found {}, expected numbers, or a name such as ViewProjection",
             quote(assignment.name), quote(assignment.value));
    tracked.push_back({assignment.name, *role});
}

TextureKind sampled_kind(const xna::Effect& effect, std::size_t parameter) {
    using xna::ParameterType;
    std::vector<ParameterType> types{effect.parameters[parameter].type};
    for (const xna::EffectParameter& sampler : effect.parameters) {
        for (const std::vector<xna::EffectState>& states : sampler.samplers) {
            if (std::ranges::any_of(
                    states, [&](const xna::EffectState& state) { return state.parameter == parameter; }))
                types.push_back(sampler.type);
        }
    }
    for (const ParameterType type : types) {
        if (type == ParameterType::texture_cube || type == ParameterType::sampler_cube)
            return TextureKind::cube;
        if (type == ParameterType::texture_3d || type == ParameterType::sampler_3d)
            return TextureKind::volume;
    }
    return TextureKind::flat;
}

}  // namespace urtext::draw
