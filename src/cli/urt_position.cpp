#include <memory>

#include "cli/number_list.hpp"
#include "cli/printing.hpp"
#include "cli/run_files.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::cli {
namespace {

struct PositionOptions : Printing {
    std::vector<std::string> words;
    std::string from;
    std::string at;
    std::string angles;
    std::string name;
    std::string map;
    std::string guid;
};

struct Judged {
    std::filesystem::path path;
    Result<quake3::urt::PositionFile> file;
};

Judged judge(const std::filesystem::path& path) {
    return {path, read_file(path).and_then([&](const Blob& content) {
                return quake3::urt::parse_position_file(content.bytes(), path.native());
            })};
}

// In a folder, a file's place counts as well as its text.
void judge_folder(const std::filesystem::path& folder, std::vector<Judged>& all) {
    const SearchPath files({{folder_source(folder)}});
    for (const FoundFile& found : files.list("*.pos")) {
        Judged& judged = all.emplace_back(judge(folder / found.name));
        if (const Result<FoundFile> reached = files.find(found.name); judged.file && !reached) {
            judged.file = {.refusal = "the engine cannot open it: " + reached.error().message,
                           .name = judged.file->name};
        }
    }
}

Status show_positions(const PositionOptions& options, std::span<const std::string> targets,
                      bool problems_only) {
    if (targets.empty()) throw UsageError("name a .pos file or a positions folder");
    std::vector<Judged> all;
    for (const std::string& target : targets) {
        std::error_code no_folder;
        std::filesystem::is_directory(target, no_folder) ? judge_folder(target, all)
                                                         : all.push_back(judge(target));
    }
    std::vector<Record> records;
    std::vector<Error> failures;
    std::size_t loading = 0;
    for (const auto& [path, file] : all) {
        note_input(path);
        if (!file) {
            failures.push_back(file.error());
            continue;
        }
        loading += file->values ? 1 : 0;
        if (file->values && problems_only && !options.json) continue;
        records.push_back(to_record(*file));
        records.back().insert(records.back().begin(), {"file", path.string()});
    }
    options.print(records);
    if (problems_only) print_message(fmt::format("{} of {} positions load", loading, all.size()));
    return std::max(report_failures(failures, all.size()),
                    loading == all.size() ? Status::success : Status::problems);
}

std::optional<Vec3> optional_vector(std::string_view option, const std::string& text) {
    if (text.empty()) return std::nullopt;
    const std::vector<float> numbers = parse_list(option, text, parse_float, 3);
    return Vec3{numbers[0], numbers[1], numbers[2]};
}

Status write_position(const PositionOptions& options, std::span<const std::string> folders) {
    const bool by_guid = !folders.empty() || !options.map.empty() || !options.guid.empty();
    if (by_guid &&
        (folders.size() != 1 || options.map.empty() || options.guid.empty() || !options.output.empty())) {
        throw UsageError("write either to -o FILE, or into one positions folder with --map and --guid");
    }
    const std::string path =
        by_guid ? require_usage(quake3::urt::position_path(folders[0], options.map, options.guid)).string()
                : options.output;
    // Without --from, the file that is there is edited.
    std::error_code absent;
    const bool edits = path != "-" && file_written_by(path) && std::filesystem::exists(path, absent);
    const std::string source = options.from.empty() && edits ? path : options.from;
    const Blob old = source.empty() ? Blob() : require(read_file(source));
    const std::string text = require_usage(quake3::urt::edit_position_file(
        {optional_vector("--at", options.at), optional_vector("--angles", options.angles),
         options.name.empty() ? std::nullopt : std::optional(options.name)},
        old.text()));
    Output output(path);
    output.write(text);
    output.finish();
    return Status::success;
}

Status run_position(const PositionOptions& options) {
    const std::span<const std::string> words = options.words;
    if (words[0] == "write") return write_position(options, words.subspan(1));
    if (!(options.from + options.at + options.angles + options.name + options.map + options.guid).empty()) {
        throw UsageError("--from, --at, --angles, --name, --map and --guid go with write");
    }
    const bool has_action = words[0] == "show" || words[0] == "check";
    return show_positions(options, words.subspan(has_action ? 1 : 0), words[0] == "check");
}

}  // namespace

Verb urt_position_verb() {
    const auto options = std::make_shared<PositionOptions>();
    return {
        "urt position", "Show, check or write saved positions",
        R"(urtext urt position show positions/ut4_abbey/AB12.pos
  urtext urt position check positions
  urtext urt position write positions --map ut4_abbey --guid AB12 --at=-1024,128,24.125 --name Bob
  urtext urt position write --from old.pos --angles 0,90,0 -o new.pos)",
        options->with({{"ACTION", "",
                        "show or check, then files and folders; or write, then perhaps a positions folder",
                        &options->words, true, Use::other},
                       {"--from", "FILE",
                        "write: start from this file, and not from the one that is written; all that is not "
                        "given keeps its text",
                        &options->from},
                       {"--at", "X,Y,Z", "write: the position", &options->at},
                       {"--angles", "PITCH,YAW,ROLL", "write: the view (default: the old file's, or zeros)",
                        &options->angles},
                       {"--name", "TEXT", "write: the player's name", &options->name},
                       {"--map", "NAME", "write: the map", &options->map},
                       {"--guid", "GUID", "write: the player's cl_guid", &options->guid}}),
        [options] { return run_position(*options); }};
}

}  // namespace urtext::cli
