#pragma once

#include <string_view>

#include "urtext/formats/summary.hpp"

namespace urtext::formats {

/// A row of the table in table.cpp. Its functions report errors by throwing a Failure.
struct Format {
    std::string_view name;
    /// Claims a file that no signature does, so that a damaged one gets its own format's error.
    std::string_view extension;
    bool (*has_signature)(std::string_view content);
    Summary (*summarise)(const Target& target);
};

extern const Format quake3_map;
extern const Format quake3_module;
extern const Format quake3_pk3;
extern const Format urt_position;

}  // namespace urtext::formats
