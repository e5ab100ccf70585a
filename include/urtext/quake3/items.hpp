// Which model an item has. No data file says so, but a game module carries the list. It is plain data, and
// the module is only read, never run.
#pragma once

#include <string>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::quake3 {

struct Item {
    /// A mod may have more.
    enum class Type : std::int32_t {
        none,
        weapon,
        ammo,
        armor,
        health,
        powerup,
        holdable,
        lasting_powerup,
        flag
    };

    std::string class_name;
    Type type = Type::none;
    std::int32_t tag = 0;  ///< The number of the weapon, the powerup or the like.
    std::string model = {}, second_model = {};
};

/// By their numbers in the game, so the first is no item. `module` is a QVM or a 64-bit library for Linux, of
/// the server or of the client. One without such a list is `not_found`.
[[nodiscard]] Result<std::vector<Item>> find_items(Bytes module, std::string_view name = {});

}  // namespace urtext::quake3
