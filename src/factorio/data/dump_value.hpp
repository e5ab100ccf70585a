#pragma once

#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace urtext::factorio {

/// A place in a --dump-data file, which may be absent. A value of the wrong kind is a Failure that gives its
/// path.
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
    bool flag() const;
    /// A string, or a number or boolean as the language spells it.
    std::string expression() const;

    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const nlohmann::json* value_;
    std::string path_;
};

class DumpFile {
public:
    explicit DumpFile(std::string_view json);
    DumpValue root() const { return {json_.get(), ""}; }

private:
    struct Free {
        void operator()(nlohmann::json* tree) const;
    };

    std::unique_ptr<nlohmann::json, Free> json_;
};

}  // namespace urtext::factorio
