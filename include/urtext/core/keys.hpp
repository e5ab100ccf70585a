// The settings of an entity, in any engine. Text is bytes, in no known encoding. It is a plain value that
// owns them, and any text is safe to look up.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/geometry.hpp"

namespace urtext {

struct KeyValue {
    std::string key;
    std::string value;

    friend bool operator==(const KeyValue&, const KeyValue&) = default;
};

struct Keys {
    std::vector<KeyValue> pairs;

    /// The first value of `key`, compared without ASCII case. It points into `pairs`, unless these are a
    /// temporary.
    std::optional<std::string_view> find(std::string_view key) const&;
    std::optional<std::string> find(std::string_view key) const&& {
        return std::optional<std::string>(find(key));
    }
    /// The same as three numbers, such as an "origin". Empty if it is anything else.
    std::optional<Vec3> find_vector(std::string_view key) const;
    /// Whether the value starts with an integer other than 0.
    bool is_set(std::string_view key) const;
};

}  // namespace urtext
