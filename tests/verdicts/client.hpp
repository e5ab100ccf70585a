// Debian's ioquake3 client, as the judge of a game.
#pragma once

#include <string>
#include <vector>

#include "support/folders.hpp"
#include "support/process.hpp"

namespace urtext::testing {

/// From the best to the worst.
enum class Verdict {
    ok,
    fallback,  ///< The player spawns, but the engine has used a default or left something out.
    drop,      ///< The engine does not find the map, or ends it with an error.
    crash,     ///< It dies, or runs in circles.
};

std::string_view name_of(Verdict verdict);

struct Judgement {
    Verdict verdict = Verdict::ok;
    std::vector<std::string> telling_lines;  ///< The first is the one that decided.
    std::string console;
};

/// Runs the stock modules of baseq3 with networking and sound off, on an X server of its own.
class Client {
public:
    /// `renderer` is "opengl1" or "opengl2". The lines that it prints for `sound_game` tell nothing later.
    Client(std::string renderer, const std::filesystem::path& sound_game);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// Plays maps/t.bsp for some frames. Each game gets a new process, since an error leaves state behind.
    Judgement play(const std::filesystem::path& game) const;

private:
    void install_base_game() const;
    Outcome run(const std::filesystem::path& game, int waits) const;
    Judgement judge(const Outcome& outcome) const;
    void start_screen();
    void stop_screen() const;

    std::string renderer_;
    ScratchFolder folder_;
    pid_t screen_ = 0;
    std::string display_;
    std::vector<std::string> usual_lines_;
};

}  // namespace urtext::testing
