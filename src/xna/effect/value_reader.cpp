#include "xna/effect/value_reader.hpp"

#include "xna/effect/effect_parser.hpp"

namespace urtext::xna {
namespace {

std::optional<StateId> sampler_state(std::uint32_t id) {
    const bool is_known = id >= static_cast<std::uint32_t>(StateId::texture) &&
                          id < static_cast<std::uint32_t>(StateId::sampler);
    return is_known ? std::optional(static_cast<StateId>(id)) : std::nullopt;
}

// The Xbox 360 numbers its states differently, and no list is available. Shader and texture states are
// recognised by their value's type, and the parser drops the rest.
StateId xbox_state(ParameterType type) {
    if (type == ParameterType::vertex_shader) return StateId::vertex_shader;
    return type == ParameterType::pixel_shader ? StateId::pixel_shader : StateId::texture;
}

float to_number(std::uint32_t word, ParameterType type) {
    if (type == ParameterType::single) return std::bit_cast<float>(word);
    if (type == ParameterType::boolean) return word != 0 ? 1 : 0;
    return static_cast<float>(static_cast<std::int32_t>(word));
}

}  // namespace

std::optional<StateId> pass_state(std::uint32_t id) {
    const bool is_known = id <= 102 || id == 146 || id == 147 || id == 160 || id == 178;
    return is_known ? std::optional(static_cast<StateId>(id)) : std::nullopt;
}

std::size_t ValueReader::count(Reader& reader, std::size_t words_each, std::string_view field) const {
    const std::size_t found = word(reader, field);
    if (std::uint64_t{found} * words_each > reader.remaining() / 4)
        malformed(at_byte(reader.offset() - 4), "{}: found {}, but only {} bytes are left", field, found,
                  reader.remaining());
    return found;
}

std::string ValueReader::text(Reader reader) {
    const std::string_view bytes = as_text(reader.take(word(reader, "length of a name"), "name"));
    budget_.spend(bytes.size(), effect_work);
    return std::string(bytes.substr(0, bytes.find('\0')));
}

ValueType ValueReader::type(Reader& reader, std::size_t depth) {
    const std::uint64_t offset = reader.offset();
    if (depth > limits::object_depth)
        fail(ErrorCode::limit, at_byte(offset), "structures lie more than {} deep", limits::object_depth);
    budget_.spend(sizeof(EffectState), effect_work);
    ValueType read;
    read.type = to_parameter_type(word(reader, "parameter's type"), offset);
    read.kind = to_parameter_class(word(reader, "parameter's class"), offset + 4);
    read.name = text(follow(reader, "parameter's name"));
    read.semantic = text(follow(reader, "parameter's semantic"));
    const auto bounded = [&](std::string_view field, std::uint32_t least, std::uint32_t most) {
        const std::uint32_t number = word(reader, field);
        if (number < least || number > most)
            malformed(at_byte(reader.offset() - 4), "{}: found {}, expected {} to {}", field, number, least,
                      most);
        return static_cast<std::int32_t>(number);
    };
    read.elements = bounded("number of elements", 0, INT32_MAX);
    if (read.kind == ParameterClass::structure) {
        // Refuse an object type: the members' numbers would be taken for indices of objects.
        if (read.type != ParameterType::nothing && !is_numeric(read.type))
            malformed(at_byte(offset), "a structure cannot be of type {}", static_cast<int>(read.type));
        for (std::size_t left = count(reader, 5, "number of members"); left > 0; --left)
            read.members.push_back(type(reader, depth + 1));
    } else if (is_numeric(read.type) == (read.kind == ParameterClass::object) ||
               read.type == ParameterType::nothing) {
        malformed(at_byte(offset), "a parameter of type {} cannot be of class {}",
                  static_cast<int>(read.type), static_cast<int>(read.kind));
    } else if (read.kind != ParameterClass::object) {
        read.rows = bounded("rows or columns", 1, 4);
        read.columns = bounded("rows or columns", 1, 4);
        if (read.kind == ParameterClass::vector) std::swap(read.rows, read.columns);
    }
    if (depth > 0 && is_sampler(read.type))
        fail(ErrorCode::unsupported, at_byte(offset), "a structure holds a sampler");
    return read;
}

void ValueReader::numbers(const ValueType& type, Reader& data, EffectValue& value) {
    for (std::int32_t element = 0; element < std::max(type.elements, 1); ++element) {
        const std::int32_t size = type.kind == ParameterClass::object ? 1 : type.rows * type.columns;
        budget_.spend(std::uint64_t{8} * std::max(size, 1), effect_work);
        for (const ValueType& member : type.members) numbers(member, data, value);
        for (std::int32_t i = 0; i < size; ++i) {
            const std::uint32_t bits = value.words.emplace_back(word(data, "value"));
            if (is_numeric(type.type)) {
                value.numbers.push_back(to_number(bits, type.type));
            } else if (bits >= object_count) {
                malformed(at_byte(data.offset() - 4), "object: found {}, but there are {}", bits,
                          object_count);
            } else if (is_shader(type.type)) {
                shader_objects.push_back(bits);
            }
        }
    }
}

EffectValue ValueReader::value(Reader& reader, bool may_have_states) {
    Reader type_record = follow(reader, "type");
    Reader data = follow(reader, "value");
    EffectValue read{type(type_record, 0)};
    if (!is_sampler(read.type)) {
        numbers(read, data, read);
        return read;
    }
    if (!may_have_states) malformed(at_byte(data.offset()), "a sampler's state is itself a sampler");
    for (std::int32_t element = 0; element < std::max(read.elements, 1); ++element) {
        budget_.spend(sizeof(std::vector<EffectState>), effect_work);
        read.samplers.push_back(states(data, count(data, 4, "number of a sampler's states"), true));
    }
    return read;
}

std::vector<EffectValue> ValueReader::annotations(Reader& reader, std::size_t count) {
    std::vector<EffectValue> read;
    while (read.size() < count) read.push_back(value(reader));
    return read;
}

std::vector<EffectState> ValueReader::states(Reader& reader, std::size_t count, bool in_sampler) {
    std::vector<EffectState> read;
    while (read.size() < count) {
        const Place place = at_byte(reader.offset());
        const std::uint32_t number = word(reader, "state");
        const std::uint32_t index = word(reader, "state's index");
        EffectValue content = value(reader, !in_sampler);
        std::optional<StateId> id = in_sampler ? sampler_state(number) : pass_state(number);
        if (order_ == std::endian::big) id = xbox_state(content.type);
        if (!id) {
            fail(ErrorCode::unsupported, place, "state of a {}: found {}, expected {}",
                 in_sampler ? "sampler" : "pass", number,
                 in_sampler ? "164 to 177" : "0 to 102, 146, 147, 160 or 178");
        }
        read.push_back({*id, index, std::move(content)});
    }
    return read;
}

}  // namespace urtext::xna
