#pragma once

#include <string_view>

namespace urtext {

enum class Closeness { same_double, same_float, within_tolerance };

/// Whether two words of a report are equal, or are numbers that are so close.
bool are_equal_numbers(std::string_view first, std::string_view second, Closeness closeness);

}  // namespace urtext
