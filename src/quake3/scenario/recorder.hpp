#pragma once

#include <deque>

#include "urtext/quake3/scenario.hpp"

namespace urtext::quake3::scenario {

/// Writes what one client of a server receives. All here throws a Failure.
class Recorder {
public:
    explicit Recorder(const DemoRecording& recording);

    // The server's events.
    void note_command(std::int32_t slot, std::string_view command);
    void note_configstring(std::int32_t index, std::string_view text);
    void note_new_map() { is_recording_ = false; }

    void record_frame(const Server& server);
    /// Gives whether the player was ever in the game.
    bool finish();

private:
    void start(const Server& server);
    std::vector<std::string> take_commands(std::size_t most);

    DemoWriter writer_;
    std::optional<std::int32_t> slot_;
    bool is_recording_ = false, has_recorded_ = false;
    std::deque<std::string> commands_;
};

}  // namespace urtext::quake3::scenario
