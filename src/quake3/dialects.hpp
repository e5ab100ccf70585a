// What differs between the engines of the Quake 3 family.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace urtext::quake3 {

struct DialectRules {
    std::string_view name;
    /// In the order in which they are tried. A level can name any file, but only these kinds may be packed
    /// with it, and so never a configuration with its passwords.
    std::string_view image_extensions, sound_extensions, model_extensions, video_extensions;
    /// A surface must have fewer vertices than this, and fewer than six times as many indexes.
    std::int32_t surface_vertices_stop;
    std::size_t most_entity_keys;
    std::size_t system_info_bytes;
};

inline constexpr std::array dialects{DialectRules{"ioquake3", ".tga .jpg .jpeg .png .pcx .bmp .pvr",
                                                  ".wav .ogg .opus", ".iqm .mdr .md3", ".roq .ogm .ogv", 1000,
                                                  64, 8192}};
inline constexpr const DialectRules& default_dialect = dialects[0];

}  // namespace urtext::quake3
