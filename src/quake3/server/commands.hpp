// The console commands of a dedicated server.
#pragma once

#include <span>

#include "quake3/server/state.hpp"

namespace urtext::quake3 {

/// One command line. It has its own copy of the words, since the module may run another meanwhile.
class Server::State::Commands {
public:
    explicit Commands(State& server) : server_(server), words_(server.command_words_) {}

    /// False if the first word is neither a command nor a cvar of the engine.
    bool run();

private:
    struct Row {
        std::string_view name;
        void (Commands::*run)();
        bool needs_map = false;
    };
    static std::span<const Row> table();

    // commands.cpp
    std::string word(std::size_t index) const { return word_at(words_, index); }
    std::string words_from(std::size_t index) const { return joined_from(words_, index); }
    std::size_t arguments() const { return words_.size() - 1; }
    bool is_named(std::string_view name) const;
    bool passes_filter(std::string_view name) const;
    void answer(std::string_view text) const;
    void echo();
    void wait();
    void vstr();
    void exec();
    void cmdlist();
    void ignore();
    void refuse();

    // cvar_commands.cpp
    void show_or_set(const Cvar& cvar);
    void print();
    void set();
    void toggle();
    void reset();
    void unset();
    void cvarlist();
    void cvar_modified();
    void cvar_restart();
    void writeconfig();

    // game_commands.cpp
    std::optional<std::int32_t> slot_by_number() const;
    std::optional<std::int32_t> slot_by_number_or_name() const;
    void kick_everyone(bool only_bots);
    void chat(std::int32_t slot, std::string_view label, std::size_t first_word);
    void map();
    void map_restart();
    void killserver();
    void quit();
    void kick();
    void kicknum();
    void kickall();
    void say();
    void tell();
    void sayto();
    void status();
    void dumpuser();
    void serverinfo();
    void systeminfo();

    // file_commands.cpp
    void dir();
    void fdir();
    void which();
    void path();
    void touch_file();

    State& server_;
    std::vector<std::string> words_;
};

}  // namespace urtext::quake3
