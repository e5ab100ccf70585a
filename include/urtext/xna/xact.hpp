// XACT's banks, in either byte order. Any thread may parse one, and only a WaveBank keeps its file alive. A
// fault is an error with its byte offset.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "urtext/audio/sound.hpp"

namespace urtext::xna {

/// .xwb
struct WaveBank {
    struct Wave {
        std::string name;  ///< Most banks store none.
        std::uint32_t frames = 0;
        Sound sound;
    };

    std::string name;
    std::vector<Wave> waves;
};

/// .xsb
struct SoundBank {
    struct Wave {
        std::size_t bank = 0;    ///< In `wave_banks`.
        std::size_t number = 0;  ///< In that bank.
    };

    std::string name;
    std::vector<std::string> wave_banks;
    std::size_t simple_cues = 0;
    std::size_t complex_cues = 0;
    std::vector<std::string> cues;  ///< The simple ones first. Empty if the bank was built without names.
    /// For each cue, those that it may play, each once.
    std::vector<std::vector<Wave>> waves;
};

/// .xgs
struct AudioSettings {
    std::vector<std::string> categories;
    std::vector<std::string> variables;
};

/// The waves share `content`. `name` is for messages.
[[nodiscard]] Result<WaveBank> parse_wave_bank(const Blob& content, std::string_view name = {});
[[nodiscard]] Result<SoundBank> parse_sound_bank(Bytes bytes, std::string_view name = {});
[[nodiscard]] Result<AudioSettings> parse_audio_settings(Bytes bytes, std::string_view name = {});

}  // namespace urtext::xna
