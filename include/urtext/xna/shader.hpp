// Direct3D 9 shaders, and the preshaders that compute their constants on the processor. A Shader keeps its
// code alive. Any thread may parse one, or read the result. A fault is an error with its byte offset.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::xna {

enum class ParameterClass : std::uint32_t { scalar, vector, row_matrix, column_matrix, object, structure };

enum class ParameterType : std::uint32_t {
    nothing,
    boolean,
    integer,
    single,
    string,
    texture,
    texture_1d,
    texture_2d,
    texture_3d,
    texture_cube,
    sampler,
    sampler_1d,
    sampler_2d,
    sampler_3d,
    sampler_cube,
    pixel_shader,
    vertex_shader,
};

constexpr bool is_texture(ParameterType type) {
    return type >= ParameterType::texture && type <= ParameterType::texture_cube;
}

constexpr bool is_numeric(ParameterType type) {
    return type >= ParameterType::boolean && type <= ParameterType::single;
}

constexpr bool is_sampler(ParameterType type) {
    return type >= ParameterType::sampler && type <= ParameterType::sampler_cube;
}

constexpr bool is_shader(ParameterType type) {
    return type == ParameterType::pixel_shader || type == ParameterType::vertex_shader;
}

enum class RegisterSet : std::uint16_t { boolean, integer, single, sampler };

/// Where a shader expects the effect's parameter of this name.
struct ShaderConstant {
    std::string name;
    RegisterSet set = RegisterSet::single;
    Range registers;  ///< Only so many are to be set, even if the parameter is larger.
    ParameterClass kind = ParameterClass::scalar;
    ParameterType type = ParameterType::nothing;
    std::int32_t rows = 0;
    std::int32_t columns = 0;
    std::int32_t elements = 0;
};

enum class PreshaderTable : std::uint32_t {
    literal = 1,
    input = 2,
    output = 4,
    boolean_output = 5,
    integer_output = 6,
    temporary = 7
};

struct PreshaderPlace {
    PreshaderTable table = PreshaderTable::literal;
    std::int32_t offset = 0;  ///< In components, four to a register.
};

struct PreshaderOperand {
    PreshaderPlace place;
    std::optional<PreshaderPlace> index = {};  ///< Of a number of registers to add, which is not checked.
};

struct PreshaderInstruction {
    std::uint32_t operation = 0;  ///< Such as 0x204, add.
    std::int32_t components = 1;
    bool first_source_is_scalar = false;
    std::vector<PreshaderOperand> sources = {};
    PreshaderOperand destination = {};
};

struct Preshader {
    std::vector<ShaderConstant> inputs;
    std::vector<double> literals;
    std::vector<PreshaderInstruction> instructions;
};

enum class ShaderStage { vertex, pixel };

struct Shader {
    ShaderStage stage = ShaderStage::vertex;
    std::int32_t major = 0;  ///< 0 for the Xbox 360's microcode, of which only the code is kept.
    std::int32_t minor = 0;
    Blob code = {};  ///< Its instructions are known to end within it.
    std::vector<ShaderConstant> constants = {};
    std::optional<Preshader> preshader = {};
};

/// `name` is for messages.
[[nodiscard]] Result<Shader> parse_shader(const Blob& code, std::string_view name = {});

}  // namespace urtext::xna
