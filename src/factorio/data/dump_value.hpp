#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace urtext::factorio {

/// A place in one of the game's JSON files, which may be absent. A value of the wrong kind is a Failure that
/// gives its path.
class DumpValue {
public:
    DumpValue(const nlohmann::json* value, std::string path) : value_(value), path_(std::move(path)) {}

    explicit operator bool() const { return value_ != nullptr; }

    DumpValue operator[](const std::string& key) const;
    /// Lua has one empty table, so `{}` and `[]` stand for each other. Both are empty if the value is absent.
    std::vector<std::pair<std::string, DumpValue>> members() const;
    std::vector<DumpValue> items() const;
    /// One component of a table that may be written by position or by name, as colours and vectors are.
    DumpValue part(std::size_t position, const std::string& name) const;

    bool is_text() const;
    std::string text() const;
    double number(double absent = 0) const;
    float single(float absent) const;
    std::int64_t integer(std::int64_t least, std::int64_t most, std::int64_t absent = 0) const;
    /// A number, or a word such as "very-high". It is 1 if absent.
    float slider() const;
    bool flag(bool absent = false) const;
    /// A string, or a number or boolean as the language spells it.
    std::string expression() const;

    const std::string& path() const { return path_; }
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const nlohmann::json* value_;
    std::string path_;
};

class DumpFile {
public:
    explicit DumpFile(std::string_view json, std::uint64_t most_bytes = UINT64_MAX);
    DumpValue root() const { return {json_.get(), ""}; }

private:
    struct Free {
        void operator()(nlohmann::json* tree) const;
    };

    std::unique_ptr<nlohmann::json, Free> json_;
};

}  // namespace urtext::factorio
