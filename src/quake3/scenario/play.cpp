#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"
#include "quake3/info_string.hpp"
#include "quake3/procedure/call_frame.hpp"
#include "quake3/scenario/recorder.hpp"
#include "quake3/scenario/script.hpp"
#include "quake3/scenario/states.hpp"
#include "urtext/quake3/scenario.hpp"

namespace urtext::quake3 {
namespace scenario {
namespace {

using ClientState = Server::ClientState;

constexpr std::size_t most_refusals = 100;

std::string default_userinfo(std::int32_t slot) {
    return fmt::format(
        R"(\name\P{}\model\sarge\headmodel\sarge\handicap\100\rate\25000\snaps\20\ip\localhost)", slot);
}

/// Looks out for texts in output that arrives in pieces, without keeping it: a game can go on for days.
class Watch {
public:
    void look_for(const std::string& text) {
        seen_[text] = false;
        longest_ = std::max(longest_, text.size());
    }

    /// A text is found across pieces of the same stream.
    void feed(std::string_view stream, std::string_view piece) {
        if (seen_.empty()) return;
        std::string& recent = tails_[std::string(stream)];
        recent += piece;
        for (auto& [text, seen] : seen_) seen = seen || recent.find(text) != std::string::npos;
        recent.erase(0, recent.size() - std::min(recent.size(), longest_));
    }

    void forget() {
        for (auto& [text, seen] : seen_) seen = false;
        tails_.clear();
    }

    bool has_seen(const std::string& text) const { return seen_.at(text); }

private:
    std::map<std::string, bool> seen_;
    std::map<std::string, std::string> tails_;
    std::size_t longest_ = 0;
};

/// A player's input. A scripted one runs, jumps, shoots and turns at random, but the same way in every game.
/// Stored scenarios depend on this sequence, so it must never change.
struct Player {
    void draw_input() {
        const auto draw = [this] {
            random = 1664525 * random + 1013904223;
            return static_cast<std::int32_t>(random >> 16);
        };
        input.forward = std::array<std::int8_t, 4>{127, 127, 0, -127}[draw() % 4];
        input.right = std::array<std::int8_t, 4>{0, 0, 127, -127}[draw() % 4];
        input.up = draw() % 4 == 0 ? 127 : 0;
        input.buttons = draw() % 2;
        input.weapon = static_cast<std::uint8_t>(2 + draw() % 7);
        input.angles[0] = (draw() % 4096 - 2048) & 0xffff;
        input.angles[1] = draw();
    }

    bool scripted = false;
    std::uint32_t random = 0;
    UserCommand input;
    bool has_had_nan = false;
};

class Director {
public:
    Director(const SearchPath& game, ScenarioOptions options, std::string_view name)
        : options_(std::move(options)),
          place_{std::string(name)},
          recorder_(options_.demo),
          server_(unwrap(Server::create(game, watched(options_.server)))) {}

    ScenarioOutcome play(const std::vector<Statement>& statements) {
        for (const Statement& statement : statements) {
            if (const auto* log = std::get_if<ExpectLog>(&statement.action)) log_.look_for(log->text);
            if (const auto* message = std::get_if<ExpectMessage>(&statement.action))
                messages_[message->slot].look_for(message->text);
            if (const auto* frames = std::get_if<Frames>(&statement.action)) all_frames_ += frames->count;
        }
        if (options_.states) options_.states(states_header);
        for (const Statement& statement : statements) {
            place_.line = statement.line;
            std::visit([this](const auto& action) { perform(action); }, statement.action);
            begin_waiting_players();  // Those who have just connected, or were carried over to a new map.
        }
        place_.line.reset();
        check(server_.shut_down());
        if (recorder_ && !recorder_->finish())
            fail(ErrorCode::invalid_argument, place_, "the demo would be empty: no frame was played with {}",
                 options_.demo->slot ? fmt::format("a player in slot {}", *options_.demo->slot) : "a player");
        return outcome_;
    }

private:
    ServerOptions watched(ServerOptions options) {
        options.events.printed = [this](std::string_view text) {
            log_.feed("", text);
            if (options_.server.events.printed) options_.server.events.printed(text);
        };
        options.events.written = [this](std::string_view path, Bytes bytes) {
            if (ends_without_case(path, ".log")) log_.feed(path, as_text(bytes));
            if (options_.server.events.written) options_.server.events.written(path, bytes);
        };
        options.events.sent = [this](std::int32_t slot, std::string_view command) {
            for (auto& [watcher, watch] : messages_) {
                if (slot == watcher || (slot == -1 && is_present(watcher)))
                    watch.feed("", std::string(command) + '\n');
            }
            if (recorder_) recorder_->note_command(slot, command);
            if (options_.server.events.sent) options_.server.events.sent(slot, command);
        };
        options.events.write_refused = [this](std::string_view path) {
            if (options_.warned && refused_files_.size() < most_refusals &&
                refused_files_.emplace(path).second)
                options_.warned(
                    {place_,
                     fmt::format("the module cannot write {}: the engine refuses that name", quote(path)),
                     Code::write_refused, std::string(path)});
            if (options_.server.events.write_refused) options_.server.events.write_refused(path);
        };
        options.events.configstring_changed = [this](std::int32_t index, std::string_view text) {
            if (recorder_) recorder_->note_configstring(index, text);
            if (options_.server.events.configstring_changed)
                options_.server.events.configstring_changed(index, text);
        };
        options.events.new_map = [this] {
            if (recorder_) recorder_->note_new_map();
            if (options_.server.events.new_map) options_.server.events.new_map();
        };
        return options;
    }

    // Unwraps a result, and adds the scenario's line to an error.
    template <class T>
    T check(Result<T> result) const {
        if (!result)
            throw Failure({result.error().code, place_, describe(result.error()), result.error().detail});
        return unwrap(std::move(result));
    }

    void report(std::string message) {
        ++outcome_.failures;
        if (options_.failed) options_.failed({place_, std::move(message), Code::failed_expectation});
    }

    void expect(bool holds, std::string otherwise) {
        ++outcome_.expectations;
        if (!holds) report(std::move(otherwise));
    }

    bool is_present(std::int32_t slot) const { return server_.client_state(slot) != ClientState::free; }

    void connect(std::int32_t slot, const std::string& userinfo, bool scripted) {
        if (const auto watch = messages_.find(slot); watch != messages_.end()) watch->second.forget();
        if (const std::optional<std::string> refusal = check(server_.connect(slot, userinfo))) {
            report(fmt::format("the module refused the client in slot {}: {}", slot, *refusal));
        }
        players_[slot] = {scripted, static_cast<std::uint32_t>(slot) + 1};
    }

    void begin_waiting_players() {
        for (std::int32_t slot = 0; slot < server_.client_slots(); ++slot) {
            if (server_.client_state(slot) == ClientState::connected)
                check(server_.input(slot, {server_.time()}));
        }
    }

    void look_for_nan() {
        const auto has_nan = [](const std::optional<Vec3>& vector) {
            return vector && std::ranges::any_of(*vector, [](float part) { return std::isnan(part); });
        };
        for (std::int32_t slot = 0; slot < server_.client_slots(); ++slot) {
            const bool is_lost = has_nan(position_of(server_, slot));
            if (players_[slot].has_had_nan || (!is_lost && !has_nan(velocity_of(server_, slot)))) continue;
            players_[slot].has_had_nan = true;
            options_.warned(
                {place_,
                 fmt::format("the {} of the player in slot {} has become NaN in frame {}, at {} ms",
                             is_lost ? "position" : "velocity", slot, outcome_.frames, server_.time()),
                 Code::not_a_number, fmt::format("slot {}", slot)});
        }
    }

    void play_frame() {
        const std::int32_t step = server_.frame_time();
        for (std::int32_t slot = 0; slot < server_.client_slots(); ++slot) {
            Player& player = players_[slot];
            if (player.scripted && outcome_.frames % 10 == 0) player.draw_input();
            for (const std::int32_t ahead : {step / 2, step}) {
                player.input.server_time = server_.time() + ahead;
                if (is_present(slot)) check(server_.input(slot, player.input));
            }
        }
        if (!runs_queued_commands_) server_.take_queued_commands();
        check(server_.run_frame());
        begin_waiting_players();  // The module may have changed the map.
        if (recorder_) check(guarded({}, [&] { recorder_->record_frame(server_); }));
        if (options_.warned) look_for_nan();
        if (options_.states && has_state_row(outcome_.frames))
            options_.states(state_row(server_, outcome_.frames));
        ++outcome_.frames;
        if (options_.progress) options_.progress(outcome_.frames, all_frames_);
    }

    void perform(const Set& set) { check(server_.set_cvar(set.name, set.value)); }

    void perform(const Map& map) { check(server_.load_map(map.name)); }

    void perform(const Restart& /*restart*/) { check(server_.restart()); }

    void perform(const Console& console) { check(server_.console(console.text)); }

    void perform(const Queued& queued) { runs_queued_commands_ = queued.run; }

    void perform(const Frames& frames) {
        for (std::int32_t i = 0; i < frames.count; ++i) play_frame();
    }

    void perform(const Join& join) {
        for (std::int32_t slot = 0, left = join.count; left > 0; ++slot) {
            if (is_present(slot)) continue;
            connect(slot, default_userinfo(slot), true);
            --left;
        }
    }

    void perform(const Connect& client) {
        connect(client.slot, client.userinfo.value_or(default_userinfo(client.slot)), false);
    }

    void perform(const Userinfo& change) {
        check(server_.set_userinfo(change.slot, change.key ? with_info_value(server_.userinfo(change.slot),
                                                                             *change.key, change.value)
                                                           : change.value));
    }

    void perform(const Input& input) {
        if (!is_present(input.slot))
            fail(ErrorCode::invalid_argument, place_, "slot {} has no client", input.slot);
        players_[input.slot].scripted = !input.held;
        players_[input.slot].input = input.held.value_or(UserCommand{});
    }

    void perform(const ClientCommand& command) { check(server_.client_command(command.slot, command.text)); }

    void perform(const Drop& drop) {
        if (drop.slot) return check(server_.drop(*drop.slot, drop.reason));
        for (std::int32_t slot = 0; slot < server_.client_slots(); ++slot) {
            if (is_present(slot)) check(server_.drop(slot, drop.reason));
        }
    }

    void perform(const ExpectCvar& cvar) {
        const std::optional<std::string> found = server_.cvar(cvar.name);
        expect(found.value_or("") == cvar.value,
               fmt::format("cvar {}: found {}, expected \"{}\"", cvar.name,
                           found ? '"' + *found + '"' : "no such cvar", cvar.value));
    }

    void perform(const ExpectLog& log) {
        expect(log_.has_seen(log.text) == log.present,
               fmt::format("{} line of the log so far has \"{}\"", log.present ? "no" : "a", log.text));
    }

    void perform(const ExpectMessage& message) {
        if (!is_present(message.slot))
            return expect(false, fmt::format("slot {} has no client", message.slot));
        expect(messages_[message.slot].has_seen(message.text),
               fmt::format("no message to slot {} so far has \"{}\"", message.slot, message.text));
    }

    void perform(const ExpectPosition& wanted) {
        const std::optional<Vec3> found = position_of(server_, wanted.slot);
        expect(found && length(*found - wanted.position) <= wanted.tolerance,
               fmt::format("position of slot {}: found {}, expected {} within {}", wanted.slot,
                           found ? fmt::format("{}", fmt::join(*found, " ")) : "no player",
                           fmt::join(wanted.position, " "), wanted.tolerance));
    }

    void perform(const CallProcedure& call) {
        const Server::Module module = check(server_.module());
        last_call_ = check(guarded({}, [&] {
            const auto arguments = parse_arguments(call.arguments, module.memory.size(), *module.symbols);
            last_frame_ = CallFrame(module.memory.size(), arguments).symbols();
            return unwrap(server_.call(procedure_named(call.procedure, *module.symbols), arguments));
        }));
    }

    // The last call's buffers lay on the stack, so they are read as it left them.
    std::int32_t word_at(const std::optional<std::string>& place, const Server::Module& module) const {
        if (!place && !last_call_) fail(ErrorCode::invalid_argument, {}, "there has been no call");
        if (!place) return last_call_->result;
        std::uint32_t address = address_named(*place, *module.symbols, last_frame_);
        Bytes bytes = module.memory;
        for (std::size_t i = 0; last_call_ && i < last_call_->buffers.size(); ++i) {
            const PassedBuffer& buffer = last_call_->buffers[i];
            if (find_address(*module.symbols, *place) || address < buffer.address) continue;
            bytes = buffer.bytes;
            address -= buffer.address;
            break;
        }
        if (std::uint64_t{address} + 4 > bytes.size())
            fail(ErrorCode::invalid_argument, {}, "the word at {} reaches outside its {} bytes", *place,
                 bytes.size());
        return load_unaligned<std::int32_t>(&bytes[address]);
    }

    void perform(const ExpectWord& word) {
        const Server::Module module = check(server_.module());
        const auto [found, wanted] = check(guarded({}, [&] {
            return std::pair(word_at(word.address, module),
                             word_named(word.value, *module.symbols, last_frame_));
        }));
        expect(found == wanted,
               fmt::format("{}: found {} ({:#010x}, as a float {}), expected {}",
                           word.address ? "word " + *word.address : "result", found,
                           static_cast<std::uint32_t>(found), std::bit_cast<float>(found), word.value));
    }

    void perform(const ExpectFile& file) {
        const Result<Blob> content = server_.file(file.name);
        if (!content && content.error().code != ErrorCode::not_found) check(content);
        if (!content || !file.present)
            return expect(content.has_value() == file.present,
                          fmt::format("there is {} file {}", content ? "a" : "no", file.name));
        expect(content->text().find(file.text) != std::string_view::npos,
               fmt::format("file {}: found {}, which lacks \"{}\"", file.name, quote(content->text()),
                           file.text));
    }

    ScenarioOptions options_;
    Place place_;
    std::optional<Recorder> recorder_;
    Watch log_;
    std::map<std::int32_t, Watch> messages_;
    Server server_;
    std::array<Player, most_clients> players_;
    ScenarioOutcome outcome_;
    std::optional<ProcedureResult> last_call_;
    Symbols last_frame_;
    std::int64_t all_frames_ = 0;
    bool runs_queued_commands_ = true;
    std::set<std::string, std::less<>> refused_files_;
};

}  // namespace
}  // namespace scenario

Result<ScenarioOutcome> play(std::string_view scenario, const SearchPath& game, ScenarioOptions options,
                             std::string_view name) {
    return guarded(name, [&] {
        const std::vector<scenario::Statement> statements = scenario::parse(scenario);
        return scenario::Director(game, std::move(options), name).play(statements);
    });
}

}  // namespace urtext::quake3
