// Statements and flow control.
#include <algorithm>
#include <set>

#include "core/failure.hpp"
#include "xna/glsl/registers.hpp"

namespace urtext::xna::glsl {
namespace {

class Translator {
public:
    Translator(const Shader& shader, const TranslateOptions& options)
        : shader_(shader), registers_(shader, options) {}

    GlslShader run() {
        const std::vector<Instruction> instructions = decode(shader_);
        // Declarations go first, since a def applies wherever it stands.
        for_each(instructions, true,
                 [&](const Instruction& instruction) { registers_.declare(instruction); });
        for_each(instructions, false, [&](const Instruction& instruction) { translate(instruction); });
        end_function();
        if (!awaited_labels_.empty())
            malformed({}, "label {} is called, but does not follow its call", *awaited_labels_.begin());
        return registers_.finish(prototypes_ + code_);
    }

private:
    static void for_each(const std::vector<Instruction>& instructions, bool declarations, const auto& work) {
        for (const Instruction& instruction : instructions) {
            if (instruction.is_declaration() != declarations) continue;
            try {
                work(instruction);
            } catch (Failure& failure) {
                failure.error().place.offset = instruction.offset;
                throw;
            }
        }
    }

    void line(std::string_view text) { code_.append(4 * (open_.size() + 1), ' ').append(text).append("\n"); }

    void write_pending() {
        if (!pending_.empty()) line(std::exchange(pending_, {}));
    }

    void translate(const Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        const bool is_paired = instruction.is_paired && shader_.major == 1 && registers_.is_pixel();
        if (!is_paired) write_pending();
        std::optional<std::string> value = arithmetic_value(instruction, shader_, registers_);
        if (!value) value = texture_value(instruction, shader_, registers_);
        if (value) return assign(instruction, *value);
        write_pending();
        if (opcode == Opcode::nop || opcode == Opcode::phase) return;
        if (!special(instruction) && !branch(instruction) && !subroutine(instruction))
            fail(ErrorCode::unsupported, {}, "opcode {} is not one of a {} shader of model {}.{}",
                 static_cast<unsigned>(opcode), registers_.is_pixel() ? "pixel" : "vertex", shader_.major,
                 shader_.minor);
    }

    // The write waits for the next instruction, which may be this one's pair and must not see it.
    void assign(const Instruction& instruction, std::string value) {
        const Operand& destination = operand_of(instruction, 0);
        const std::string variable = registers_.destination(destination);
        if (destination.shift() != 0) value = fmt::format("({}) * exp2({}.0)", value, destination.shift());
        if (destination.saturates()) value = fmt::format("clamp({}, 0.0, 1.0)", value);
        if (instruction.predicate)
            value =
                fmt::format("choose({}, {}, {})", registers_.truth(*instruction.predicate), value, variable);
        const std::string mask = mask_text(destination.mask());
        if (shader_.major > 1 || !registers_.is_pixel())
            return line(fmt::format("{0}{1} = ({2}){1};", variable, mask, value));

        line(fmt::format("vec4 result{} = {};", ++results_, value));
        write_pending();
        pending_ = fmt::format("{0}{1} = result{2}{1};", variable, mask, results_);
        if (instruction.opcode != Opcode::texm3x2depth) return;
        write_pending();
        write_depth(variable);
    }

    void write_depth(std::string_view quotient) {
        constexpr Operand depth{0x900f0800};
        line(fmt::format("{0} = vec4({1}.y == 0.0 ? 1.0 : {1}.x / {1}.y);", registers_.destination(depth),
                         quotient));
    }

    std::string comparison(const Instruction& instruction, std::size_t first) {
        constexpr std::array names{"greaterThan", "equal",    "greaterThanEqual",
                                   "lessThan",    "notEqual", "lessThanEqual"};
        if (instruction.controls < 1 || instruction.controls > names.size())
            malformed({}, "comparison: found {}, expected 1 to 6", instruction.controls);
        return fmt::format("{}({}, {})", names[instruction.controls - 1],
                           registers_.source(operand_of(instruction, first)),
                           registers_.source(operand_of(instruction, first + 1)));
    }

    bool special(const Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::setp) {
            line(fmt::format("predicate{0} = {1}{0};", mask_text(operand_of(instruction, 0).mask()),
                             comparison(instruction, 1)));
        } else if (opcode == Opcode::texkill && registers_.is_pixel()) {
            // Its operand is written as a destination, but is read.
            const Operand& operand = operand_of(instruction, 0);
            const std::string value = registers_.has_early_textures()
                                          ? registers_.coordinates(operand.number())
                                          : registers_.source({(operand.token & 0xf0001fff) | 0xe40000});
            const std::uint32_t mask = shader_.major == 1 ? 7 : operand.mask();
            line(fmt::format("if (any(lessThan({} * vec4({}, {}, {}, {}), vec4(0.0)))) discard;", value,
                             mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3));
        } else if (opcode == Opcode::texdepth && registers_.is_pixel()) {
            write_depth(registers_.destination(operand_of(instruction, 0)));
        } else {
            return false;
        }
        return true;
    }

    void open(Opcode block, std::string_view text) {
        constexpr std::size_t deepest = 32;
        if (open_.size() >= deepest)
            fail(ErrorCode::limit, {}, "branches and loops are nested more than {} deep", deepest);
        line(text);
        open_.push_back(block);
    }

    void close(std::initializer_list<Opcode> blocks, std::string_view text) {
        if (open_.empty() || std::ranges::count(blocks, open_.back()) == 0)
            malformed({}, "the end of a branch or loop matches no start");
        open_.pop_back();
        line(text);
    }

    void leave_if(std::string_view condition) {
        if (std::ranges::count(open_, Opcode::loop) + std::ranges::count(open_, Opcode::rep) == 0)
            malformed({}, "a break is outside any loop");
        line(fmt::format("if ({}) break;", condition));
    }

    bool branch(const Instruction& instruction) {
        const auto condition = [&] { return registers_.truth(operand_of(instruction, 0)) + ".x"; };
        switch (instruction.opcode) {
            case Opcode::if_true: open(Opcode::if_true, fmt::format("if ({}) {{", condition())); break;
            case Opcode::ifc:
                open(Opcode::if_true, fmt::format("if ({}.x) {{", comparison(instruction, 0)));
                break;
            case Opcode::otherwise:
                close({Opcode::if_true}, "} else {");
                open_.push_back(Opcode::otherwise);
                break;
            case Opcode::endif: close({Opcode::if_true, Opcode::otherwise}, "}"); break;
            case Opcode::rep:
                open(Opcode::rep, fmt::format("for (int n{0} = min({1}.x, 255); n{0} > 0; --n{0}) {{",
                                              open_.size(), registers_.integers(operand_of(instruction, 0))));
                break;
            case Opcode::endrep: close({Opcode::rep}, "}"); break;
            case Opcode::loop:
                open(Opcode::loop,
                     fmt::format("{{ int outer{0} = loop_index; loop_index = {1}.y; for (int n{0} = "
                                 "min({1}.x, 255); n{0} > 0; --n{0}, loop_index += {1}.z) {{",
                                 open_.size(), registers_.integers(operand_of(instruction, 1))));
                break;
            case Opcode::endloop:
                close({Opcode::loop}, fmt::format("}} loop_index = outer{}; }}", open_.size() - 1));
                break;
            case Opcode::leave: leave_if("true"); break;
            case Opcode::breakc: leave_if(comparison(instruction, 0) + ".x"); break;
            case Opcode::breakp: leave_if(condition()); break;
            default: return false;
        }
        return true;
    }

    void end_function() {
        write_pending();
        if (!open_.empty()) malformed({}, "a branch or loop never ends");
        code_ += "}\n";
    }

    // Calls go only forward, so none recurses.
    bool subroutine(const Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::ret) {
            line("return;");
        } else if (opcode == Opcode::label) {
            const std::int32_t label = operand_of(instruction, 0).number();
            if (!labels_.insert(label).second) malformed({}, "label {} stands twice", label);
            awaited_labels_.erase(label);
            end_function();
            prototypes_ += fmt::format("void label{}();\n", label);
            code_ += fmt::format("void label{}() {{\n", label);
        } else if (opcode == Opcode::call || opcode == Opcode::callnz) {
            const std::int32_t label = operand_of(instruction, 0).number();
            awaited_labels_.insert(label);
            line(fmt::format(
                "if ({}) label{}();",
                opcode == Opcode::call ? "true" : registers_.truth(operand_of(instruction, 1)) + ".x",
                label));
        } else {
            return false;
        }
        return true;
    }

    const Shader& shader_;
    Registers registers_;
    std::string prototypes_;
    std::string code_ = "void run() {\n";
    std::string pending_;
    std::size_t results_ = 0;
    std::vector<Opcode> open_;
    std::set<std::int32_t> labels_, awaited_labels_;
};

}  // namespace
}  // namespace urtext::xna::glsl

namespace urtext::xna {

Result<GlslShader> translate(const Shader& shader, const TranslateOptions& options) {
    return guarded({}, [&] {
        if (shader.major == 0) fail(ErrorCode::unsupported, {}, "the shader is microcode for the Xbox 360");
        return glsl::Translator(shader, options).run();
    });
}

}  // namespace urtext::xna
