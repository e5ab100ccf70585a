// What all of id Tech 4's text formats share. Distances are in the game's units, with z up.
// Each parser is a pure function that checks every index, and names the line of what it refuses.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace urtext::idtech4 {

enum class Dialect { doom3, quake4 };

struct TextOptions {
    /// The bytes are Quake 4's compiled tokens, as in a ".procc" file. Errors then give a byte offset.
    bool compiled = false;
    /// Read one byte at a time. The results are the same; this is for tests and comparisons.
    bool plain = false;
};

/// Whether a file of this name holds compiled tokens: ".procc" does, and ".proc" does not.
bool is_compiled_name(std::string_view name);

struct KeyValue {
    std::string key;
    std::string value;

    friend bool operator==(const KeyValue&, const KeyValue&) = default;
};

/// An entity's settings, in the order of their first mention. No two keys differ only in case.
struct Keys {
    std::vector<KeyValue> pairs;

    /// Ignores case, like the engine.
    std::optional<std::string_view> find(std::string_view key) const;
    /// Whether the value starts with an integer other than 0.
    bool is_set(std::string_view key) const;
};

}  // namespace urtext::idtech4
