#include "xna/effect/shader_parser.hpp"

namespace urtext::xna {
namespace {

struct ConstantRecord {
    std::uint32_t name;
    std::uint16_t set;
    std::uint16_t first_register;
    std::uint16_t register_count;
    std::uint16_t padding;
    std::uint32_t type;
    std::uint32_t default_value;
};

// Model 1 gives no count: its operands have the top bit set, but for the four numbers of a def.
void skip_operands(std::uint32_t token, std::int32_t major, Reader& code) {
    constexpr std::uint32_t def = 81;
    if (major >= 2 || (token & 0xffff) == def) {
        code.take(std::uint64_t{4} * (major >= 2 ? token >> 24 & 15 : 5), "operands");
        return;
    }
    while (code.remaining() >= 4 && code.rest()[3] >= 0x80) code.take(4, "operand");
}

}  // namespace

ParameterClass to_parameter_class(std::uint32_t number, std::uint64_t offset) {
    if (number > static_cast<std::uint32_t>(ParameterClass::structure))
        malformed(at_byte(offset), "parameter's class: found {}, expected 0 to 5", number);
    return static_cast<ParameterClass>(number);
}

ParameterType to_parameter_type(std::uint32_t number, std::uint64_t offset) {
    if (number > static_cast<std::uint32_t>(ParameterType::vertex_shader))
        malformed(at_byte(offset), "parameter's type: found {}, expected 0 to 16", number);
    return static_cast<ParameterType>(number);
}

std::vector<ShaderConstant> read_constant_table(Reader table, WorkBudget& budget) {
    const auto header = table.read<std::array<std::uint32_t, 5>>("constant table");
    Reader records = table.from(header[4], "constants");
    std::vector<ShaderConstant> constants;
    for (std::uint32_t left = header[3]; left > 0; --left) {
        const Place place = at_byte(records.offset());
        const auto record = records.read<ConstantRecord>("constant");
        if (record.set > 3)
            malformed(place, "constant's register set: found {}, expected 0 to 3", record.set);
        const std::string_view rest = as_text(table.from(record.name, "constant's name").rest());
        const std::string_view name = rest.substr(0, rest.find('\0'));
        budget.spend(sizeof(ShaderConstant) + name.size(), effect_work);
        Reader type = table.from(record.type, "constant's type");
        const std::uint64_t type_offset = type.offset();
        const auto [kind, element_type, rows, columns, elements] =
            type.read<std::array<std::uint16_t, 5>>("constant's type");
        constants.push_back({std::string(name),
                             static_cast<RegisterSet>(record.set),
                             {record.first_register, record.register_count},
                             to_parameter_class(kind, type_offset),
                             to_parameter_type(element_type, type_offset + 2),
                             rows,
                             columns,
                             elements});
    }
    return constants;
}

Shader read_shader(Reader code, const Blob& owner, WorkBudget& budget) {
    const Place place = at_byte(code.offset());
    Shader shader{.code = owner.share(code.rest())};
    const auto version = code.read<std::uint32_t>("shader's version");
    constexpr std::uint32_t xbox_microcode = 0x112a10;
    if ((version & 0xffffff) == xbox_microcode) {
        shader.stage = (version >> 24 & 1) != 0 ? ShaderStage::vertex : ShaderStage::pixel;
        return shader;
    }
    shader.stage = version >> 16 == 0xfffe ? ShaderStage::vertex : ShaderStage::pixel;
    shader.major = static_cast<std::int32_t>(version >> 8 & 0xff);
    shader.minor = static_cast<std::int32_t>(version & 0xff);
    if (version >> 16 < 0xfffe || shader.major < 1 || shader.major > 3)
        malformed(place,
                  "shader's version: found {:#010x}, expected a vertex or pixel shader of model 1 to 3",
                  version);

    for (std::uint32_t token = 0; (token = code.read<std::uint32_t>("instruction")) != 0xffff;) {
        const bool is_comment = read_comment(token, code, [&](std::string_view tag, Reader content) {
            if (tag == "CTAB") shader.constants = read_constant_table(content, budget);
            if (tag == "PRES") shader.preshader = read_preshader(content, budget);
        });
        if (!is_comment) skip_operands(token, shader.major, code);
    }
    return shader;
}

Result<Shader> parse_shader(const Blob& code, std::string_view name) {
    return guarded(name, [&] {
        WorkBudget budget(code.size());
        return read_shader(Reader(code.bytes()), code, budget);
    });
}

}  // namespace urtext::xna
