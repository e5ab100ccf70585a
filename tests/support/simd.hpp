#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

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
