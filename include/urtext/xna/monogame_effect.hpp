// MonoGame's own compiled effects: MGFX, of versions 5 to 11. One keeps its code alive. Any thread may parse
// one, or read the result. Every index is checked; a fault is an error with its byte offset.
#pragma once

#include "urtext/xna/effect.hpp"

namespace urtext::xna {

struct MonoGameEffect {
    struct Sampler {
        std::string name;  ///< In the GLSL.
        std::int32_t slot = 0;
        std::size_t parameter = 0;  ///< That of its texture, in `parameters`.
    };

    struct Shader {
        ShaderStage stage = ShaderStage::vertex;
        Blob code;  ///< GLSL as text for OpenGL, and otherwise the platform's bytecode.
        std::vector<Sampler> samplers;
    };

    struct Pass {
        std::string name;
        /// In `shaders`.
        std::optional<std::size_t> vertex_shader;
        std::optional<std::size_t> pixel_shader;
    };

    struct Technique {
        std::string name;
        std::vector<Pass> passes;
    };

    Blob code;  ///< All of it, as it was given.
    std::int32_t version = 0;
    std::int32_t profile = 0;  ///< 0 is OpenGL, and 1 DirectX 11.
    /// Only those that a shader uses. The file keeps no samplers among them, and no annotations.
    std::vector<EffectParameter> parameters;
    std::vector<Technique> techniques;
    std::vector<Shader> shaders;
};

/// `name` is for messages.
[[nodiscard]] Result<MonoGameEffect> parse_monogame_effect(const Blob& code, std::string_view name = {});

}  // namespace urtext::xna
