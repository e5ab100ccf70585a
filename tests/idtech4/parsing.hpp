#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/idtech4_files.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::testing {

using namespace idtech4;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;

/// A change to a sample, and the error that it must give.
struct Fault {
    std::string part;
    std::string replacement;
    std::string error;
};

void expect_errors(const auto& parse, const std::string& sample, const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        const std::string text = replaced(sample, fault.part, fault.replacement);
        EXPECT_THAT(error_of(parse(as_bytes(text), "sample", {})), HasSubstr("sample: " + fault.error));
    }
}

template <class Items>
auto listed(const Items& items) {
    return std::vector(std::begin(items), std::end(items));
}

inline auto is_near(const Vec3& expected, float tolerance = 1e-5f) {
    return Pointwise(FloatNear(tolerance), expected);
}

}  // namespace urtext::testing
