#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/batch.hpp"
#include "cli/file_selection.hpp"
#include "cli/output_folder.hpp"
#include "files/names.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

struct ExtractOptions : FileSelection {
    bool overwrites = false;
};

// Quake 3 takes no autoexec.cfg from an archive, but would run it from a folder.
void warn_of_withheld_members(const Game& game, const std::string& pattern) {
    for (const Mount& mount : game.files().mounts()) {
        const Archive* const archive = mount.source->archive();
        if (archive == nullptr || !mount.serves) continue;
        for (const Archive::Member& member : archive->members()) {
            const std::string name = fold_name(member.name);
            if (!mount.serves(name) && matches_glob(fold_name(pattern), name) &&
                !game.files().find_if_any(name))
                print_warnings({{Place{mount.source->location(member.name)},
                                 "left out, since the engine does not take it from an archive",
                                 Code::withheld_file, name}});
        }
    }
}

class Extractor {
public:
    explicit Extractor(const ExtractOptions& options)
        : options_(options), folder_(options.output, options.overwrites) {}

    void write_loose(const std::vector<Dependency>& files) {
        std::vector<Result<fs::path>> paths;
        paths.reserve(files.size());
        for (const Dependency& file : files) paths.push_back(folder_.claim(file.loose_name));
        run_batch("files", files.size(), options_.jobs, [&](std::size_t i) -> Delivery {
            if (paths[i]) paths[i] = write(*paths[i], read_file(*files[i].file));
            return [&, i] { announce(paths[i], {&files[i], 1}); };
        });
    }

    void write_archive(const Game& game, std::vector<Dependency>& files) {
        const Result<fs::path> path =
            folder_.claim(fs::path(options_.level).stem().concat(".pk3").native())
                .and_then([&](const fs::path& claimed) { return write(claimed, game.pack(files)); });
        announce(path, files);
        if (!path) return;
        for (const Dependency& file : files)
            print_message(
                fmt::format("{} is in {}, since as a loose file it would not be used as it is in the game",
                            file.file->name, path->native()));
    }

    Status finish(std::size_t file_count) {
        listing_.finish();
        return report_failures(failures_, file_count);
    }

private:
    Result<fs::path> write(const fs::path& path, const Result<Blob>& content) const {
        return content.and_then([&](const Blob& bytes) { return folder_.write(path, bytes.bytes()); })
            .map([&] { return path; });
    }

    void announce(const Result<fs::path>& path, std::span<const Dependency> contents) {
        if (!path) return failures_.push_back(path.error());
        if (!options_.json) return listing_.write(printable(path->native()) + '\n');
        for (const Dependency& content : contents) {
            Record record = file_record(*content.file);
            record.push_back({"path", path->string()});
            listing_.write(to_json(record) + '\n');
        }
    }

    const ExtractOptions& options_;
    Output listing_{""};
    OutputFolder folder_;
    std::vector<Error> failures_;
};

Status run_extract(const ExtractOptions& options) {
    const Game game = options.mount_required();
    auto [files, status] = options.select(game);
    if (options.level.empty()) warn_of_withheld_members(game, options.pattern);
    if (files.empty()) return std::max(status, options.report_no_match());

    const std::size_t count = files.size();
    const auto needs_archive = [](const Dependency& file) { return file.loose_name.empty(); };
    std::vector<Dependency> archived;
    std::ranges::copy_if(files, std::back_inserter(archived), needs_archive);
    std::erase_if(files, needs_archive);
    Extractor extractor(options);
    extractor.write_loose(files);
    if (!archived.empty()) extractor.write_archive(game, archived);
    return std::max(status, extractor.finish(count));
}

}  // namespace

Verb extract_verb() {
    const auto options = std::make_shared<ExtractOptions>();
    return {"extract", "Copy files out of a game", "urtext extract --game baseoa 'maps/oa_dm*.bsp' -o out",
            options->with_selection(true, {{"-o,--output", "DIR", "The folder to write into",
                                            &options->output, true, Use::output},
                                           overwrite_argument(options->overwrites)}),
            [options] { return run_extract(*options); }};
}

}  // namespace urtext::cli
