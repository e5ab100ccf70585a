#include "core/failure.hpp"
#include "core/limits.hpp"
#include "xna/content/payload.hpp"
#include "xna/effect/effect_parser.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view monogame_signature = "MGFX";

class MonoGameParser {
public:
    MonoGameParser(Reader code, const Blob& owner) : in_(code), owner_(owner) {
        effect_.code = owner.share(code.rest());
    }

    MonoGameEffect parse() {
        read_header();
        for (std::size_t left = count("number of constant buffers"); left > 0; --left) skip_constant_buffer();
        const Place shaders = place();
        for (std::size_t left = count("number of shaders"); left > 0; --left)
            effect_.shaders.push_back(read_shader());
        effect_.parameters = read_parameters(0);
        check_samplers(shaders);
        for (std::size_t left = count("number of techniques"); left > 0; --left) {
            MonoGameEffect::Technique& technique = effect_.techniques.emplace_back();
            technique.name = read_heading();
            for (std::size_t passes = count("number of passes"); passes > 0; --passes)
                technique.passes.push_back(read_pass());
        }
        if (const Place end = place();
            effect_.version >= 10 && as_text(in_.take(4, "closing signature")) != monogame_signature)
            malformed(end, "the effect does not end with its signature");
        return std::move(effect_);
    }

private:
    Place place() const { return at_byte(in_.offset()); }
    std::uint8_t byte(std::string_view field) { return in_.read<std::uint8_t>(field); }
    std::size_t count(std::string_view field) {
        return effect_.version >= 10 ? read_count(in_, 1, field) : byte(field);
    }
    bool is_opengl() const { return effect_.profile == 0; }
    /// Before version 8 only OpenGL's files name their buffers, samplers and attributes.
    bool has_names() const { return is_opengl() || effect_.version >= 8; }

    void read_header() {
        const Place start = place();
        const std::string_view signature = as_text(in_.take(4, "signature"));
        if (signature == "KNIF")
            fail(ErrorCode::unsupported, start,
                 "this is one of KNI's own effects, which Urtext does not read");
        if (signature != monogame_signature)
            malformed(start, "effect's signature: expected \"{}\"", monogame_signature);
        effect_.version = byte("effect's version");
        if (effect_.version < 5 || effect_.version > 11)
            fail(ErrorCode::unsupported, start, "MGFX version: found {}, expected 5 to 11", effect_.version);
        effect_.profile = byte("effect's profile");
        if (effect_.version >= 6) in_.take(4, "effect's key");
    }

    void skip_constant_buffer() {
        if (has_names()) read_text(in_);
        in_.take(2, "buffer's size");
        in_.take(std::uint64_t{count("number of a buffer's parameters")} * (effect_.version >= 10 ? 6 : 3),
                 "buffer's parameters");
    }

    MonoGameEffect::Sampler read_sampler() {
        in_.take(2, "sampler's kind and texture slot");
        MonoGameEffect::Sampler sampler{.slot = byte("sampler's slot")};
        if (byte("sampler's flag") != 0) in_.take(effect_.version >= 7 ? 20 : 16, "sampler's state");
        if (has_names()) sampler.name = read_text(in_);
        sampler.parameter = byte("sampler's parameter");
        return sampler;
    }

    MonoGameEffect::Shader read_shader() {
        MonoGameEffect::Shader shader{byte("shader's stage") != 0 ? ShaderStage::vertex : ShaderStage::pixel};
        // Its source file and entry point.
        for (int left = effect_.version >= 11 ? 2 : 0; left > 0; --left) read_text(in_);
        shader.code = owner_.share(read_block(in_, "size of a shader").rest());
        for (std::size_t left = byte("number of samplers"); left > 0; --left)
            shader.samplers.push_back(read_sampler());
        in_.take(byte("number of a shader's buffers"), "shader's buffers");
        for (std::size_t left = has_names() ? byte("number of attributes") : 0; left > 0; --left) {
            read_text(in_);
            in_.take(4, "attribute");
        }
        return shader;
    }

    void check_samplers(const Place& start) const {
        for (const MonoGameEffect::Shader& shader : effect_.shaders) {
            for (const MonoGameEffect::Sampler& sampler : shader.samplers) {
                if (sampler.parameter >= effect_.parameters.size())
                    malformed(start, "sampler's parameter: found {}, but there are {}", sampler.parameter,
                              effect_.parameters.size());
            }
        }
    }

    /// A name, and a number of annotations that are never stored.
    std::string read_heading() {
        std::string name(read_text(in_));
        count("number of annotations");
        return name;
    }

    void read_numbers(EffectParameter& parameter) {
        using enum ParameterType;
        if (!is_numeric(parameter.type)) return;
        const bool are_floats = parameter.type == single || is_opengl();
        for (const auto word : in_.read_array<std::uint32_t>(
                 std::uint64_t{1} * parameter.rows * parameter.columns, "parameter's value")) {
            const float number =
                are_floats ? std::bit_cast<float>(word) : static_cast<float>(static_cast<std::int32_t>(word));
            const bool fits_integer = number > -2e9F && number < 2e9F;
            parameter.numbers.push_back(number);
            parameter.words.push_back(parameter.type != single && are_floats && fits_integer
                                          ? static_cast<std::uint32_t>(static_cast<std::int32_t>(number))
                                          : word);
        }
    }

    EffectParameter read_parameter(std::size_t depth) {
        using enum ParameterClass;
        constexpr std::array classes{scalar, vector, row_matrix, object, structure};
        const Place start = place();
        const auto [kind, type] = in_.read<std::array<std::uint8_t, 2>>("parameter's class and type");
        if (kind >= classes.size() || type > static_cast<std::uint32_t>(ParameterType::texture_cube))
            malformed(start, "parameter's class and type: found {} and {}, expected up to 4 and up to 9",
                      kind, type);
        EffectParameter parameter;
        parameter.kind = classes[kind];
        parameter.type = static_cast<ParameterType>(type);
        parameter.name = read_text(in_);
        parameter.semantic = read_heading();
        parameter.rows = byte("parameter's rows");
        parameter.columns = byte("parameter's columns");
        const std::vector<EffectParameter> elements = read_parameters(depth + 1);
        const std::vector<EffectParameter> members = read_parameters(depth + 1);
        parameter.elements = static_cast<std::int32_t>(elements.size());
        parameter.members.assign(members.begin(), members.end());
        if (members.empty() && !elements.empty()) parameter.members = elements[0].members;
        for (const EffectParameter& part : elements.empty() ? members : elements) {
            std::ranges::copy(part.numbers, std::back_inserter(parameter.numbers));
            std::ranges::copy(part.words, std::back_inserter(parameter.words));
        }
        if (elements.empty() && members.empty()) read_numbers(parameter);
        // The words of a string or a texture would be taken for indices of objects.
        if (!parameter.words.empty() && !is_numeric(parameter.type) &&
            parameter.type != ParameterType::nothing)
            malformed(start, "a parameter of type {} cannot hold numbers", type);
        return parameter;
    }

    std::vector<EffectParameter> read_parameters(std::size_t depth) {
        if (depth > limits::object_depth)
            fail(ErrorCode::limit, place(), "parameters lie more than {} deep", limits::object_depth);
        constexpr std::string_view field = "number of parameters";
        std::vector<EffectParameter> parameters;
        for (std::size_t left = effect_.version == 9 ? read_varint(in_, field) : count(field); left > 0;
             --left)
            parameters.push_back(read_parameter(depth));
        return parameters;
    }

    std::optional<std::size_t> read_shader_number() {
        const Place start = place();
        const std::int32_t number =
            effect_.version >= 10 ? in_.read<std::int32_t>("pass's shader") : byte("pass's shader");
        if (effect_.version >= 10 ? number < 0 : number == 255) return std::nullopt;
        if (number >= std::ssize(effect_.shaders))
            malformed(start, "pass's shader: found {}, but there are {}", number, effect_.shaders.size());
        return number;
    }

    MonoGameEffect::Pass read_pass() {
        MonoGameEffect::Pass pass{read_heading(), read_shader_number(), read_shader_number()};
        // Its blend, depth and rasterizer states.
        for (const std::size_t size : {18, 25, 12}) {
            if (byte("pass's flag") != 0) in_.take(size, "pass's state");
        }
        return pass;
    }

    Reader in_;
    const Blob& owner_;
    MonoGameEffect effect_;
};

}  // namespace

bool has_monogame_signature(Bytes bytes) {
    return as_text(bytes).starts_with(monogame_signature);
}

MonoGameEffect read_monogame_effect(Reader code, const Blob& owner) {
    return MonoGameParser(code, owner).parse();
}

Result<MonoGameEffect> parse_monogame_effect(const Blob& code, std::string_view name) {
    return guarded(name, [&] { return read_monogame_effect(Reader(code.bytes()), code); });
}

}  // namespace urtext::xna
