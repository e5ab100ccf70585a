// Game files hold numbers that glTF forbids.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace urtext::scene {

template <std::size_t Size>
std::array<float, Size> finite(std::array<float, Size> numbers) {
    std::ranges::replace_if(numbers, [](float number) { return !std::isfinite(number); }, 0.0f);
    return numbers;
}

/// From 0 to 1.
template <std::size_t Size>
std::array<float, Size> saturated(std::array<float, Size> numbers) {
    for (float& number : numbers) number = number > 0 ? std::min(number, 1.0f) : 0;
    return numbers;
}

/// With a length of 1. What has no direction gets that of the last axis.
template <std::size_t Size>
std::array<float, Size> unit(std::array<float, Size> numbers) {
    double squared = 0;
    for (const float number : numbers) squared += static_cast<double>(number) * static_cast<double>(number);
    if (!std::isnormal(squared)) {
        numbers = {};
        numbers.back() = 1;
        return numbers;
    }
    for (float& number : numbers)
        number = static_cast<float>(static_cast<double>(number) / std::sqrt(squared));
    return numbers;
}

}  // namespace urtext::scene
