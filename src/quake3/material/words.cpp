#include "quake3/material/words.hpp"

namespace urtext::quake3 {

bool MaterialWords::numbers(std::span<float> values) {
    for (float& value : values) {
        const std::optional<std::string_view> word = next_on_line();
        if (!word) return false;
        value = static_cast<float>(leading_double(*word));
    }
    return true;
}

Wave MaterialWords::wave_without_shape() {
    std::array<float, 4> values{};
    numbers(values);
    return {Wave::Shape::sine, values[0], values[1], values[2], values[3]};
}

Wave MaterialWords::wave() {
    using enum Wave::Shape;
    const std::string shape = argument();
    if (shape.empty()) return {};
    Wave read = wave_without_shape();
    read.shape = chosen<Wave::Shape>(shape, {{"square", square},
                                             {"triangle", triangle},
                                             {"sawtooth", sawtooth},
                                             {"inversesawtooth", inverse_sawtooth},
                                             {"noise", noise}})
                     .value_or(sine);
    return read;
}

}  // namespace urtext::quake3
