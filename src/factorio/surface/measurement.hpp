#pragma once

#include "urtext/factorio/search.hpp"

namespace urtext::factorio {

/// The measured value, if it meets the condition. It stops as soon as it cannot. Throws a Failure.
std::optional<double> measure_if_met(const Surface& surface, const Condition& condition,
                                     const Search& search);

}  // namespace urtext::factorio
