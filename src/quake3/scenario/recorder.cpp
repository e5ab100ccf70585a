#include "quake3/scenario/recorder.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "quake3/demo/configstrings.hpp"

namespace urtext::quake3::scenario {
namespace {

/// The client keeps 64 commands, and reads a snapshot ahead. So a burst is spread over the next snapshots.
constexpr std::size_t commands_per_snapshot = 32;

DemoWriter writer_for(const DemoRecording& recording) {
    const demo::Protocol& protocol = demo::protocol_numbered(recording.protocol);
    if (!is_common_protocol(protocol.number))
        fail(ErrorCode::invalid_argument, {},
             "a game is recorded in one of the protocols 66 to 71, and not in {}", protocol.number);
    if (recording.slot && (*recording.slot < 0 || *recording.slot >= most_clients))
        fail(ErrorCode::invalid_argument, {}, "the demo's slot: found {}, expected 0 to {}", *recording.slot,
             most_clients - 1);
    return unwrap(DemoWriter::create(recording.output, recording.protocol));
}

}  // namespace

Recorder::Recorder(const DemoRecording& recording) : writer_(writer_for(recording)), slot_(recording.slot) {}

void Recorder::note_command(std::int32_t slot, std::string_view command) {
    if (!is_recording_ || (slot != -1 && slot != slot_)) return;
    if (commands_.size() == limits::waiting_demo_commands)
        fail(ErrorCode::limit, {}, "more than {} commands wait to be sent to slot {}", commands_.size(),
             *slot_);
    commands_.emplace_back(command);
}

void Recorder::note_configstring(std::int32_t index, std::string_view text) {
    for (const std::string& command :
         demo::configstring_commands(index, text.substr(0, demo::longest_configstring)))
        note_command(-1, command);
}

std::vector<std::string> Recorder::take_commands(std::size_t most) {
    std::vector<std::string> taken;
    for (; !commands_.empty() && taken.size() < most; commands_.pop_front())
        taken.push_back(std::move(commands_.front()));
    return taken;
}

// Like a real server, it takes the entities' states at the start for their baselines.
void Recorder::start(const Server& server) {
    Gamestate gamestate{.baselines = unwrap(server.snapshot(*slot_)).entities, .client_slot = slot_};
    for (std::int32_t index = 0; index < static_cast<std::int32_t>(demo::configstring_count); ++index)
        gamestate.configstrings.push_back(server.configstring(index).substr(0, demo::longest_configstring));
    unwrap(writer_.write(gamestate));
    commands_.clear();
    is_recording_ = has_recorded_ = true;
}

void Recorder::record_frame(const Server& server) {
    const auto is_playing = [&](std::int32_t slot) {
        return server.client_state(slot) == Server::ClientState::active;
    };
    for (std::int32_t slot = 0; !slot_ && slot < server.client_slots(); ++slot) {
        if (is_playing(slot)) slot_ = slot;
    }
    is_recording_ = is_recording_ && is_playing(*slot_);
    if (!slot_ || !is_playing(*slot_)) return;
    if (!is_recording_) start(server);
    const Snapshot snapshot = unwrap(server.snapshot(*slot_));
    unwrap(writer_.write(take_commands(commands_per_snapshot), &snapshot));
}

bool Recorder::finish() {
    if (!has_recorded_) return false;
    if (!commands_.empty()) unwrap(writer_.write(take_commands(commands_.size()), nullptr));
    unwrap(writer_.finish());
    return true;
}

}  // namespace urtext::quake3::scenario
