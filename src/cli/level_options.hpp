#pragma once

#include "cli/options.hpp"
#include "urtext/level/options.hpp"

namespace urtext::cli {

/// The options of a verb that loads a level.
struct LevelFlags : Common {
    std::string role = "singleplayer";
    std::vector<std::string> settings;
    std::string cache;
    bool no_cache = false;
    bool no_read = false;
    bool no_write = false;
    bool no_preload = false;
    std::vector<std::string> unread_kinds;
    std::vector<std::string> unwritten_kinds;
    unsigned cache_mib = static_cast<unsigned>(level::CacheOptions().most_bytes / level::mebibyte);
    unsigned entries = level::Budgets().entries;
    unsigned file_mib = level::Budgets().file_bytes / level::mebibyte;
    unsigned staging_mib = level::Budgets().staging_bytes / level::mebibyte;
    unsigned result_mib = level::Budgets().result_bytes / level::mebibyte;
    unsigned read_chunk_kib = level::Budgets().read_chunk_bytes / level::kibibyte;
    unsigned check_chunk_kib = level::Budgets().check_chunk_bytes / level::kibibyte;

    /// `own`, followed by these options.
    std::vector<Argument> with(std::vector<Argument> own);
    level::Options level_options() const;
};

}  // namespace urtext::cli
