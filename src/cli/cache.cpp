// The verbs of the level cache: list and clear.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/options.hpp"
#include "level/cache/folder.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/level/options.hpp"

namespace urtext::cli {
namespace {

struct CacheFlags : Printing {
    std::string folder;
    bool lists_records = false;
};

double in_mebibytes(std::uint64_t bytes) {
    return static_cast<double>(bytes) / level::mebibyte;
}

std::string short_key_of(const level::CacheFile& file) {
    return platform::to_utf8(file.path.filename()).substr(0, 8);
}

Record cache_file_record(const level::CacheFile& file) {
    Record record{Field{"path", platform::to_utf8(file.path)}, Field{"kind", file.kind},
                  Field{"bytes", file.bytes}, Field{"used", file.used_ns / 1'000'000'000}};
    if (!file.load) return record;
    const level::LoadDescription& load = *file.load;
    record.insert(record.end(),
                  {Field{"level", fmt::format("{} ({})", load.level, load.role)},
                   Field{"entries", file.entries}, Field{"role", load.role},
                   Field{"entity_filter", load.entity_filter}, Field{"settings", load.settings},
                   Field{"pure_list", load.pure_list}, Field{"search_path", to_list(load.search_path)}});
    return record;
}

std::string load_text(const level::LoadDescription& load) {
    const std::span<const std::string> shown(load.search_path.data(),
                                             std::min<std::size_t>(load.search_path.size(), 2));
    std::string text = fmt::format("{} ({}) in {}", load.level, load.role, fmt::join(shown, ", "));
    if (shown.size() < load.search_path.size())
        text += fmt::format(" and {} more", load.search_path.size() - shown.size());
    if (!load.entity_filter.empty()) text += "; filter " + load.entity_filter;
    if (!load.pure_list.empty()) text += "; pure";
    if (!load.settings.empty()) text += "; " + load.settings;
    return printable(text);
}

std::string cache_file_line(const level::CacheFile& file) {
    return fmt::format("{:<8} {} {:>8.1f} MiB {:>6} entries  {}\n", file.kind, short_key_of(file),
                       in_mebibytes(file.bytes), file.entries,
                       file.load ? load_text(*file.load) : "(damaged, or of another build)");
}

void print_records(const level::CacheFile& pack, bool is_json, Output& output) {
    for (const auto& [kind, name, settings, source, bytes] : level::list_records(pack.path)) {
        const std::string hash = fmt::format("{:016x}", fmt::join(source, ""));
        output.write(is_json ? to_json({Field{"kind", kind}, Field{"name", name}, Field{"settings", settings},
                                        Field{"source", hash}, Field{"bytes", bytes},
                                        Field{"path", platform::to_utf8(pack.path)}}) +
                                   '\n'
                             : printable(fmt::format("{:<11} {} {:>10}  {}  source {:.8}  {}", kind,
                                                     short_key_of(pack), bytes, name, hash, settings)) +
                                   '\n');
    }
}

Status run_cache(const CacheFlags& options, bool clears) {
    const std::filesystem::path folder =
        options.folder.empty() ? level::default_cache_folder() : platform::to_path(options.folder);
    if (folder.empty()) throw UsageError("--cache is required, since HOME is not set");
    const std::vector<level::CacheFile> files =
        require(clears ? level::clear_cache(folder) : level::list_cache(folder));
    Output output(options.output);
    std::uint64_t total = 0;
    for (const level::CacheFile& file : files) {
        total += file.bytes;
        if (options.lists_records) {
            if (file.kind == "pack") print_records(file, options.json, output);
        } else if (options.json) {
            output.write(to_json(cache_file_record(file)) + '\n');
        } else if (!clears) {
            output.write(cache_file_line(file));
        }
    }
    if (!options.json)
        output.write(fmt::format("{} files, {:.1f} MiB, {} {}\n", files.size(), in_mebibytes(total),
                                 clears ? "removed from" : "in", printable(platform::to_utf8(folder))));
    output.finish();
    return Status::success;
}

Verb cache_verb(const std::string& name, const std::string& summary, bool clears) {
    const auto options = std::make_shared<CacheFlags>();
    std::vector<Argument> own{
        Argument{"--cache", "DIR", "The cache's folder (default: ~/.cache/urtext/levels)", &options->folder}};
    if (!clears) own.push_back({"--records", "", "List the records in the packs", &options->lists_records});
    return {name, summary, "urtext " + name, options->with(std::move(own)),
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
