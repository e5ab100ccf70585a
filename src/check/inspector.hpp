#pragma once

#include <algorithm>

#include "formats/format.hpp"
#include "urtext/check/check.hpp"

namespace urtext::check {

/// The files that a check is about.
struct Scope {
    bool covers(const FoundFile& file) const;
    bool is_whole() const { return options.glob == "*"; }

    SearchPath files;
    GameOptions game;
    Options options;
};

/// What one engine knows about its games. Its functions throw a Failure, and may run on several threads.
class Inspector {
public:
    virtual ~Inspector() = default;

    /// Whether the engine loads files of that format.
    virtual bool reads(const formats::Format& format) const = 0;
    /// For a file of such a format.
    virtual void inspect(const FoundFile& file, const Target& target, Outcome& outcome) const = 0;
    /// What is no single file's fault.
    virtual void inspect_game(Outcome& outcome) const = 0;
};

/// The scope must outlive them.
std::unique_ptr<Inspector> quake3_inspector(const Scope& scope);
std::unique_ptr<Inspector> idtech4_inspector(const Scope& scope);
std::unique_ptr<Inspector> xna_inspector(const Scope& scope);

// Findings that the engines share.

Finding unreadable(const Error& error);
/// For a fault that loading survives.
Finding flawed(const Warning& warning);
Finding lacking(const FoundFile& level, const Dependency& need);
/// `what` is such as "file" or `material "wall"`.
Finding hiding(const std::string& what, const FoundFile& hidden, std::optional<std::uint64_t> line,
               const FoundFile& winner, std::string advice);
Finding overlong_pure_list(std::string message);

/// Decodes an image as its extension says, like id's engines.
void inspect_pixels(const FoundFile& file, const Target& target, Outcome& outcome);
/// Parses the whole file by the table of formats.
void parse_whole(const Target& target, Outcome& outcome);

}  // namespace urtext::check
