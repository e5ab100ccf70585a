#include "xna/effect/shader_parser.hpp"

namespace urtext::xna {
namespace {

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
