// urtext urt userinfo, scan, session and position.
#include <memory>

#include "cli/options.hpp"
#include "cli/run_files.hpp"
#include "platform/platform.hpp"
#include "urtext/quake3/urt/position_file.hpp"
#include "urtext/quake3/urt/records.hpp"

namespace urtext::cli {
namespace {

namespace urt = quake3::urt;

struct UserinfoOptions : Printing {
    std::string info;
    std::vector<std::string> keys;
};

Status run_userinfo(const UserinfoOptions& options) {
    options.print(require(urt::userinfo_records(options.info, options.keys)));
    return Status::success;
}

struct ScanOptions : Printing {
    std::string format;
    std::string input;
};

Status run_scan(const ScanOptions& options) {
    options.print({require(urt::scan_record(options.input, options.format))});
    return Status::success;
}

struct SessionOptions : Printing {
    std::string session;
    std::string ignore;
    std::string before = "0,0,0,0";
    std::string stack = "0,0,0,0";
    bool team_conditions = false;
};

Status run_session(const SessionOptions& options) {
    urt::SessionTexts texts{
        .session = options.session, .ignore = options.ignore, .team_conditions = options.team_conditions};
    std::ranges::copy(parse_list("--before", options.before, parse_word, 4), texts.before.begin());
    std::ranges::copy(parse_list("--stack", options.stack, parse_word, 4), texts.stack_words.begin());
    const Record record = require(session_record(texts));
    options.print({record});
    return record.back().name == "problem" ? Status::problems : Status::success;
}

struct PositionOptions : Printing {
    std::vector<std::string> words;
    std::string from;
    std::string at;
    std::string angles;
    std::string name;
    std::string map;
    std::string guid;
};

std::vector<urt::JudgedPosition> judge(const std::string& target) {
    const bool is_piped = target == "-";
    if (std::error_code no_folder;
        !is_piped && std::filesystem::is_directory(platform::to_path(target), no_folder))
        return require(urt::judge_positions(folder_source(platform::to_path(target))));
    const std::string name = input_name_of(target);
    const auto parse = [&](const Blob& content) { return urt::parse_position_file(content.bytes(), name); };
    return {
        {name, is_piped ? parse(read_input(target)) : read_file(platform::to_path(target)).and_then(parse)}};
}

Status show_positions(const PositionOptions& options, std::span<const std::string> targets,
                      bool problems_only) {
    if (targets.empty()) throw UsageError("name a .pos file or a positions folder");
    std::vector<urt::JudgedPosition> all;
    for (const std::string& target : targets) std::ranges::move(judge(target), std::back_inserter(all));
    std::vector<Record> records;
    std::vector<Error> failures;
    std::size_t loading = 0;
    for (const auto& [path, file] : all) {
        note_input(platform::to_path(path));
        if (!file) {
            failures.push_back(file.error());
            continue;
        }
        loading += file->values ? 1 : 0;
        if (file->values && problems_only && !options.json) continue;
        records.push_back(to_record(*file));
        records.back().insert(records.back().begin(), {"file", path});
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
    const std::string path = by_guid ? platform::to_utf8(require_usage(urt::position_path(
                                           platform::to_path(folders[0]), options.map, options.guid)))
                                     : options.output;
    // Without --from, the file that is there is edited.
    std::error_code absent;
    const bool edits = path != "-" && file_written_by(platform::to_path(path)) &&
                       std::filesystem::exists(platform::to_path(path), absent);
    const std::string source = options.from.empty() && edits ? path : options.from;
    const Blob old = source.empty() ? Blob() : read_input(source);
    const std::string text = require_usage(urt::edit_position_file(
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

Verb urt_userinfo_verb() {
    const auto options = std::make_shared<UserinfoOptions>();
    return {"urt userinfo", "Look keys up in a userinfo as the game does",
            R"(urtext urt userinfo '\name\Bob\cl_guid\AB12' cl_guid)",
            options->with({{"INFO", "", R"(Such as \key\value\key\value)", &options->info, true},
                           {"KEY", "", "Looked up in turn", &options->keys, true}}),
            [options] { return run_userinfo(*options); }};
}

Verb urt_scan_verb() {
    const auto options = std::make_shared<ScanOptions>();
    return {"urt scan", "Scan numbers with the game's own sscanf", "urtext urt scan %f,%f,%f '1.5, -2,3e2'",
            options->with({{"TEMPLATE", "", "%i, %d and %f between commas", &options->format, true},
                           {"TEXT", "", "What to scan", &options->input, true}}),
            [options] { return run_scan(*options); }};
}

Verb urt_session_verb() {
    const auto options = std::make_shared<SessionOptions>();
    return {"urt session", "Show what the game restores from a session and an ignore list",
            "urtext urt session 1,10,20,30,40,1,0,5,1 --ignore 3,5,",
            options->with({{"SESSION", "", "The text of the cvar sessionN", &options->session, true},
                           {"--ignore", "TEXT", "The text of the cvar sessIgnoreN", &options->ignore},
                           {"--before", "A,B,C,D", "The client's old integers 2 to 5 (default: zeros)",
                            &options->before},
                           {"--stack", "A,B,C,D",
                            "What the stack holds for integers 6 to 9 (default: zeros, which is our choice)",
                            &options->stack},
                           {"--team-conditions", "", "The ninth integer's two conditions hold",
                            &options->team_conditions}}),
            [options] { return run_session(*options); }};
}

Verb urt_position_verb() {
    const auto options = std::make_shared<PositionOptions>();
    return {
        "urt position", "Show, check or write saved positions",
        R"(urtext urt position show positions/ut4_abbey/AB12.pos
  urtext urt position check positions
  urtext urt position write positions --map ut4_abbey --guid AB12 --at=-1024,128,24.125 --name Bob
  urtext urt position write --from old.pos --angles 0,90,0 -o new.pos)",
        options->with({{"ACTION", "",
                        "show or check, then files, folders or - for standard input; or write, then perhaps "
                        "a positions folder",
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
