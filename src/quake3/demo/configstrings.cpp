#include "quake3/demo/configstrings.hpp"

#include <fmt/format.h>

#include "core/c_numbers.hpp"
#include "quake3/dialects.hpp"
#include "quake3/info_string.hpp"
#include "quake3/server/command_text.hpp"

namespace urtext::quake3::demo {

std::vector<std::string> configstring_commands(std::int32_t index, std::string_view text) {
    constexpr std::size_t longest_piece = 999;
    if (text.size() <= longest_piece) return {fmt::format("cs {} \"{}\"\n", index, text)};
    std::vector<std::string> commands;
    for (std::size_t start = 0; start < text.size(); start += longest_piece) {
        const int later_kind = start + longest_piece < text.size() ? 1 : 2;
        commands.push_back(fmt::format("bcs{} {} \"{}\"\n", start == 0 ? 0 : later_kind, index,
                                       text.substr(start, longest_piece)));
    }
    return commands;
}

bool is_leading_piece(std::string_view command) {
    return command.starts_with("bcs0 ") || command.starts_with("bcs1 ");
}

std::optional<std::int32_t> Configstrings::apply(std::string_view command) {
    const bool is_whole = command.starts_with("cs ");
    if (!is_whole && !is_leading_piece(command) && !command.starts_with("bcs2 ")) return std::nullopt;
    const std::vector<std::string> words = split_command(command);
    if (command.starts_with("bcs0")) pieces_.clear();
    if (!is_whole) pieces_ += word_at(words, 2).substr(0, longest_configstring - pieces_.size());
    const std::int32_t index = leading_integer(word_at(words, 1));
    if (is_leading_piece(command) || index < 0 || index >= std::ssize(texts)) return std::nullopt;
    texts[index] = is_whole ? joined_from(words, 2) : std::exchange(pieces_, {});
    return index;
}

std::optional<std::string_view> server_setting(std::span<const std::string> configstrings,
                                               std::string_view key) {
    return configstrings.empty() ? std::nullopt : info_value(configstrings[0], key);
}

std::optional<std::string_view> player_setting(std::span<const std::string> configstrings,
                                               const Protocol& protocol, std::int32_t slot,
                                               std::string_view key) {
    if (slot < 0 || slot >= player_slots) return std::nullopt;
    const std::optional<std::string_view> value =
        info_value(configstrings[first_player_configstring(protocol) + slot], key);
    return value ? std::optional(value->substr(0, longest_path)) : std::nullopt;
}

std::string map_file_of(std::span<const std::string> configstrings) {
    return fmt::format("maps/{}.bsp", server_setting(configstrings, "mapname").value_or(""));
}

}  // namespace urtext::quake3::demo
