// The engine's console commands, as far as they mean something without a network.
#include <algorithm>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "quake3/info_string.hpp"
#include "quake3/server/command_text.hpp"
#include "quake3/server/state.hpp"

namespace urtext::quake3 {

void Server::State::print(std::string_view text) const {
    if (options_.events.printed && !text.empty()) options_.events.printed(text);
}

void Server::State::set_cvar(std::string_view name, std::string_view value) {
    const std::string remark = cvars.set(name, value);
    const Cvar* cvar = cvars.find(name);
    if (world_ || !cvar || !cvar->latched) return print(remark);
    cvars.declare(name, value, 0);  // With no map running there is nothing to wait for.
}

std::string Server::State::word(std::size_t index) const {
    return index < command_words_.size() ? command_words_[index] : "";
}

std::string Server::State::words_from(std::size_t index) const {
    std::string joined = word(index);
    while (++index < command_words_.size()) joined += ' ' + command_words_[index];
    return joined;
}

void Server::State::queue_commands(std::string_view text, bool in_front) {
    constexpr std::size_t capacity = std::size_t{128} * 1024;
    if (queued_commands.size() + text.size() >= capacity) {
        print("Cbuf_AddText: overflow\n");
    } else if (in_front) {
        queued_commands.insert(0, std::string(text) + '\n');
    } else {
        queued_commands += text;
    }
}

void Server::State::run_queued_commands() {
    require_outside_module("run all queued commands");
    // Each call has a budget of its own, which a module could multiply by queueing commands for itself.
    constexpr std::int64_t most_budgets = 10;
    spent_on_commands_ = 0;
    for (std::uint64_t count = 0; !queued_commands.empty(); ++count) {
        if (frames_to_wait_ > 0) {
            --frames_to_wait_;
            return;
        }
        if (count == limits::console_commands ||
            spent_on_commands_ / most_budgets > std::max<std::int64_t>(options_.vm.budget, 0)) {
            queued_commands.clear();
            fail(ErrorCode::fault, {},
                 "console commands go on queueing one another; stopped after {}, the last being {}", count,
                 quote(words_from(0)));
        }
        run_command(take_command(queued_commands));
    }
}

// What the module has queued keeps waiting for the next frame.
void Server::State::run_commands(std::string text) {
    std::swap(text, queued_commands);
    queued_commands += '\n';
    const std::int32_t waiting = std::exchange(frames_to_wait_, 0);
    const Result<void> outcome = guarded({}, [&] { run_queued_commands(); });
    if (!outcome) queued_commands.clear();
    frames_to_wait_ += waiting;
    waiting_commands_ += std::exchange(queued_commands, std::move(text));
    unwrap(outcome);
}

void Server::State::run_commands_of_frame() {
    const bool has_waiting = !waiting_commands_.empty();
    queued_commands.insert(0, std::exchange(waiting_commands_, {}));
    run_queued_commands();
    if (has_waiting) waiting_commands_ = std::exchange(queued_commands, {});
}

void Server::State::run_command(std::string_view command) {
    command_words_ = split_command(command);
    if (command_words_.empty()) return;
    const std::string name = lower_case(word(0));
    if (run_script_command(name) || run_engine_command(name)) return;
    if (const Cvar* cvar = cvars.find(name)) {
        host_work.add(cost::output * std::ssize(cvar->text));
        print(command_words_.size() > 1 ? cvars.set(cvar->name, words_from(1))
                                        : fmt::format("\"{}\" is:\"{}^7\"\n", cvar->name, cvar->text));
    } else if (!world_ || call(Command::console_command) == 0) {
        print(fmt::format("Unknown command {}\n", quote(name)));
    }
}

bool Server::State::run_script_command(const std::string& name) {
    if (name == "set" || name == "seta" || name == "sets" || name == "setu") {
        if (command_words_.size() > 2) set_cvar(word(1), words_from(2));
        if (Cvar* cvar = name == "sets" ? cvars.find(word(1)) : nullptr)
            cvars.add_flags(*cvar, Cvar::serverinfo);
    } else if (name == "reset") {
        if (const Cvar* cvar = cvars.find(word(1))) set_cvar(cvar->name, cvar->default_text);
    } else if (name == "vstr") {
        queue_commands(cvars.text(word(1)), true);
    } else if (name == "exec" || name == "execq") {
        exec_command(name == "execq");
    } else if (name == "echo") {
        print(words_from(1) + '\n');
    } else if (name == "wait") {
        frames_to_wait_ = command_words_.size() > 1 ? std::max(leading_integer(word(1)), 0) : 1;
    } else {
        return false;
    }
    return true;
}

bool Server::State::run_engine_command(const std::string& name) {
    if (name == "map" || name == "devmap") {
        if (files.search_path().find(fmt::format("maps/{}.bsp", word(1)))) {
            load_map(word(1), name == "devmap");
        } else {
            print(fmt::format("Can't find map maps/{}.bsp\n", word(1)));
        }
    } else if (name == "map_restart") {
        map_restart_command();
    } else if (name == "kick" || name == "clientkick" || name == "kicknum") {
        kick_command(name != "kick");
    } else if (name == "say") {
        send(-1, fmt::format("chat \"console: {}\"", words_from(1)));
    } else if (name == "killserver" || name == "quit") {
        shut_down();
    } else {
        return false;
    }
    return true;
}

void Server::State::exec_command(bool quietly) {
    const std::string path = std::filesystem::path(word(1)).has_extension() ? word(1) : word(1) + ".cfg";
    const std::optional<FoundFile> file = files.search_path().find_if_any(path);
    const Blob script = file ? unwrap(read_file(*file)) : Blob();
    host_work.add(cost::file + std::ssize(script.bytes()));
    if (!file || !quietly) print(fmt::format("{} {}\n", file ? "execing" : "couldn't exec", path));
    if (file) queue_commands(script.text(), true);
}

void Server::State::map_restart_command() {
    constexpr std::size_t warmup_configstring = 5;
    if (!world_) return print("Server is not running.\n");
    if (loaded_in_this_request_ || restart_time_ != 0) return;
    const std::int32_t seconds =
        command_words_.size() > 1 ? std::clamp(leading_integer(word(1)), -1, 86'400) : 5;
    if (seconds == 0 || cvars.integer("g_doWarmup") != 0) return restart();
    restart_time_ = time + seconds * 1000;
    configstrings[warmup_configstring] = std::to_string(restart_time_);
}

void Server::State::kick_command(bool by_number) {
    const std::string target = word(1);
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        const bool named =
            target == "all" ||
            equal_without_case(info_value(clients[slot].userinfo, "name").value_or(""), target);
        if (target == std::to_string(slot) || (!by_number && named)) drop(slot, "was kicked");
    }
}

}  // namespace urtext::quake3
