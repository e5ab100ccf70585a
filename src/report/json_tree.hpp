// JSON that people edit. It keeps the order of keys, the digits of numbers and the line of each value, so
// that a mistake can be named. All here throws a Failure.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/failure.hpp"

namespace urtext {

class JsonValue;

class JsonTree {
public:
    enum class Kind : std::uint8_t { null, boolean, number, text, list, record };

    /// It may have a byte-order mark and comments.
    explicit JsonTree(std::string_view json);

    JsonValue root() const;

private:
    friend JsonValue;
    class Builder;

    /// In the order of the text. In a record, a node of text comes before each value.
    struct Node {
        Kind kind;
        std::uint32_t line;
        std::uint32_t start;  ///< In texts_.
        std::uint32_t size;   ///< Of its text, or for a list or a record the number of nodes within it.
    };

    std::vector<Node> nodes_;
    std::string texts_;
};

/// It points into its tree.
class JsonValue {
public:
    using Kind = JsonTree::Kind;

    JsonValue(const JsonTree& tree, std::size_t index) : tree_(&tree), index_(index) {}

    bool is(Kind kind) const { return node().kind == kind; }
    /// Of a string, a number or a Boolean, as it was written.
    std::string_view spelling() const;

    // These refuse a value of another kind.
    bool boolean() const;
    std::string_view text() const;
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    std::vector<JsonValue> items(std::string_view expected = "a list") const;
    /// Each key, which is a text, and its value.
    std::vector<std::pair<JsonValue, JsonValue>> entries(std::string_view expected = "an object") const;

    /// Nothing unless it is a record with that key.
    std::optional<JsonValue> find(std::string_view key) const;

    /// Fails with its line, its path from the root, and the message.
    [[noreturn]] void reject(std::string_view message, ErrorCode code = ErrorCode::malformed) const;
    /// The same with "found ..., expected ...".
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const JsonTree::Node& node() const { return tree_->nodes_[index_]; }
    std::size_t end() const { return index_ + 1 + (is(Kind::list) || is(Kind::record) ? node().size : 0); }
    std::string path() const;

    const JsonTree* tree_;
    std::size_t index_;
};

/// The keys that a kind of record may have.
class JsonKeys {
public:
    explicit JsonKeys(std::vector<std::string> names);

private:
    friend class JsonRecord;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t, std::less<>> numbers_;
};

/// A record that has no other keys than these, and none twice. The keys must outlive it.
class JsonRecord {
public:
    JsonRecord(const JsonValue& value, const JsonKeys& keys);

    std::optional<JsonValue> find(std::string_view key) const {
        return values_[keys_.numbers_.find(key)->second];
    }
    /// It must be there.
    JsonValue operator[](std::string_view key) const;

    const JsonValue whole;

private:
    const JsonKeys& keys_;
    std::vector<std::optional<JsonValue>> values_;
};

}  // namespace urtext
