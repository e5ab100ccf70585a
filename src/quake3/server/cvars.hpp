#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "quake3/server/work.hpp"

namespace urtext::quake3 {

constexpr std::size_t longest_systeminfo = 8191;

struct Cvar {
    enum Flag : std::uint32_t {
        archive = 0x1,
        userinfo = 0x2,
        serverinfo = 0x4,
        systeminfo = 0x8,
        init = 0x10,
        latch = 0x20,
        read_only = 0x40,
        user_created = 0x80,
        cheat = 0x200,
        no_restart = 0x400,
    };

    bool has(std::uint32_t any_of) const { return (flags & any_of) != 0; }
    const std::string& next_text() const { return latched ? *latched : text; }

    std::string name;
    std::string text;
    std::string default_text;
    std::optional<std::string> latched;
    std::uint32_t flags = 0;
    std::int32_t handle = 0;
    std::int32_t modification_count = 1;
    bool modified = true;
    bool removed = false;  ///< Its handle is free for the next new cvar.
    float value = 0;
    std::int32_t integer = 0;
};

/// The engine's variables. Names ignore case. A reference stays valid until that cvar is removed.
class Cvars {
public:
    explicit Cvars(Work& work) : work_(work) {}

    Cvar* find(std::string_view name) const;
    const Cvar* find_handle(std::int32_t handle) const;
    std::size_t handle_count() const { return cvars_.size(); }
    /// In the order in which the engine goes through them.
    std::vector<Cvar*> newest_first() const;
    std::string text(std::string_view name) const;
    std::int32_t integer(std::string_view name) const;

    /// Keeps an existing value, adds the flags and applies a latched value.
    Cvar& declare(std::string_view name, std::string_view default_text, std::uint32_t flags);
    void add_flags(Cvar& cvar, std::uint32_t flags);
    void remove(Cvar& cvar);
    /// Sets a value whatever the flags, as the engine and the module do.
    void force(std::string_view name, std::string_view text);
    /// Sets a value as the console does, obeying the flags. Returns what the console then prints, if
    /// anything.
    std::string set(std::string_view name, std::string_view text);

    /// `\name\value` of each that has the flag. The newest come first to the room that there is. The
    /// serverinfo lists them oldest first and without the empty ones, and the systeminfo newest first. What
    /// the console says of those that are left out is added to `remarks`.
    std::string info_string(Cvar::Flag flag, std::string& remarks) const;
    /// Whether a cvar with the flag has changed since this was last asked.
    bool take_change(Cvar::Flag flag);

private:
    Cvar& free_cvar();

    Work& work_;
    std::deque<Cvar> cvars_;
    std::vector<Cvar*> oldest_first_;
    std::unordered_map<std::string, Cvar*> by_name_;
    std::uint32_t changed_flags_ = 0;
};

/// Empty unless it is one of the calls about cvars.
std::optional<Word> cvar_call(Cvars& cvars, Call call, const Arguments& arguments);

}  // namespace urtext::quake3
