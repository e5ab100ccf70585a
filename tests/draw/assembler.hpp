// Shaders from assembly, by MojoShader, and from effects.
#pragma once

#include <mojoshader.h>

#include "draw/support.hpp"

namespace urtext::testing {

using ShaderPointer = std::shared_ptr<const xna::Shader>;

inline ShaderPointer from_tokens(const std::string& tokens) {
    return std::make_shared<xna::Shader>(value_of(xna::parse_shader(exact_copy(tokens))));
}

/// Lines end at a bar.
inline ShaderPointer assembled(std::string text) {
    std::ranges::replace(text, '|', '\n');
    text += '\n';
    const MOJOSHADER_parseData* const made =
        MOJOSHADER_assemble("test", text.c_str(), static_cast<unsigned>(text.size()), nullptr, 0, nullptr, 0,
                            nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr);
    const std::string problem = made->error_count > 0 ? made->errors[0].error : "";
    std::string tokens = problem.empty() ? std::string(made->output, made->output_len) : "";
    MOJOSHADER_freeParseData(made);
    if (!problem.empty()) throw std::runtime_error(problem + " in\n" + text);
    // It leaves out the usages of a pixel shader's inputs. Here v0 is texcoord0, v1 color0 and v2 normal0.
    for (std::uint32_t input = 0; input < 3 && text.starts_with("ps_3"); ++input) {
        const std::size_t at = tokens.find(bytes_of(0x0200001f, 0x80000000, 0x900f0000 | input));
        if (at != std::string::npos) tokens[at + 4] = std::array<char, 3>{5, 10, 3}[input];
    }
    // It knows no predicates either: `add r0, r1, r1` stands for `(p0) mov r0, r1`.
    if (const std::size_t at = tokens.find(bytes_of(0x03000002, 0x800f0000, 0x80e40001, 0x80e40001));
        at != std::string::npos)
        tokens.replace(at, 12, bytes_of(0x13000001, 0x800f0000, 0xb0e41000));
    return from_tokens(tokens);
}

inline std::vector<ShaderPointer> shaders_of(const xna::Effect& effect) {
    std::vector<ShaderPointer> all;
    std::ranges::transform(effect.objects, std::back_inserter(all), &xna::EffectObject::shader);
    for (const xna::EffectTechnique& technique : effect.techniques) {
        for (const xna::EffectPass& pass : technique.passes)
            std::ranges::transform(pass.states, std::back_inserter(all), &xna::EffectState::shader);
    }
    std::erase(all, nullptr);
    return all;
}

}  // namespace urtext::testing
