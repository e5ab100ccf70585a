#include "urtext/xna/assembly.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"
#include "xna/glsl/instructions.hpp"

namespace urtext::xna::glsl {
namespace {

// In the order of their opcodes, from 0 and from 64.
constexpr std::string_view general_mnemonics =
    "nop mov add sub mad mul rcp rsq dp3 dp4 min max slt sge exp log lit dst lrp frc m4x4 m4x3 m3x4 m3x3 "
    "m3x2 call callnz loop ret endloop label dcl pow crs sgn abs nrm sincos rep endrep if if else endif "
    "break break mova defb defi";
constexpr std::string_view pixel_mnemonics =
    "texcoord texkill tex texbem texbeml texreg2ar texreg2gb texm3x2pad texm3x2tex texm3x3pad texm3x3tex "
    "texm3x3diff texm3x3spec texm3x3vspec expp logp cnd def texreg2rgb texdp3tex texm3x2depth texdp3 texm3x3 "
    "texdepth cmp bem dp2add dsx dsy texldd setp texldl breakp";

std::string one_of(const auto& names, std::size_t index, std::string_view what) {
    if (index >= names.size()) malformed({}, "{} {} is not known", what, index);
    return std::string(names[index]);
}

bool has_destination(Opcode opcode) {
    return (opcode < Opcode::call || opcode > Opcode::label) &&
           (opcode < Opcode::rep || opcode > Opcode::breakc) && opcode != Opcode::breakp;
}

class Disassembler {
public:
    explicit Disassembler(const Shader& shader)
        : shader_(shader), is_pixel_(shader.stage == ShaderStage::pixel) {}

    std::string version() const {
        const bool is_extended = shader_.major == 2 && shader_.minor == 1;
        return fmt::format("{}s_{}_{}", is_pixel_ ? 'p' : 'v', shader_.major,
                           is_extended ? "x" : std::to_string(shader_.minor));
    }

    std::string line(const Instruction& instruction) const {
        std::span<const Operand> operands = instruction.operands;
        std::string text = instruction.is_paired ? "+" : "";
        if (instruction.predicate) text += fmt::format("({}) ", source(*instruction.predicate));
        text += mnemonic(instruction);
        if (instruction.opcode == Opcode::dcl && operands.size() == 2) {
            text += usage(operands[0].token, operands[1]);
            operands = operands.subspan(1);
        }
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (i == 0 && has_destination(instruction.opcode)) {
                text += result_modifiers(operands[0]) + ' ' + destination(operands[0]);
            } else {
                text += (i == 0 ? " " : ", ") + argument(instruction.opcode, operands[i]);
            }
        }
        return text;
    }

private:
    std::string mnemonic(const Instruction& instruction) const {
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::phase) return "phase";
        const bool loads_registers = shader_.major > 1 || shader_.minor == 4;
        if (opcode == Opcode::texcoord && loads_registers) return "texcrd";
        if (opcode == Opcode::tex && loads_registers)
            return one_of(std::array{"texld", "texldp", "texldb"}, instruction.controls, "the kind of texld");
        const auto number = static_cast<std::size_t>(opcode);
        constexpr auto first_of_pixels = static_cast<std::size_t>(Opcode::texcoord);
        std::string name = number >= first_of_pixels && opcode <= Opcode::breakp
                               ? std::string(pixel_[number - first_of_pixels])
                               : one_of(general_, number, "opcode");
        if (opcode == Opcode::ifc || opcode == Opcode::breakc || opcode == Opcode::setp)
            name += one_of(std::array{"", "_gt", "_eq", "_ge", "_lt", "_ne", "_le"}, instruction.controls,
                           "comparison");
        return name;
    }

    std::string usage(std::uint32_t token, const Operand& declared) const {
        if (declared.file() == File::sampler)
            return one_of(std::array{"", "_1d", "_2d", "_cube", "_volume"}, token >> 27 & 15,
                          "the kind of sampler");
        if (is_pixel_ && (shader_.major < 3 || declared.file() != File::input)) return {};
        return '_' + usage_name(token);
    }

    static std::string result_modifiers(const Operand& operand) {
        std::string text;
        if (const std::int32_t shift = operand.shift(); shift != 0)
            text = fmt::format("_{}{}", shift > 0 ? 'x' : 'd', 1 << std::abs(shift));
        if (operand.saturates()) text += "_sat";
        if ((operand.token & 2 << 20) != 0) text += "_pp";
        if ((operand.token & 4 << 20) != 0) text += "_centroid";
        return text;
    }

    std::string register_name(const Operand& operand) const {
        const auto numbered = [&](std::string_view file) {
            return fmt::format("{}{}", file, operand.number());
        };
        switch (operand.file()) {
            case File::temporary: return numbered("r");
            case File::input: return numbered("v");
            case File::constant: return numbered("c");
            case File::address: return numbered(is_pixel_ ? "t" : "a");
            case File::rasterizer:
                return one_of(std::array{"oPos", "oFog", "oPts"}, operand.number(), "output");
            case File::color_output: return numbered("oD");
            case File::output: return numbered(shader_.major < 3 ? "oT" : "o");
            case File::integer: return numbered("i");
            case File::target: return numbered("oC");
            case File::depth: return "oDepth";
            case File::sampler: return numbered("s");
            case File::boolean: return numbered("b");
            case File::loop: return "aL";
            case File::position_or_face:
                return one_of(std::array{"vPos", "vFace"}, operand.number(), "input");
            case File::label: return numbered("l");
            case File::predicate: return numbered("p");
        }
        malformed({}, "the kind of register {} is not known", static_cast<std::uint32_t>(operand.file()));
    }

    std::string subscript(const Operand& operand) const {
        if (!operand.is_relative()) return {};
        const Operand index{operand.index};
        return index.file() == File::loop
                   ? "[aL]"
                   : fmt::format("[{}.{}]", register_name(index), "xyzw"[index.component(0)]);
    }

    std::string destination(const Operand& operand) const {
        return register_name(operand) + subscript(operand) +
               (operand.mask() == 15 ? "" : mask_text(operand.mask()));
    }

    std::string source(const Operand& operand) const {
        constexpr std::array before{"", "-", "", "-", "", "-", "1-", "", "-", "", "", "", "-", "!"};
        constexpr std::array after{"",    "",    "_bias", "_bias", "_bx2", "_bx2", "",
                                   "_x2", "_x2", "_dz",   "_dw",   "_abs", "_abs", ""};
        std::string swizzle = operand.swizzle();
        if (swizzle == ".xyzw") swizzle.clear();
        if (!swizzle.empty() && std::ranges::count(swizzle, swizzle[1]) == 4) swizzle.resize(2);
        const std::string sign = one_of(before, operand.modifier(), "the source modifier");
        return sign + register_name(operand) + after[operand.modifier()] + subscript(operand) + swizzle;
    }

    std::string argument(Opcode opcode, const Operand& operand) const {
        switch (opcode) {
                // An assembler takes -0 for an integer, which has no sign.
            case Opcode::def:
                return operand.token == 0x80000000 ? "-0.0"
                                                   : fmt::to_string(std::bit_cast<float>(operand.token));
            case Opcode::defi: return std::to_string(static_cast<std::int32_t>(operand.token));
            case Opcode::defb: return operand.token != 0 ? "true" : "false";
            default: return source(operand);
        }
    }

    const Shader& shader_;
    bool is_pixel_;
    std::vector<std::string_view> general_ = split_words(general_mnemonics),
                                  pixel_ = split_words(pixel_mnemonics);
};

std::string constant_comments(const std::vector<ShaderConstant>& constants, std::string_view float_file) {
    std::string text;
    for (const ShaderConstant& constant : constants) {
        const std::string_view file = std::array<std::string_view, 4>{"b", "i", float_file, "s"}.at(
            static_cast<std::size_t>(constant.set));
        std::string registers = fmt::format("{}{}", file, constant.registers.first);
        if (constant.registers.count > 1)
            registers += fmt::format("-{}{}", file, constant.registers.first + constant.registers.count - 1);
        text += fmt::format("//   {:<10} {}\n", registers, printable(quote(constant.name)));
    }
    return text;
}

std::string place_text(const Preshader& preshader, const PreshaderPlace& place, std::int32_t components) {
    const auto first = static_cast<std::size_t>(place.offset);
    const auto count = static_cast<std::size_t>(std::clamp(components, 1, 4));
    if (place.table == PreshaderTable::literal && first + count <= preshader.literals.size() &&
        place.offset >= 0)
        return fmt::format("({})", fmt::join(std::span(preshader.literals).subspan(first, count), ", "));
    constexpr std::array files{"", "literal", "in", "", "c", "b", "i", "r"};
    return fmt::format("{}{}.{}", one_of(files, static_cast<std::size_t>(place.table), "a preshader's table"),
                       first / 4, std::string_view("xyzwxyz").substr(first % 4, count));
}

std::string preshader_comments(const Preshader& preshader) {
    static const std::map<std::uint32_t, std::string_view> names{
        {0x100, "mov"},   {0x101, "neg"}, {0x103, "rcp"}, {0x104, "frc"},  {0x105, "exp"},  {0x106, "log"},
        {0x107, "rsq"},   {0x108, "sin"}, {0x109, "cos"}, {0x10a, "asin"}, {0x10b, "acos"}, {0x10c, "atan"},
        {0x200, "min"},   {0x201, "max"}, {0x202, "lt"},  {0x203, "ge"},   {0x204, "add"},  {0x205, "mul"},
        {0x206, "atan2"}, {0x208, "div"}, {0x300, "cmp"}, {0x500, "dot"}};
    const auto operand_text = [&](const PreshaderOperand& operand, std::int32_t components) {
        return place_text(preshader, operand.place, components) +
               (operand.index ? '[' + place_text(preshader, *operand.index, 1) + ']' : "");
    };
    std::string text = "// The preshader, which sets constants before each draw:\n" +
                       constant_comments(preshader.inputs, "in");
    for (const PreshaderInstruction& step : preshader.instructions) {
        const std::string name = names.contains(step.operation) ? std::string(names.at(step.operation))
                                                                : fmt::format("{:#x}", step.operation);
        text += fmt::format("//   {} {}", name,
                            operand_text(step.destination, name == "dot" ? 1 : step.components));
        for (std::size_t i = 0; i < step.sources.size(); ++i)
            text += ", " + operand_text(step.sources[i],
                                        i == 0 && step.first_source_is_scalar ? 1 : step.components);
        text += '\n';
    }
    return text;
}

}  // namespace
}  // namespace urtext::xna::glsl

namespace urtext::xna {

Result<std::string> disassemble(const Shader& shader) {
    return guarded({}, [&] {
        if (shader.major == 0) fail(ErrorCode::unsupported, {}, "the shader is the Xbox 360's microcode");
        std::string text;
        if (!shader.constants.empty())
            text = "// Parameters:\n" + glsl::constant_comments(shader.constants, "c");
        if (shader.preshader) text += glsl::preshader_comments(*shader.preshader);
        const glsl::Disassembler disassembler(shader);
        text += disassembler.version() + '\n';
        for (const glsl::Instruction& instruction : glsl::decode(shader)) {
            try {
                text += disassembler.line(instruction) + '\n';
            } catch (Failure& failure) {
                failure.error().place.offset = instruction.offset;
                throw;
            }
        }
        return text;
    });
}

}  // namespace urtext::xna
