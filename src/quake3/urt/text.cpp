#include "urtext/quake3/urt/text.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/info_string.hpp"
#include "quake3/urt/choices.hpp"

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

constexpr std::string_view digits = "0123456789";

// For each field, whether it is a float.
std::vector<bool> parse_format(std::string_view format) {
    std::vector<bool> fields;
    for (std::string_view rest = format;; rest.remove_prefix(3)) {
        const std::string_view conversion = rest.substr(0, rest.find(','));
        if (conversion != "%i" && conversion != "%d" && conversion != "%f") {
            fail(ErrorCode::unsupported, {},
                 "unsupported: the template has {}; only %i, %d and %f between commas are known",
                 quote(conversion));
        }
        fields.push_back(conversion == "%f");
        if (conversion.size() == rest.size()) return fields;
    }
}

class Scanner {
public:
    explicit Scanner(std::string_view input) : input_(input.substr(0, input.find('\0'))) {}

    Scan run(const std::vector<bool>& fields) && {
        for (field_ = 1; field_ <= fields.size(); ++field_) {
            const std::size_t start = position_;
            const bool last = field_ == fields.size();
            const bool is_float = fields[field_ - 1];
            const bool counted = is_float ? pass_float(last) : pass(digits) > 0;
            if (static_cast<unsigned char>(next()) > 127)
                unknown("a byte above 127, such as a byte-order mark,");
            if (position_ - start > choices::longest_field)
                unknown(fmt::format("a length of over {} bytes", choices::longest_field));

            const std::string_view text = input_.substr(start, position_ - start);
            is_float ? scan_.stored.emplace_back(text_to_float(text))
                     : scan_.stored.emplace_back(text_to_int(text));
            scan_.result += counted ? 1 : 0;
            if (!counted && scan_.first_empty_field == 0) scan_.first_empty_field = field_;
            if (!last && pass(",", 1) == 0) {
                scan_.result = position_ == input_.size() ? choices::result_at_end_of_input : -1;
                break;
            }
        }
        scan_.consumed = position_;
        return std::move(scan_);
    }

private:
    char next() const { return position_ < input_.size() ? input_[position_] : '\0'; }

    std::size_t pass(std::string_view characters, std::size_t most = std::string_view::npos) {
        const std::string_view rest = input_.substr(position_, most);
        const std::size_t count = std::min(rest.find_first_not_of(characters), rest.size());
        position_ += count;
        return count;
    }

    [[noreturn]] void unknown(std::string_view what) const {
        fail(ErrorCode::unsupported, at_byte(position_),
             "unsupported: field {} has {} and what the game does with that is not known", field_, what);
    }

    bool pass_float(bool last) {
        pass(choices::white_space);
        const std::size_t start = position_;
        pass("+-", 1);
        std::size_t count = pass(digits);
        if (pass(".", 1) > 0) count += pass(digits);
        if (position_ == start) return false;

        if (count == 0) unknown("a sign or a point without a digit,");
        if (next() == 'E') unknown("an upper-case E,");
        if (next() == '+' || next() == '-' || next() == '.') unknown("a second sign or point,");
        if (!last && white_space_may_lead_to_comma()) unknown("white space after its first digit,");
        return true;
    }

    // The module may or may not take white space in a number as part of it. That matters only if a comma then
    // follows.
    bool white_space_may_lead_to_comma() const {
        if (choices::white_space.find(next()) == std::string_view::npos) return false;
        const std::size_t end =
            input_.find_first_not_of(fmt::format("{}{}+-.E", choices::white_space, digits), position_);
        return end != std::string_view::npos && input_[end] == ',';
    }

    std::string_view input_;
    std::size_t position_ = 0;
    std::size_t field_ = 0;
    Scan scan_;
};

}  // namespace

Result<InfoLookup::Found> InfoLookup::find(const char* info, const char* key) {
    return guarded({}, [&]() -> Found {
        if (!info || !key) return {};
        const void* const buffers_start = &buffers;
        const void* const buffers_end = &buffers + 1;
        for (const void* argument : {info, key}) {
            if (!std::less()(argument, buffers_start) && std::less()(argument, buffers_end)) {
                fail(ErrorCode::unsupported, {},
                     "unsupported: an argument points into a result buffer; copy it first");
            }
        }
        if (const std::size_t length = std::string_view(info).size(); length >= buffer_size) {
            fail(ErrorCode::unsupported, {},
                 "unsupported: the info string has {} bytes, and what happens from {} up is not known",
                 length, buffer_size);
        }
        selector = !selector;
        std::array<char, buffer_size>& buffer = buffers[selector ? 1 : 0];
        for (InfoPairs pairs(info); pairs.next();) {
            // The module copies each value before it compares the key.
            *std::ranges::copy(pairs.value, buffer.begin()).out = '\0';
            if (equal_without_case(pairs.key, key)) return {buffer.data(), true};
        }
        return {};
    });
}

// The next three are stock Quake 3's conversions, which Urban Terror's are taken to be.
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

Result<Scan> scan(std::string_view input, std::string_view format) {
    return guarded({}, [&] { return Scanner(input).run(parse_format(format)); });
}

}  // namespace urtext::quake3::urt
