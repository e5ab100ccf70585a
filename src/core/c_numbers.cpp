#include "core/c_numbers.hpp"

#include <charconv>
#include <clocale>
#include <cstdlib>
#include <memory>
#include <string>

namespace urtext {

double take_double(std::string_view& text) {
    double value = 0;
    const char* const end = text.data() + text.size();
    // from_chars is five times as fast, but knows neither white space, a plus sign, hex nor overflow.
    if (const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
        error == std::errc() && (stop == end || (*stop != 'x' && *stop != 'X'))) {
        text = {stop, end};
        return value;
    }
    static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string terminated(text);
    char* stop = nullptr;
    value = strtod_l(terminated.c_str(), &stop, c_locale);
    text.remove_prefix(static_cast<std::size_t>(stop - terminated.c_str()));
    return value;
}

std::int32_t leading_integer(std::string_view text) {
    return static_cast<std::int32_t>(std::strtoll(std::string(text).c_str(), nullptr, 10));
}

}  // namespace urtext
