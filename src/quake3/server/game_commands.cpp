// The console's commands about maps and clients.
#include <algorithm>
#include <charconv>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "quake3/info_string.hpp"
#include "quake3/server/commands.hpp"

namespace urtext::quake3 {
namespace {

std::string without_colors(std::string_view name) {
    std::string plain;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char next = i + 1 < name.size() ? to_lower(name[i + 1]) : '\0';
        if (name[i] == '^' && (is_digit(next) || (next >= 'a' && next <= 'z'))) {
            ++i;
        } else {
            plain += name[i];
        }
    }
    return plain;
}

/// As an operator can type it.
std::string typed_name(std::string_view name) {
    std::string plain = without_colors(name);
    std::erase_if(plain, [](char c) { return c < ' ' || c > '~'; });
    return plain;
}

/// `\0x20` stands for a space, and so on.
std::string with_escapes_read(std::string_view text) {
    constexpr std::size_t escape_size = 5;
    std::string plain;
    while (!text.empty()) {
        const std::string_view escape = text.substr(0, escape_size);
        const char* const end = escape.data() + escape.size();
        std::uint8_t byte = 0;
        const bool escaped = escape.size() == escape_size && escape.starts_with("\\0x") &&
                             std::from_chars(&escape[3], end, byte, 16).ptr == end;
        plain += escaped ? static_cast<char>(byte) : text[0];
        text.remove_prefix(escaped ? escape_size : 1);
    }
    return plain;
}

std::string info_table(std::string_view info) {
    std::string table;
    for (InfoPairs pairs(info); pairs.next();) table += fmt::format("{:20} {}\n", pairs.key, pairs.value);
    return table;
}

}  // namespace

void Server::State::Commands::map() {
    constexpr std::int32_t single_player = 2;
    if (!server_.files.search_path().find(fmt::format("maps/{}.bsp", word(1))))
        return answer(fmt::format("Can't find map maps/{}.bsp\n", word(1)));
    const Cvar& gametype = server_.cvars.declare("g_gametype", "0", Cvar::userinfo);
    if (starts_without_case(word(0), "sp")) {
        server_.cvars.force("g_gametype", std::to_string(single_player));
        server_.cvars.force("g_doWarmup", "0");
        answer(server_.cvars.set("sv_maxclients", "8"));
    } else if (gametype.integer == single_player) {
        server_.cvars.force("g_gametype", "0");
    }
    server_.load_map(word(1),
                     {.cheats = ends_without_case(word(0), "devmap"), .keeps_bots = is_named("map")});
}

void Server::State::Commands::map_restart() {
    constexpr std::size_t warmup_configstring = 5;
    if (server_.loaded_in_this_request_ || server_.restart_time_ != 0) return;
    const std::int32_t seconds = arguments() > 0 ? std::clamp(leading_integer(word(1)), -1, 86'400) : 5;
    if (seconds == 0 || server_.cvars.integer("g_doWarmup") != 0) return server_.restart();
    server_.restart_time_ = server_.time + seconds * 1000;
    server_.configstrings[warmup_configstring] = std::to_string(server_.restart_time_);
}

void Server::State::Commands::killserver() {
    server_.kill("killserver");
}

void Server::State::Commands::quit() {
    server_.kill(arguments() > 0 ? words_from(1) : "Server quit");
    server_.queued_commands.clear();
    server_.waiting_commands_.clear();
}

std::optional<std::int32_t> Server::State::Commands::slot_by_number() const {
    const std::int32_t slot = leading_integer(word(1));
    if (!std::ranges::all_of(word(1), is_digit)) {
        answer(fmt::format("Bad slot number: {}\n", word(1)));
    } else if (!server_.has_slot(slot)) {
        answer(fmt::format("Bad client slot: {}\n", slot));
    } else if (!server_.has_client(slot)) {
        answer(fmt::format("Client {} is not active\n", slot));
    } else {
        return slot;
    }
    return std::nullopt;
}

std::optional<std::int32_t> Server::State::Commands::slot_by_number_or_name() const {
    const std::string target = word(1);
    if (std::ranges::all_of(target, is_digit) && server_.has_client(leading_integer(target)))
        return leading_integer(target);
    for (std::int32_t slot = 0; slot < server_.slots; ++slot) {
        const std::string name = server_.clients[slot].name();
        if (server_.has_client(slot) &&
            (equal_without_case(name, target) || equal_without_case(typed_name(name), target)))
            return slot;
    }
    answer(fmt::format("Player {} is not on the server\n", target));
    return std::nullopt;
}

void Server::State::Commands::kick_everyone(bool only_bots) {
    for (std::int32_t slot = 0; slot < server_.slots; ++slot) {
        if (!only_bots || server_.clients[slot].is_bot) server_.drop(slot, "was kicked");
    }
}

void Server::State::Commands::kick() {
    if (arguments() != 1)
        return answer("Usage: kick <player name>\nkick all = kick everyone\nkick allbots = kick all bots\n");
    if (const auto slot = slot_by_number_or_name()) return server_.drop(*slot, "was kicked");
    const std::string group = lower_case(word(1));
    if (group == "all" || group == "allbots") kick_everyone(group == "allbots");
}

void Server::State::Commands::kicknum() {
    if (arguments() != 1) return answer(fmt::format("Usage: {} <client number>\n", word(0)));
    if (const auto slot = slot_by_number()) server_.drop(*slot, "was kicked");
}

void Server::State::Commands::kickall() {
    kick_everyone(is_named("kickbots"));
}

void Server::State::Commands::chat(std::int32_t slot, std::string_view label, std::size_t first_word) {
    const std::string text = fmt::format("{}: {}", label, words_from(first_word));
    answer(text + '\n');
    server_.send(slot, fmt::format(R"(chat "{}")", text));
}

void Server::State::Commands::say() {
    if (arguments() > 0) chat(-1, "console", 1);
}

void Server::State::Commands::tell() {
    if (arguments() < 2) return answer("Usage: tell <client number> <text>\n");
    if (const auto slot = slot_by_number()) chat(*slot, "console_tell", 2);
}

void Server::State::Commands::sayto() {
    if (arguments() < 2) return answer("Usage: sayto <player name> <text>\n");
    const std::string name = with_escapes_read(word(1));
    for (std::int32_t slot = 0; slot < server_.slots; ++slot) {
        if (server_.has_client(slot) && equal_without_case(typed_name(server_.clients[slot].name()), name))
            return chat(slot, "console_sayto", 2);
    }
    answer(fmt::format("No such player name: {}.\n", name));
}

void Server::State::Commands::status() {
    constexpr int bot_rate = 16384;
    constexpr int local_rate = 99999;
    constexpr std::size_t name_width = 15;
    answer(fmt::format("map: {}\ncl score ping {:15} {:39} rate \n-- ----- ---- {:-<15} {:-<39} -----\n",
                       server_.cvars.text("mapname"), "name", "address", "", ""));
    for (std::int32_t slot = 0; slot < server_.slots; ++slot) {
        if (!server_.has_client(slot)) continue;
        const Client& client = server_.clients[slot];
        const SharedArray& players = server_.data.players;
        const std::size_t shown = std::min(without_colors(client.name()).size(), name_width);
        answer(fmt::format("{:2} {:5} {}{}{} ^7{:38}  {:5}\n", slot,
                           players.has(slot) ? players[slot][player::score] : 0,
                           client.state == ClientState::connected ? "CON " : "   0 ", client.name(),
                           std::string(name_width - shown, ' '),
                           client.is_bot ? "bot" : info_value(client.userinfo, "ip").value_or(""),
                           client.is_bot ? bot_rate : local_rate));
    }
    answer("\n");
}

void Server::State::Commands::dumpuser() {
    if (arguments() != 1) return answer("Usage: dumpuser <userid>\n");
    if (const auto slot = slot_by_number_or_name())
        answer("userinfo\n--------\n" + info_table(server_.clients[*slot].userinfo));
}

void Server::State::Commands::serverinfo() {
    answer("Server info settings:\n");
    answer(info_table(server_.info_string(Cvar::serverinfo)));
}

void Server::State::Commands::systeminfo() {
    answer("System info settings:\n");
    answer(info_table(server_.info_string(Cvar::systeminfo)));
}

}  // namespace urtext::quake3
