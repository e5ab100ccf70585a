// Stock Quake 3's conversions, which Urban Terror's are taken to be.
#include <cmath>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "quake3/urt/choices.hpp"
#include "urtext/quake3/urt/text.hpp"

namespace urtext::quake3::urt {
namespace {

// Bytes are compared as signed, so those from 128 up are white space too.
bool take_sign(std::string_view& text) {
    while (!text.empty() && text[0] != '\0' && static_cast<signed char>(text[0]) <= ' ')
        text.remove_prefix(1);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

void take_digits(std::string_view& text, const auto& use) {
    for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) use(text[0] - '0');
}

}  // namespace

std::int32_t text_to_int(std::string_view text) {
    const bool negative = take_sign(text);
    std::uint32_t value = 0;
    take_digits(text, [&](int digit) { value = value * 10 + digit; });
    return static_cast<std::int32_t>(negative ? 0 - value : value);
}

float text_to_float(std::string_view text) {
    const bool negative = take_sign(text);
    float value = 0;
    take_digits(text, [&](int digit) { value = value * 10 + static_cast<float>(digit); });
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        float scale = 0.1f;
        take_digits(text, [&](int digit) {
            value += static_cast<float>(digit) * scale;
            scale *= 0.1f;
        });
    }
    return negative ? -value : value;
}

Result<std::string> float_to_text(float value) {
    return guarded({}, [&] {
        float rest = std::abs(value);
        if (!(rest < 0x1p31f))
            fail(ErrorCode::unsupported, {}, "unsupported: the module prints garbage for {}", value);
        std::string text = fmt::format("{}{}.", value < 0 ? "-" : "", static_cast<std::int32_t>(rest));
        for (int i = 0; i < choices::decimals; ++i) {
            rest = (rest - std::trunc(rest)) * 10;
            text += static_cast<char>('0' + static_cast<int>(rest) % 10);
        }
        return text;
    });
}

}  // namespace urtext::quake3::urt
