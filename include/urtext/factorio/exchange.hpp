// Factorio's map exchange strings and map-gen-settings.json. These are pure functions, and a result owns all
// that it holds. A string that is cut short or fails its checksum is an error.
#pragma once

#include <array>

#include "urtext/factorio/settings.hpp"

namespace urtext::factorio {

/// A map exchange string: ">>>", base64, "<<<".
struct Exchange {
    std::array<std::uint16_t, 4> version{};
    std::uint32_t map_seed = 0;
    Settings chosen;  ///< For Settings::choose(). Before version 2 they are for another generator.
    /// Every field, under the game's names. A tail that could not be read is there in hex, as "unknown_tail".
    Record fields;
    std::vector<std::uint8_t> unknown_tail;
    Warnings warnings;
    bool enables_absent_controls = true;  ///< default_enable_all_autoplace_controls.
    bool has_seed = true;                 ///< A map-gen-settings.json may have none.
};

struct EncodedExchange {
    std::string text;
    Warnings warnings;  ///< About keys that are no settings.
};

/// Reads versions 1.1, 2.0 and 2.1. Of a later one it reads the part that terrain depends on. White space and
/// text around the string are ignored. `name` is for messages.
[[nodiscard]] Result<Exchange> decode_exchange(std::string_view text, std::string_view name = {});

/// The string for the JSON of an Exchange's `fields`, which may have been edited.
[[nodiscard]] Result<EncodedExchange> encode_exchange(std::string_view json, std::string_view name = {});

/// The file that the game's --map-gen-settings takes, as a string of the newest version would hold it. Its
/// `fields` have only "map_gen_settings".
[[nodiscard]] Result<Exchange> read_map_gen_settings(std::string_view json, std::string_view name = {});

}  // namespace urtext::factorio
