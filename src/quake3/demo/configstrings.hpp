// The commands by which a server changes a configstring, and where the stock game keeps what.
#pragma once

#include <optional>

#include "quake3/demo/protocol.hpp"

namespace urtext::quake3::demo {

/// One command, or for a long text its pieces.
std::vector<std::string> configstring_commands(std::int32_t index, std::string_view text);

/// Whether it is one of the pieces of a long text, and not the last.
bool is_leading_piece(std::string_view command);

class Configstrings {
public:
    /// Gives the index that the command has changed, if any.
    std::optional<std::int32_t> apply(std::string_view command);

    std::vector<std::string> texts = std::vector<std::string>(configstring_count);

private:
    std::string pieces_;
};

/// From the server's settings, in configstring 0.
std::optional<std::string_view> server_setting(std::span<const std::string> configstrings,
                                               std::string_view key);

/// Such as "maps/oa_dm1.bsp".
std::string map_file_of(std::span<const std::string> configstrings);

constexpr std::int32_t player_slots = 64;

inline std::int32_t first_model_configstring(const Protocol& protocol) {
    return protocol.is_quake_live() ? 17 : 32;
}

/// After 256 models and 256 sounds.
inline std::int32_t first_player_configstring(const Protocol& protocol) {
    return first_model_configstring(protocol) + 512;
}

/// Cut to the length of a path. Empty for a slot that does not exist.
std::optional<std::string_view> player_setting(std::span<const std::string> configstrings,
                                               const Protocol& protocol, std::int32_t slot,
                                               std::string_view key);

}  // namespace urtext::quake3::demo
