// info.json and mod-list.json.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace urtext::factorio {

using Version = std::array<std::uint16_t, 3>;

/// Two or three numbers between dots.
std::optional<Version> parse_version(std::string_view text);
std::string text_of(const Version& version);

struct ModDependency {
    enum class Kind { needed, needed_in_any_order, optional, excluded };

    Kind kind = Kind::needed;
    std::string name;
    std::string relation;  ///< Such as ">=". Empty if any version serves.
    Version version{};

    bool accepts(const Version& found) const;
};

struct ModInfo {
    std::string name;
    Version version{};
    std::optional<Version> game_version;
    std::vector<ModDependency> dependencies;
    std::vector<std::string> features;  ///< The flags that it turns on, such as "space_travel".
};

struct ListedMod {
    bool is_enabled = true;
    std::optional<Version> version;
};

using ModList = std::map<std::string, ListedMod, std::less<>>;

/// These throw a Failure.
ModInfo read_mod_info(std::string_view json);
ModList read_mod_list(std::string_view json);

}  // namespace urtext::factorio
