// The table of commands, and those that run other commands.
#include "quake3/server/commands.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"

namespace urtext::quake3 {

std::span<const Server::State::Commands::Row> Server::State::Commands::table() {
    using C = Commands;
    constexpr bool in_a_map = true;
    // clang-format off
    static constexpr auto rows = std::to_array<Row>({
        {"echo", &C::echo}, {"wait", &C::wait}, {"vstr", &C::vstr}, {"exec", &C::exec}, {"execq", &C::exec},
        {"cmdlist", &C::cmdlist},

        {"print", &C::print}, {"set", &C::set}, {"seta", &C::set}, {"sets", &C::set}, {"setu", &C::set},
        {"toggle", &C::toggle}, {"reset", &C::reset}, {"unset", &C::unset}, {"cvarlist", &C::cvarlist},
        {"cvar_modified", &C::cvar_modified}, {"cvar_restart", &C::cvar_restart}, {"writeconfig", &C::writeconfig},

        {"map", &C::map}, {"devmap", &C::map}, {"spmap", &C::map}, {"spdevmap", &C::map},
        {"map_restart", &C::map_restart, in_a_map}, {"killserver", &C::killserver}, {"quit", &C::quit},
        {"kick", &C::kick, in_a_map}, {"kicknum", &C::kicknum, in_a_map}, {"clientkick", &C::kicknum, in_a_map},
        {"kickall", &C::kickall, in_a_map}, {"kickbots", &C::kickall, in_a_map},
        {"say", &C::say, in_a_map}, {"tell", &C::tell, in_a_map}, {"sayto", &C::sayto, in_a_map},
        {"status", &C::status, in_a_map}, {"dumpuser", &C::dumpuser, in_a_map},
        {"serverinfo", &C::serverinfo, in_a_map}, {"systeminfo", &C::systeminfo, in_a_map},

        {"dir", &C::dir}, {"fdir", &C::fdir}, {"which", &C::which}, {"path", &C::path}, {"touchFile", &C::touch_file},

        // The engine keeps these from the module too. They are about its network or its own workings.
        {"heartbeat", &C::ignore}, {"rehashbans", &C::ignore}, {"in_restart", &C::ignore},
        {"banaddr", &C::refuse}, {"exceptaddr", &C::refuse}, {"bandel", &C::refuse}, {"exceptdel", &C::refuse},
        {"listbans", &C::refuse}, {"flushbans", &C::refuse}, {"net_restart", &C::refuse}, {"game_restart", &C::refuse},
        {"sectorlist", &C::refuse}, {"changeVectors", &C::refuse}, {"meminfo", &C::refuse},
        {"vminfo", &C::refuse}, {"vmprofile", &C::refuse},
    });
    // clang-format on
    return rows;
}

bool Server::State::Commands::run() {
    const auto row = std::ranges::find_if(table(), [&](const Row& one) { return is_named(one.name); });
    if (row == table().end()) {
        const Cvar* cvar = server_.cvars.find(word(0));
        if (cvar) show_or_set(*cvar);
        return cvar != nullptr;
    }
    if (row->needs_map && !server_.world_) {
        answer("Server is not running.\n");
    } else {
        (this->*row->run)();
    }
    return true;
}

bool Server::State::Commands::is_named(std::string_view name) const {
    return equal_without_case(words_[0], name);
}

bool Server::State::Commands::passes_filter(std::string_view name) const {
    return arguments() == 0 || matches_console_filter(words_[1], name);
}

void Server::State::Commands::answer(std::string_view text) const {
    server_.print_at_a_cost(text);
}

void Server::State::Commands::echo() {
    answer(words_from(1) + '\n');
}

void Server::State::Commands::wait() {
    const std::int32_t frames = arguments() == 1 ? leading_integer(word(1)) : 1;
    server_.frames_to_wait_ = frames < 0 ? 1 : frames;
}

void Server::State::Commands::vstr() {
    if (arguments() != 1) return answer("vstr <variablename> : execute a variable command\n");
    server_.queue_commands(server_.cvars.text(word(1)), true);
}

void Server::State::Commands::exec() {
    const bool quietly = is_named("execq");
    if (arguments() != 1) {
        return answer(quietly ? "execq <filename> : execute a script file without notification\n"
                              : "exec <filename> : execute a script file\n");
    }
    const std::string name = with_default_extension(word(1), ".cfg");
    const std::optional<FoundFile> file = server_.files.search_path().find_if_any(name);
    const Blob script = file ? unwrap(read_file(*file)) : Blob();
    server_.host_work.add(cost::file + std::ssize(script.bytes()));
    if (!file || !quietly) answer(fmt::format("{} {}\n", file ? "execing" : "couldn't exec", name));
    if (!file) return;
    server_.files.note_read(name);
    server_.queue_commands(script.text(), true);
}

void Server::State::Commands::cmdlist() {
    std::size_t count = 0;
    for (const Row& row : table()) {
        if (!passes_filter(row.name)) continue;
        answer(fmt::format("{}\n", row.name));
        ++count;
    }
    answer(fmt::format("{} commands\n", count));
}

void Server::State::Commands::ignore() {}

void Server::State::Commands::refuse() {
    answer(fmt::format("{} is a command of the engine that this server lacks.\n", word(0)));
}

}  // namespace urtext::quake3
