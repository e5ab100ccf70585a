#include "xna/glsl/registers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/failure.hpp"

namespace urtext::xna::glsl {
namespace {

constexpr std::string_view component_names = "xyzw";
constexpr std::int32_t float_registers = 256;

std::int32_t number_below(std::int32_t count, std::int32_t number, std::string_view what) {
    if (number >= count) malformed({}, "{}: found number {}, expected less than {}", what, number, count);
    return number;
}

std::string float_text(std::uint32_t bits) {
    const auto value = std::bit_cast<float>(bits);
    return std::isfinite(value) ? fmt::format("{:.8e}", value) : fmt::format("uintBitsToFloat({}u)", bits);
}

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

}  // namespace

Registers::Registers(const Shader& shader, const TranslateOptions& options)
    : shader_(shader), options_(options), result_{.stage = shader.stage} {
    if (is_pixel()) {
        bind_output("color0", shader.major == 1 ? "r[0]" : "target[0]");
    } else if (shader.major < 3) {
        bind_output("position0", "raster[0]");
    }
}

std::string Registers::input(const std::string& usage) {
    add_once(result_.inputs, usage);
    return "in_" + usage;
}

void Registers::bind_output(const std::string& usage, const std::string& value) {
    add_once(result_.outputs, usage);
    copies_out_["out_" + usage] = value;
}

void Registers::declare(const Instruction& instruction) {
    const std::vector<Operand>& operands = instruction.operands;
    const bool is_single = instruction.opcode == Opcode::dcl || instruction.opcode == Opcode::defb;
    if (operands.size() != (is_single ? 2 : 5))
        malformed({}, "a declaration has {} operands, expected {}", operands.size(), is_single ? 2 : 5);
    if (instruction.opcode == Opcode::dcl) return declare_usage(operands[0].token, operands[1]);
    const std::int32_t number = operands[0].number();
    const auto four = [&](const auto& text) {
        return fmt::format("vec4({}, {}, {}, {})", text(operands[1].token), text(operands[2].token),
                           text(operands[3].token), text(operands[4].token));
    };
    if (instruction.opcode == Opcode::defb) booleans_[number] = operands[1].token != 0 ? "true" : "false";
    if (instruction.opcode == Opcode::def) floats_[number] = four(float_text);
    if (instruction.opcode == Opcode::defi)
        integers_[number] = 'i' + four([](std::uint32_t bits) {
                                return std::clamp(static_cast<std::int32_t>(bits), -0xffff, 0xffff);
                            });
}

void Registers::declare_usage(std::uint32_t usage_token, const Operand& operand) {
    const std::int32_t number = operand.number();
    if (operand.file() == File::sampler) {
        const std::uint32_t type = usage_token >> 27 & 15;
        if (type >= 3) kind_of(number) = type == 3 ? TextureKind::cube : TextureKind::volume;
    } else if (operand.file() == File::input && (!is_pixel() || shader_.major == 3)) {
        const std::string mask = mask_text(is_pixel() ? operand.mask() : 15);
        copies_in_[fmt::format("v[{}]{}", number_below(16, number, "input"), mask)] =
            input(usage_name(usage_token)) + mask;
    } else if (operand.file() == File::output && !is_pixel()) {
        bind_output(usage_name(usage_token), fmt::format("o[{}]", number_below(12, number, "output")));
    }
}

std::string Registers::index_of(const Operand& operand) const {
    const Operand index{operand.index};
    if (index.file() == File::loop) return "loop_index";
    if (index.file() != File::address || is_pixel())
        malformed({}, "a register is indexed by neither a0 nor aL");
    return fmt::format("int(address.{})", component_names[index.component(0)]);
}

std::string Registers::indexed(std::string_view array, std::int32_t size, const Operand& operand,
                               std::int32_t skip) {
    const std::int32_t number =
        number_below(size, operand.number() + skip, fmt::format("register {}", array));
    if (!operand.is_relative()) return fmt::format("{}[{}]", array, number);
    return fmt::format("{}[clamp({} + {}, 0, {})]", array, index_of(operand), number, size - 1);
}

std::string Registers::constant(const Operand& operand, std::int32_t skip) {
    const std::int32_t number = number_below(float_registers, operand.number() + skip, "constant");
    if (operand.is_relative()) {
        indexes_constants_ = true;
        return fmt::format("constant_at({} + {})", index_of(operand), number);
    }
    const auto defined = floats_.find(number);
    if (defined == floats_.end()) result_.constant_count = std::max(result_.constant_count, number + 1);
    const std::string value =
        defined != floats_.end() ? defined->second : fmt::format("{}c[{}]", prefix(), number);
    return is_pixel() && shader_.major == 1 ? fmt::format("clamp({}, -1.0, 1.0)", value) : value;
}

std::string Registers::coordinates(std::int32_t number) {
    return input(fmt::format("texcoord{}", number_below(8, number, "texture register")));
}

std::string Registers::name(const Operand& operand, std::int32_t skip) {
    const std::int32_t number = operand.number() + skip;
    switch (operand.file()) {
        case File::temporary: return indexed("r", 32, operand, skip);
        case File::constant: return constant(operand, skip);
        case File::input:
            if (!is_pixel() || shader_.major == 3) return indexed("v", 16, operand, skip);
            return fmt::format("clamp({}, 0.0, 1.0)",
                               input(fmt::format("color{}", number_below(2, number, "colour input"))));
        case File::address:
            if (!is_pixel()) return "address";
            return has_early_textures() ? indexed("t", 4, operand, skip) : coordinates(number);
        case File::loop: return "vec4(float(loop_index))";
        case File::position_or_face:
            if (!is_pixel()) break;
            return number == 0 ? "vec4(gl_FragCoord.xy - 0.5, 0.0, 0.0)"
                               : "vec4(gl_FrontFacing ? 1.0 : -1.0)";
        default: break;
    }
    malformed({}, "a source is in register file {}, which cannot be read",
              static_cast<std::uint32_t>(operand.file()));
}

std::string Registers::source(const Operand& operand, std::int32_t skip) {
    static constexpr std::array<std::string_view, 13> modifiers{"{}",
                                                                "(-{})",
                                                                "({} - 0.5)",
                                                                "(0.5 - {})",
                                                                "(2.0 * {} - 1.0)",
                                                                "(1.0 - 2.0 * {})",
                                                                "(1.0 - {})",
                                                                "(2.0 * {})",
                                                                "(-2.0 * {})",
                                                                "projected({0}, {0}.z)",
                                                                "projected({0}, {0}.w)",
                                                                "abs({})",
                                                                "(-abs({}))"};
    std::string value = name(operand, skip) + operand.swizzle();
    if (value.ends_with(".xyzw")) value.resize(value.size() - 5);
    return fmt::format(
        fmt::runtime(modifiers[number_below(modifiers.size(), static_cast<std::int32_t>(operand.modifier()),
                                            "source's modifier")]),
        value);
}

std::string Registers::destination(const Operand& operand) {
    const std::int32_t number = operand.number();
    const File file = operand.file();
    if (file == File::temporary || (file == File::address && (!is_pixel() || has_early_textures())))
        return name(operand, 0);
    std::string variable;
    if (is_pixel() && file == File::target) {
        variable = indexed("target", 4, operand, 0);
        bind_output(fmt::format("color{}", number), variable);
    } else if (is_pixel() && file == File::depth) {
        variable = "depth";
        bind_output("depth0", variable);
    } else if (!is_pixel() && file == File::output) {
        variable = indexed("o", 12, operand, 0);
        if (shader_.major < 3) bind_output(fmt::format("texcoord{}", number), variable);
    } else if (!is_pixel() && file == File::color_output) {
        variable = indexed("target", 2, operand, 0);
        bind_output(fmt::format("color{}", number), fmt::format("clamp({}, 0.0, 1.0)", variable));
    } else if (!is_pixel() && file == File::rasterizer) {
        variable = indexed("raster", 3, operand, 0);
    } else {
        malformed({}, "a destination is in register file {}, which cannot be written",
                  static_cast<std::uint32_t>(file));
    }
    return variable;
}

std::string Registers::truth(const Operand& operand) {
    std::string value;
    if (operand.file() == File::predicate) {
        value = "predicate" + operand.swizzle();
    } else if (operand.file() == File::boolean) {
        const auto defined = booleans_.find(number_below(16, operand.number(), "Boolean register"));
        value = fmt::format("bvec4({})", defined != booleans_.end()
                                             ? defined->second
                                             : fmt::format("{}b[{}]", prefix(), operand.number()));
    } else {
        malformed({}, "a condition is neither a Boolean register nor the predicate");
    }
    constexpr std::uint32_t logical_not = 13;
    return operand.modifier() == logical_not ? fmt::format("not({})", value) : value;
}

std::string Registers::integers(const Operand& operand) {
    if (operand.file() != File::integer) malformed({}, "a loop's count is not in an integer register");
    const auto defined = integers_.find(number_below(16, operand.number(), "integer register"));
    return defined != integers_.end() ? defined->second : fmt::format("{}i[{}]", prefix(), operand.number());
}

TextureKind& Registers::kind_of(std::int32_t number) {
    const bool is_declared = shader_.major > 1;
    number_below(is_declared ? 16 : static_cast<std::int32_t>(options_.bound_kinds.size()), number,
                 "sampler");
    return samplers_.try_emplace(number, is_declared ? TextureKind::flat : options_.bound_kinds[number])
        .first->second;
}

void Registers::expect_cube(std::int32_t number) {
    if (kind_of(number) == TextureKind::flat) kind_of(number) = TextureKind::cube;
}

std::string_view Registers::axes(std::int32_t number) {
    return kind_of(number) == TextureKind::flat ? ".xy" : ".xyz";
}

std::string Registers::sample(std::int32_t number, std::string_view at, std::string_view function,
                              std::string_view rest) {
    return fmt::format("{}({}s{}, ({}){}{})", function, prefix(), number, at, axes(number), rest);
}

GlslShader Registers::finish(std::string_view functions) {
    if (!is_pixel() && !copies_out_.contains("out_position0"))
        malformed({}, "the vertex shader has no position among its outputs");
    for (const auto& [number, kind] : samplers_) result_.samplers.push_back({number, kind});
    std::string& code = result_.code;
    code = R"(vec4 r[32], v[16], t[4], o[12], target[4], raster[3], address, depth;
bvec4 predicate;
int loop_index;
const float largest = 3.4028234e38;
vec4 projected(vec4 value, float by) { return vec4(by == 0.0 ? vec2(1.0) : value.xy / by, value.zw); }
float power(float base, float exponent) { return exponent == 0.0 ? 1.0 : pow(abs(base), exponent); }
vec4 choose(bvec4 first, vec4 a, vec4 b) { return mix(b, a, first); }
)";
    if (indexes_constants_) {
        for (const ShaderConstant& entry : shader_.constants) {
            if (entry.set == RegisterSet::single)
                result_.constant_count =
                    std::max(result_.constant_count, entry.registers.first + entry.registers.count);
        }
        if (shader_.constants.empty() || result_.constant_count == 0 ||
            result_.constant_count > float_registers)
            result_.constant_count = float_registers;
        code += "vec4 constant_at(int number) {\n";
        for (const auto& [number, value] : floats_)
            code += fmt::format("    if (number == {}) return {};\n", number, value);
        code += fmt::format(
            "    return number >= 0 && number < {0} ? {1}c[clamp(number, 0, {0} - 1)] : vec4(0.0);\n}}\n",
            result_.constant_count, prefix());
    }
    code += functions;
    code += R"(void shade() {
    for (int n = 0; n < 32; ++n) r[n] = vec4(0.0);
    for (int n = 0; n < 16; ++n) v[n] = vec4(0.0);
    for (int n = 0; n < 12; ++n) o[n] = vec4(0.0);
    for (int n = 0; n < 4; ++n) target[n] = t[n] = vec4(0.0);
    raster[0] = address = depth = vec4(0.0);
    predicate = bvec4(false);
    loop_index = 0;
)";
    for (const auto& [variable, value] : copies_in_) code += fmt::format("    {} = {};\n", variable, value);
    code += "    run();\n";
    for (const auto& [variable, value] : copies_out_) code += fmt::format("    {} = {};\n", variable, value);
    code += "}\n";
    return std::move(result_);
}

}  // namespace urtext::xna::glsl
