#include <fmt/core.h>

#include "cli/options.hpp"
#include "level/cache/folder.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/level/options.hpp"

namespace urtext::cli {
namespace {

struct CacheFlags : Printing {
    std::string folder;
};

Status run_cache(const CacheFlags& options, bool clears) {
    const std::filesystem::path folder =
        options.folder.empty() ? level::default_cache_folder() : platform::to_path(options.folder);
    if (folder.empty()) throw UsageError("--cache is required, since HOME is not set");
    const std::vector<level::CacheFile> files =
        require(clears ? level::clear_cache(folder) : level::list_cache(folder));
    const auto mebibytes = [](std::uint64_t bytes) { return static_cast<double>(bytes) / level::mebibyte; };
    Output output(options.output);
    std::uint64_t total = 0;
    for (const auto& [path, kind, bytes, used_ns, level, entries] : files) {
        total += bytes;
        if (options.json) {
            Record record{{"path", platform::to_utf8(path)},
                          {"kind", kind},
                          {"bytes", bytes},
                          {"used", used_ns / 1'000'000'000}};
            if (!level.empty()) record.insert(record.end(), {{"level", level}, {"entries", entries}});
            output.write(to_json(record) + '\n');
        } else if (!clears) {
            output.write(fmt::format("{:<8} {:>8.1f} MiB {:>6} entries  {}\n", kind, mebibytes(bytes),
                                     entries,
                                     level.empty() ? "(damaged, or of another release)" : printable(level)));
        }
    }
    if (!options.json)
        output.write(fmt::format("{} files, {:.1f} MiB, {} {}\n", files.size(), mebibytes(total),
                                 clears ? "removed from" : "in", printable(platform::to_utf8(folder))));
    output.finish();
    return Status::success;
}

Verb cache_verb(const std::string& name, const std::string& summary, bool clears) {
    const auto options = std::make_shared<CacheFlags>();
    return {name, summary, "urtext " + name,
            options->with({{"--cache", "DIR", "The cache's folder (default: ~/.cache/urtext/levels)",
                            &options->folder}}),
            [=] { return run_cache(*options, clears); }};
}

}  // namespace

Verb cache_list_verb() {
    return cache_verb("cache list", "List the level cache, the most recently used first", false);
}

Verb cache_clear_verb() {
    return cache_verb("cache clear", "Empty the level cache", true);
}

}  // namespace urtext::cli
