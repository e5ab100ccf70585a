#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/ascii.hpp"
#include "urtext/image/blend.hpp"

namespace urtext {

/// By OpenGL's name for it, in any case.
inline std::optional<BlendFactor> blend_factor_named(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"gl_one", "gl_zero", "gl_src_color", "gl_one_minus_src_color", "gl_src_alpha",
         "gl_one_minus_src_alpha", "gl_dst_color", "gl_one_minus_dst_color", "gl_dst_alpha",
         "gl_one_minus_dst_alpha", "gl_src_alpha_saturate"});
    const auto found =
        std::ranges::find_if(names, [&](std::string_view known) { return equal_without_case(known, name); });
    if (found == names.end()) return std::nullopt;
    return static_cast<BlendFactor>(found - names.begin());
}

}  // namespace urtext
