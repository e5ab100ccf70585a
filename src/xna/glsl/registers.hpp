#pragma once

#include <map>

#include "urtext/xna/glsl.hpp"
#include "xna/glsl/instructions.hpp"

namespace urtext::xna::glsl {

/// Spells a shader's registers in GLSL, and keeps track of what must be declared for them. Faults are
/// Failures.
class Registers {
public:
    Registers(const Shader& shader, const TranslateOptions& options);

    bool is_pixel() const { return shader_.stage == ShaderStage::pixel; }
    /// Before ps_1_4, texture registers hold what was sampled, and can be written.
    bool has_early_textures() const { return is_pixel() && shader_.major == 1 && shader_.minor < 4; }

    /// dcl and the three defs.
    void declare(const Instruction& instruction);

    /// A vec4, swizzled and modified. `skip` is added to the register's number.
    std::string source(const Operand& operand, std::int32_t skip = 0);
    /// A vec4 that can be assigned to.
    std::string destination(const Operand& operand);
    /// A bvec4, of a Boolean register or the predicate.
    std::string truth(const Operand& operand);
    std::string integers(const Operand& operand);
    /// The interpolated coordinates of a texture register, whatever that holds by now.
    std::string coordinates(std::int32_t number);
    /// Sampling at a vec4. `function` is GLSL's, and `rest` its arguments after the coordinates.
    std::string sample(std::int32_t number, std::string_view at, std::string_view function = "texture",
                       std::string_view rest = {});
    /// The part of a vec4 that a sampler takes: ".xy" or ".xyz".
    std::string_view axes(std::int32_t number);
    void expect_cube(std::int32_t number);

    /// Wraps the translated functions, of which the first is `void run()`, in a whole shader.
    GlslShader finish(std::string_view functions);

private:
    std::string name(const Operand& operand, std::int32_t skip);
    std::string indexed(std::string_view array, std::int32_t size, const Operand& operand, std::int32_t skip);
    std::string constant(const Operand& operand, std::int32_t skip);
    std::string index_of(const Operand& operand) const;
    std::string input(const std::string& usage);
    void bind_output(const std::string& usage, const std::string& value);
    void declare_usage(std::uint32_t usage_token, const Operand& operand);
    TextureKind& kind_of(std::int32_t number);
    std::string_view prefix() const { return is_pixel() ? "ps_" : "vs_"; }

    const Shader& shader_;
    const TranslateOptions& options_;
    GlslShader result_;
    std::map<std::int32_t, std::string> floats_, integers_, booleans_;  // What the shader defines.
    std::map<std::int32_t, TextureKind> samplers_;
    std::map<std::string, std::string> copies_in_, copies_out_;  // By what is assigned to.
    bool indexes_constants_ = false;
};

/// The vec4 that an instruction computes, or empty if it is of another kind. Both may throw a Failure.
std::optional<std::string> arithmetic_value(const Instruction& instruction, const Shader& shader,
                                            Registers& registers);
std::optional<std::string> texture_value(const Instruction& instruction, const Shader& shader,
                                         Registers& registers);

/// Fails if the instruction has too few operands.
const Operand& operand_of(const Instruction& instruction, std::size_t index);

}  // namespace urtext::xna::glsl
