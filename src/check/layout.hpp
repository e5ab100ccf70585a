// Whether an archive holds its files where and how its engine looks for them.
#pragma once

#include "formats/engine.hpp"

namespace urtext::check {

struct Layout {
    Warnings faults;
    bool is_misplaced = false;  ///< Its levels would lack all that lies with them.
};

Layout layout_of(const Source& archive, const formats::Engine& engine);

}  // namespace urtext::check
