// How Urban Terror's game module reads and writes text. These rules come from a published analysis, and have
// not been run against that module: see docs/urban-terror.md. Input whose outcome is not known gets the error
// code `unsupported`. The functions are pure, and an InfoLookup is for one thread at a time.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext::quake3::urt {

/// The module's Info_ValueForKey, with its two result buffers.
class InfoLookup {
public:
    static constexpr std::size_t buffer_size = 8192;

    struct Found {
        /// A hit points into the selected buffer, even if it is empty, and lasts through one further lookup.
        /// A miss points to a constant empty string.
        const char* value = "";
        bool hit = false;
    };

    /// The first value of `key`, compared without ASCII case. Either may be null, which is a miss that
    /// changes nothing. Any other lookup flips the selector first.
    [[nodiscard]] Result<Found> find(const char* info, const char* key);

    bool selector = false;
    std::array<std::array<char, buffer_size>, 2> buffers{};
};

/// The module's atoi: white space, a sign, and digits that wrap around at 32 bits.
std::int32_t text_to_int(std::string_view text);
/// The module's atof, which rounds at each digit and knows no exponent. It is often not the nearest f32.
float text_to_float(std::string_view text);
/// The module's %f: six decimals, cut off and not rounded. Unsupported for NaN and from 2^31 up, where it
/// prints garbage.
[[nodiscard]] Result<std::string> float_to_text(float value);

struct Scan {
    /// How many fields held a number, or -1 if a comma was missing.
    std::int32_t result = 0;
    /// A value for each field that was reached, 0 if it held none. The destinations of the others are
    /// untouched.
    std::vector<std::variant<std::int32_t, float>> stored;
    /// How many bytes of the input it went through.
    std::size_t consumed = 0;
    /// The first field that held no number, counted from 1, or 0.
    std::size_t first_empty_field = 0;
};

/// The module's own sscanf, for a `format` of %i, %d and %f between commas. An integer takes no sign and no
/// white space.
[[nodiscard]] Result<Scan> scan(std::string_view input, std::string_view format);

}  // namespace urtext::quake3::urt
