#pragma once

// clang-format off
#include "core/simd_targets.hpp"
#include <hwy/targets.h>
// clang-format on

#include <gtest/gtest.h>

namespace urtext::testing {

/// Runs `check` once with each instruction set that this processor has.
void on_every_simd_target(const auto& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace urtext::testing
