// A shader's tokens as instructions. The numbers are Direct3D's.
#pragma once

#include "urtext/xna/shader.hpp"

namespace urtext::xna::glsl {

enum class Opcode : std::uint16_t {
    nop,
    mov,
    add,
    sub,
    mad,
    mul,
    rcp,
    rsq,
    dp3,
    dp4,
    min,
    max,
    slt,
    sge,
    exp,
    log,
    lit,
    dst,
    lrp,
    frc,
    m4x4,
    m4x3,
    m3x4,
    m3x3,
    m3x2,
    call,
    callnz,
    loop,
    ret,
    endloop,
    label,
    dcl,
    pow,
    crs,
    sgn,
    abs,
    nrm,
    sincos,
    rep,
    endrep,
    if_true,
    ifc,
    otherwise,
    endif,
    leave,
    breakc,
    mova,
    defb,
    defi,
    texcoord = 64,
    texkill,
    tex,
    texbem,
    texbeml,
    texreg2ar,
    texreg2gb,
    texm3x2pad,
    texm3x2tex,
    texm3x3pad,
    texm3x3tex,
    texm3x3spec = 76,
    texm3x3vspec,
    expp,
    logp,
    cnd,
    def,
    texreg2rgb,
    texdp3tex,
    texm3x2depth,
    texdp3,
    texm3x3,
    texdepth,
    cmp,
    bem,
    dp2add,
    dsx,
    dsy,
    texldd,
    setp,
    texldl,
    breakp,
    phase = 0xfffd,
};

enum class File : std::uint32_t {
    temporary,
    input,
    constant,
    address,  ///< In a pixel shader, the texture registers.
    rasterizer,
    color_output,
    output,
    integer,
    target,
    depth,
    sampler,
    boolean = 14,
    loop,
    position_or_face = 17,
    label,
    predicate,
};

struct Operand {
    File file() const { return static_cast<File>((token >> 28 & 7) | (token >> 8 & 0x18)); }
    std::int32_t number() const { return static_cast<std::int32_t>(token & 0x7ff); }
    bool is_relative() const { return (token & 0x2000) != 0; }

    // Of a source.
    std::uint32_t component(int place) const { return token >> (16 + 2 * place) & 3; }
    std::string swizzle() const {
        return {'.', "xyzw"[component(0)], "xyzw"[component(1)], "xyzw"[component(2)], "xyzw"[component(3)]};
    }
    std::uint32_t modifier() const { return token >> 24 & 15; }

    // Of a destination.
    std::uint32_t mask() const { return token >> 16 & 15; }
    bool saturates() const { return (token & 1 << 20) != 0; }
    /// The power of two that the result is multiplied by.
    std::int32_t shift() const { return static_cast<std::int32_t>(modifier() ^ 8) - 8; }

    std::uint32_t token = 0;
    std::uint32_t index = 0;  ///< The operand that a relative one adds to its number.
};

struct Instruction {
    bool is_declaration() const {
        return opcode == Opcode::dcl || opcode == Opcode::def || opcode == Opcode::defi ||
               opcode == Opcode::defb;
    }

    std::uint64_t offset = 0;
    Opcode opcode = Opcode::nop;
    std::uint32_t controls = 0;
    bool is_paired = false;  ///< With the one before: both read before either writes.
    std::optional<Operand> predicate;
    /// A destination comes first. The numbers of a def and the usage of a dcl are here as bare tokens.
    std::vector<Operand> operands;
};

/// What a dcl's first token says, as in "texcoord0". Throws a Failure.
std::string usage_name(std::uint32_t token);
/// Such as ".xy". Throws a Failure.
std::string mask_text(std::uint32_t mask);

/// Throws a Failure.
std::vector<Instruction> decode(const Shader& shader);

}  // namespace urtext::xna::glsl
