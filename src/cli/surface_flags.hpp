// What the `factorio` verbs share.
#pragma once

#include "cli/options.hpp"
#include "urtext/factorio/choices.hpp"
#include "urtext/factorio/cliffs.hpp"

namespace urtext::cli {

/// The options that say which Factorio surface is meant.
struct SurfaceFlags : Printing {
    std::string planet = "nauvis";
    std::string seed, surface_seed, exchange, settings_file;
    std::string preset;
    std::string data, game, mods, cache;
    bool no_cache = false;
    std::vector<std::string> definition_files;
    std::vector<std::string> changes;
    bool shows_settings = false;
    bool plain = false;
    unsigned jobs = 0;

    /// `own`, followed by these options but for the two seeds.
    std::vector<Argument> with_settings(std::vector<Argument> own);
    /// `own`, followed by all of them.
    std::vector<Argument> with(std::vector<Argument> own);

    /// Prints warnings.
    factorio::Definitions definitions() const;
    /// Prints warnings.
    factorio::Choices choices() const;
    /// Prints the settings if that was asked for.
    factorio::Settings settings(const factorio::Definitions& definitions,
                                const factorio::Choices& chosen) const;
    factorio::Surface seeded_surface() const;
};

/// A file, "-" for standard input, or the string itself. Prints its warnings.
factorio::Exchange read_exchange(const std::string& given);
std::uint32_t parse_seed(std::string_view option, std::string_view text);
factorio::Stage parse_stage(std::string_view text);

/// The result of `work(sink)`, whose progress is off the terminal again before anything is printed.
auto with_progress(const char* activity, const auto& work) {
    Progress progress(activity);
    return require_usage(work([&](std::uint64_t done, std::uint64_t total) { progress.show(done, total); }));
}

}  // namespace urtext::cli
