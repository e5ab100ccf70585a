// The order of events for a client.
#include <algorithm>

#include "core/ascii.hpp"
#include "quake3/info_string.hpp"
#include "quake3/server/state.hpp"

namespace urtext::quake3 {
namespace {

std::string accepted_userinfo(std::string_view userinfo) {
    std::string accepted(userinfo.substr(0, userinfo.find('\0')));
    if (!info_value(accepted, "ip")) accepted += R"(\ip\localhost)";
    if (accepted.size() > longest_info_string) {
        fail(ErrorCode::invalid_argument, {}, "userinfo: found {} bytes with the ip key, expected at most {}",
             accepted.size(), longest_info_string);
    }
    return accepted;
}

std::string with_visible_newlines(std::string_view text) {
    std::string shown;
    for (const char c : text) shown += c == '\n' ? "\\n" : std::string(1, c);
    return shown;
}

}  // namespace

std::string Server::State::Client::name() const {
    constexpr std::size_t longest_name = 31;
    return std::string(info_value(userinfo, "name").value_or("").substr(0, longest_name));
}

Server::State::Client& Server::State::present_client(std::int32_t slot) {
    require_map();
    if (!has_client(slot)) fail(ErrorCode::invalid_argument, {}, "slot {} has no client", slot);
    return clients[slot];
}

Server::State::Client& Server::State::client_for_module(std::int32_t slot) {
    if (!has_slot(slot)) fail(ErrorCode::fault, {}, "bad client index {}; there are {} slots", slot, slots);
    return clients[slot];
}

std::optional<std::string> Server::State::ask_to_connect(std::int32_t slot, bool first_time) {
    const Word refusal =
        call(Command::client_connect, slot, first_time ? 1 : 0, clients[slot].is_bot ? 1 : 0);
    return refusal == 0 ? std::nullopt : std::optional(std::string(module_->memory().string(refusal)));
}

std::optional<std::string> Server::State::connect(std::int32_t slot, std::string_view userinfo) {
    require_map();
    if (!has_slot(slot))
        fail(ErrorCode::invalid_argument, {}, "there is no slot {}: sv_maxclients is {}", slot, slots);
    if (clients[slot].state != ClientState::free)
        fail(ErrorCode::invalid_argument, {}, "slot {} is taken", slot);
    clients[slot] = {.userinfo = accepted_userinfo(userinfo)};
    std::optional<std::string> refusal = ask_to_connect(slot, true);
    if (!refusal) clients[slot].state = ClientState::connected;
    return refusal;
}

void Server::State::reconnect_clients(bool restarting, bool keeps_bots) {
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        Client& client = clients[slot];
        if (client.state == ClientState::free) continue;
        if (restarting) send(slot, "map_restart\n");
        if (client.is_bot && !keeps_bots) {
            drop(slot, "");
        } else if (const std::optional<std::string> refusal = ask_to_connect(slot, false)) {
            drop(slot, *refusal);
        } else if (client.state == ClientState::free) {
            continue;  // The module has dropped it.
        } else if (restarting || client.is_bot) {
            begin(slot, client.state == ClientState::active ? client.last_command : UserCommand{});
        } else {
            client.state = ClientState::connected;
        }
    }
}

void Server::State::begin(std::int32_t slot, const UserCommand& command) {
    clients[slot].state = ClientState::active;
    clients[slot].last_command = command;
    if (data.entities.has(slot)) data.entities[slot].set(entity::number, slot);
    call(Command::client_begin, slot);
}

void Server::State::input(std::int32_t slot, const UserCommand& command) {
    Client& client = present_client(slot);
    if (client.state == ClientState::connected) {
        begin(slot, command);
    } else if (command.server_time > client.last_command.server_time) {
        client.last_command = command;
        call(Command::client_think, slot);
    }
}

void Server::State::change_userinfo(std::int32_t slot, std::string_view userinfo) {
    present_client(slot).userinfo = accepted_userinfo(userinfo);
    call(Command::userinfo_changed, slot);
}

void Server::State::client_command(std::int32_t slot, std::string_view text) {
    constexpr std::size_t longest_word = 255;
    present_client(slot);
    command_words_ = split_command(text);
    const std::string name = lower_case(word_at(command_words_, 0));
    if (name == "userinfo") return change_userinfo(slot, word_at(command_words_, 1));
    if (name == "disconnect") return drop(slot, "disconnected");
    // Sanitise the arguments, so that a module that passes them to the console cannot run a client's
    // commands.
    for (std::size_t i = 1; i < command_words_.size(); ++i) {
        std::string& argument = command_words_[i];
        argument.resize(std::min(argument.size(), longest_word));
        std::ranges::replace_if(argument, [](char c) { return c == ';' || c == '\r' || c == '\n'; }, ' ');
    }
    call(Command::client_command, slot);
}

void Server::State::drop(std::int32_t slot, std::string_view reason) {
    if (!has_client(slot)) return;
    Client& client = clients[slot];
    client.state = ClientState::free;  // First, or a module that drops the client again would never stop.
    send(-1, fmt::format("print \"{}^7 {}\n\"", client.name(), reason));
    call(Command::client_disconnect, slot);
    if (client.is_bot) free_bot(slot);
    client.userinfo.clear();
}

void Server::State::send(std::int32_t slot, std::string_view command) const {
    constexpr std::size_t longest_command = 1022;
    if (command.size() > longest_command || (slot != -1 && !has_slot(slot))) return;
    if (slot == -1 && command.starts_with("print"))
        print(fmt::format("broadcast: {}\n", with_visible_newlines(command)));
    if (options_.events.sent) options_.events.sent(slot, command);
}

std::int32_t Server::State::allocate_bot() {
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        if (clients[slot].state != ClientState::free) continue;
        data.entities[slot].set(entity::number, slot);
        clients[slot] = {ClientState::active, true};
        return slot;
    }
    return -1;
}

void Server::State::free_bot(std::int32_t slot) {
    client_for_module(slot) = {};
    if (!data.entities.has(slot)) return;
    data.entities[slot].set(entity::server_flags,
                            data.entities[slot][entity::server_flags] & ~entity::bot_flag);
}

}  // namespace urtext::quake3
