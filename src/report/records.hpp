#pragma once

#include "core/typed_text.hpp"

namespace urtext {

/// Ends a record whose numbers are to be compared as doubles. It includes its leading blank.
constexpr std::string_view double_precision_field = " precision=double";

/// The lines of a report that are not blank. Throws a Failure if one starts with no kind.
std::vector<Line> split_records(std::string_view report);

/// Up to the next blank that is not in quotes. Empty at the end.
std::string_view take_field(std::string_view& rest);

}  // namespace urtext
