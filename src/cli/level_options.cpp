#include "cli/level_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/values.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

std::vector<std::string> checked_kinds(std::string_view option, const std::vector<std::string>& kinds) {
    constexpr std::array recorded{"animation", "collision", "declaration", "image", "items", "map",
                                  "md3",       "model",     "script",      "world", "xnb"};
    for (const std::string& kind : kinds) choice_among(option, kind, recorded);
    return kinds;
}

}  // namespace

std::vector<Argument> LevelFlags::with(std::vector<Argument> own) {
    const auto budget = [](const char* name, const char* help, unsigned& value) {
        return Argument{name, "N", fmt::format("{} (default: {})", help, value), &value};
    };
    own.insert(own.end(),
               {{"--role", "ROLE", "singleplayer, multiplayer, or dedicated, which loads nothing for drawing",
                 &role},
                {"--cache", "DIR", "The cache's folder (default: ~/.cache/urtext/levels)", &cache},
                {"--no-cache", "", "Neither read nor write the cache", &no_cache}});
    return Common::with(with_advanced(
        std::move(own),
        {{"--set", "NAME=VALUE",
          "A setting of id Tech 4, such as image_downSize=1, or one of the host's own; may be repeated",
          &settings},
         {"--no-cache-read", "", "Parse every file, and write the cache anew", &no_read},
         {"--no-cache-write", "", "Leave the cache as it is", &no_write},
         {"--no-preload", "", "Use the cache, but prefetch no files", &no_preload},
         {"--no-read-kind", "KIND", "Do not take this kind of asset from the cache; may be repeated",
          &unread_kinds},
         {"--no-write-kind", "KIND", "Do not cache this kind of asset, such as animation", &unwritten_kinds},
         budget("--cache-mib", "The size at which the cache evicts old records", cache_mib),
         budget("--preload-entries", "The most files to prefetch", entries),
         budget("--preload-file-mib", "The largest file to prefetch", file_mib),
         budget("--preload-staging-mib", "The most to prefetch for one level", staging_mib),
         budget("--preload-result-mib", "The most prefetched data that may wait to be used", result_mib),
         budget("--read-chunk-kib", "How much a prefetch reads before it can be cancelled", read_chunk_kib),
         budget("--check-chunk-kib", "How much it validates before it can be cancelled", check_chunk_kib)}));
}

level::Options LevelFlags::level_options() const {
    using level::kibibyte;
    using level::mebibyte;
    constexpr std::array roles{"singleplayer", "multiplayer", "dedicated"};
    level::Options options{
        .role = static_cast<level::Role>(choice_among("--role", role, roles)),
        .cache = level::CacheOptions{!no_cache, platform::to_path(cache), cache_mib * mebibyte, !no_read,
                                     !no_write, !no_preload, checked_kinds("--no-read-kind", unread_kinds),
                                     checked_kinds("--no-write-kind", unwritten_kinds)},
        .budgets = {entries, file_mib * mebibyte, staging_mib * mebibyte, result_mib * mebibyte,
                    read_chunk_kib * kibibyte, check_chunk_kib * kibibyte},
        .jobs = jobs};
    options.settings = split_pairs("--set", "NAME=VALUE", settings);
    return options;
}

}  // namespace urtext::cli
