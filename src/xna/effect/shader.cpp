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

/// If `token` starts a comment, calls `visit` with its tag and the rest of it.
bool read_comment(std::uint32_t token, Reader& code, const auto& visit) {
    if ((token & 0xffff) != 0xfffe) return false;
    Reader comment = code.section(std::uint64_t{4} * (token >> 16 & 0x7fff), "comment");
    if (comment.remaining() == 0) return true;
    const std::string_view tag = as_text(comment.take(4, "comment"));
    visit(tag, comment.section(comment.remaining(), "comment"));
    return true;
}

/// Reads what follows the tag CTAB.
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

constexpr std::uint32_t most_components = 1 << 20;

PreshaderPlace read_place(Reader& code, std::size_t literal_count, std::int32_t components) {
    const Place place = at_byte(code.offset());
    const auto [table, offset] = code.read<std::array<std::uint32_t, 2>>("preshader's operand");
    if (table == 0 || table == 3 || table > 7)
        malformed(place, "preshader's table: found {}, expected 1, 2 or 4 to 7", table);
    const std::uint64_t size = table == 1 ? literal_count : most_components;
    if (std::uint64_t{offset} + components > size)
        malformed(place, "preshader's operand: found {} components from {}, but there are {}", components,
                  offset, size);
    return {static_cast<PreshaderTable>(table), static_cast<std::int32_t>(offset)};
}

PreshaderOperand read_operand(Reader& code, std::size_t literal_count, std::int32_t components) {
    PreshaderOperand operand;
    const auto indices = code.read<std::uint32_t>("preshader's operand");
    if (indices > 1)
        malformed(at_byte(code.offset() - 4), "indices of a preshader's operand: found {}, expected 0 or 1",
                  indices);
    if (indices == 1) operand.index = read_place(code, literal_count, 1);
    operand.place = read_place(code, literal_count, components);
    return operand;
}

PreshaderInstruction read_instruction(Reader& code, std::size_t literal_count) {
    const Place place = at_byte(code.offset());
    const auto [token, source_count] = code.read<std::array<std::uint32_t, 2>>("preshader's instruction");
    PreshaderInstruction instruction{token >> 20 & 0x7ff, static_cast<std::int32_t>(token & 0xffff),
                                     token >> 31 != 0};
    if (instruction.components < 1 || instruction.components > 4 || source_count > 8)
        malformed(place,
                  "preshader's instruction: found {} components and {} sources, expected 1 to 4 and up to 8",
                  instruction.components, source_count);
    for (std::uint32_t i = 0; i < source_count; ++i)
        instruction.sources.push_back(read_operand(
            code, literal_count, i == 0 && instruction.first_source_is_scalar ? 1 : instruction.components));
    instruction.destination = read_operand(code, literal_count, instruction.components);
    if (instruction.destination.place.table < PreshaderTable::output)
        malformed(place, "a preshader's instruction writes to its input");
    return instruction;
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

std::size_t operand_bytes(std::uint32_t token, std::int32_t major, Bytes rest) {
    if (major >= 2) return std::size_t{4} * (token >> 24 & 15);
    // Model 1 gives no count: its operands have the top bit set, except for the four numbers of a def.
    constexpr std::uint32_t def = 81;
    if ((token & 0xffff) == def) return 20;
    std::size_t size = 0;
    while (size + 3 < rest.size() && rest[size + 3] >= 0x80) size += 4;
    return size;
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
            // fxc 9.15 writes an empty comment where there is no preshader.
            if (tag == "PRES" && content.remaining() > 0) shader.preshader = read_preshader(content, budget);
        });
        if (!is_comment) code.take(operand_bytes(token, shader.major, code.rest()), "operands");
    }
    return shader;
}

Result<Shader> parse_shader(const Blob& code, std::string_view name) {
    return guarded(name, [&] {
        WorkBudget budget(code.size());
        return read_shader(Reader(code.bytes()), code, budget);
    });
}

Preshader read_preshader(Reader code, WorkBudget& budget) {
    const Place place = at_byte(code.offset());
    if (const auto version = code.read<std::uint32_t>("preshader's version");
        version >> 16 != 0x4658 && version >> 16 < 0xfffe)
        malformed(place, "preshader's version: found {:#010x}, expected 0x4658 in its high half", version);
    Preshader preshader;
    std::optional<Reader> instructions;
    const auto keep = [&](std::string_view tag, Reader content) {
        if (tag == "CTAB") preshader.inputs = read_constant_table(content, budget);
        if (tag == "CLIT")
            preshader.literals =
                content.read_array<double>(content.read<std::uint32_t>("number of literals"), "literals");
        if (tag == "FXLC") instructions = content;
    };
    while (code.remaining() >= 4 && read_comment(code.read<std::uint32_t>("token"), code, keep)) {
    }
    if (!instructions) malformed(place, "the preshader has no FXLC comment with its instructions");
    for (auto left = instructions->read<std::uint32_t>("number of instructions"); left > 0; --left)
        preshader.instructions.push_back(read_instruction(*instructions, preshader.literals.size()));
    return preshader;
}

}  // namespace urtext::xna
