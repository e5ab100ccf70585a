// The .resources containers of Doom 3 BFG, which hold files without compression or checksums. mount()
// searches those of a game folder. Any thread may parse.
#pragma once

#include <string>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::idtech4 {

struct Resource {
    std::string name;  ///< In lower case with forward slashes, as the engine keeps it.
    Blob content;      ///< It shares the container's bytes.
};

/// In the order of the table, where the last of one name wins. `name` is for messages.
[[nodiscard]] Result<std::vector<Resource>> parse_resources(const Blob& content, std::string_view name = {});

}  // namespace urtext::idtech4
