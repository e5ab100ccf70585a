// Options::settings, sorted into those that act and those that are the host's own.
#pragma once

#include <optional>

#include "urtext/level/options.hpp"

namespace urtext::level {

/// When an image's .dds copy is taken. The first three are the engine's 0, 1 and 2.
enum class Precompressed { never, first, unless_dxt, fallback };

/// What is absent has the engine's default, which may depend on the dialect.
struct LoadSettings {
    std::optional<std::int32_t> binary_read, merge_surfaces;
    std::optional<float> slop_vertex, slop_coordinates, slop_normal;
    std::optional<std::int32_t> down_size, down_size_limit;
    std::optional<std::int32_t> down_size_bump, down_size_bump_limit;
    std::optional<std::int32_t> down_size_specular, down_size_specular_limit;
    std::optional<std::int32_t> picmip, picmip_filter, picmip_least_size;
    Precompressed precompressed = Precompressed::first;
    std::string language = "english";

    std::string of_host;  ///< All others, as settings_text() has them.
};

using NamedValues = decltype(Options::settings);

/// Names ignore case, and the last value counts. Throws a Failure for a value of the wrong kind.
LoadSettings read_settings(const NamedValues& settings);

/// For checking and packing, which want an image at its best.
inline NamedValues source_images_first() {
    return {std::pair<std::string, std::string>("image_usePrecompressedTextures", "fallback")};
}

/// For people, and yet no two lists give the same text.
std::string settings_text(const NamedValues& settings);

}  // namespace urtext::level
