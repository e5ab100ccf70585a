// The queue of console commands.
#include <algorithm>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "quake3/server/commands.hpp"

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

void Server::State::print_at_a_cost(std::string_view text) {
    host_work.add(cost::output * std::ssize(text));
    print(text);
}

void Server::State::queue_commands(std::string_view text, bool in_front) {
    constexpr std::size_t capacity = std::size_t{128} * 1024;
    if (queued_commands.size() + text.size() >= capacity) {
        print(in_front ? "Cbuf_InsertText overflowed\n" : "Cbuf_AddText: overflow\n");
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
                 quote(joined_from(command_words_, 0)));
        }
        run_command(take_command(queued_commands));
        spent_on_commands_ += host_work.take();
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
    const std::string name = lower_case(command_words_[0]);
    if (!Commands(*this).run() && (!world_ || call(Command::console_command) == 0))
        print(fmt::format("Unknown command {}\n", quote(name)));
}

}  // namespace urtext::quake3
