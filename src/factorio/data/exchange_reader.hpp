#pragma once

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "urtext/factorio/exchange.hpp"

namespace urtext::factorio {

/// The inflated bytes of an exchange string, whose offsets its errors give.
class ExchangeReader : public Reader {
public:
    using Reader::Reader;

    bool flag(std::string_view field) {
        const auto byte = read<std::uint8_t>(field);
        if (byte > 1) malformed(at_byte(offset() - 1), "{}: found {}, expected 0 or 1", field, byte);
        return byte != 0;
    }

    /// Reads a count of items that take at least a byte each.
    std::uint32_t count(std::string_view field) {
        const auto small = read<std::uint8_t>(field);
        const std::uint32_t found = small == 255 ? read<std::uint32_t>(field) : small;
        if (found > remaining())
            malformed(at_byte(offset()), "{}: found a count of {}, but {} bytes are left", field, found,
                      remaining());
        return found;
    }

    std::string text(std::string_view field) { return std::string(as_text(take(count(field), field))); }
};

using GameVersion = std::array<std::uint16_t, 4>;

constexpr GameVersion newest_known_version{2, 1, 25};

/// Refuses one whose layout is not known.
void check_version(const GameVersion& version);
/// Adds map_gen_settings to an exchange that has its version.
void read_terrain_settings(ExchangeReader& reader, Exchange& exchange);
/// Pollution, enemies and the like. Throws a Failure if they are not laid out as in the known versions.
Record read_map_settings(ExchangeReader& reader, const GameVersion& version);

}  // namespace urtext::factorio
