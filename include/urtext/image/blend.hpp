// What the materials of Quake 3 and of id Tech 4 both blend with.
#pragma once

namespace urtext {

/// As for glBlendFunc.
enum class BlendFactor {
    one,
    zero,
    source_color,
    one_minus_source_color,
    source_alpha,
    one_minus_source_alpha,
    destination_color,
    one_minus_destination_color,
    destination_alpha,
    one_minus_destination_alpha,
    source_alpha_saturate,
};

}  // namespace urtext
