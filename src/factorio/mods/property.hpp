#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace urtext::factorio {

/// A value outside Lua: what a stage gives, and what mod-settings.dat holds.
struct Property {
    enum class Kind { nothing, flag, number, text, list, dictionary };

    Kind kind = Kind::nothing;
    double number = 0;  ///< Of a flag, 0 or 1.
    std::string text = {};
    std::vector<Property> members = {};
    std::string name = {};  ///< As a member of a dictionary.

    /// The first member of that name, or nothing.
    const Property& operator[](std::string_view member) const;
    Property* find(std::string_view member);
    explicit operator bool() const { return kind != Kind::nothing; }
    bool is_true() const { return kind == Kind::flag && number != 0; }
};

/// Orders every dictionary by name.
void sort_members(Property& property);

/// The path to where they first differ, such as ".planet.nauvis". Their own names do not count.
std::optional<std::string> first_difference(const Property& one, const Property& other);

/// An infinity becomes a very large number, as it does in a dump that is read.
std::string json_of(const Property& property);

}  // namespace urtext::factorio
