// urtext urt userinfo, scan, session and position.
#include <bit>
#include <memory>

#include "cli/options.hpp"
#include "cli/run_files.hpp"
#include "urtext/quake3/urt/persistence.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::cli {
namespace {

namespace urt = quake3::urt;

struct UserinfoOptions : Printing {
    std::string info;
    std::vector<std::string> keys;
};

Status run_userinfo(const UserinfoOptions& options) {
    urt::InfoLookup lookup;
    std::vector<Record> records;
    for (const std::string& key : options.keys) {
        const urt::InfoLookup::Found found = require(lookup.find(options.info.c_str(), key.c_str()));
        records.push_back({{"key", key},
                           {"found", found.hit},
                           {"value", found.value},
                           {"selector", lookup.selector ? 1 : 0}});
    }
    options.print(records);
    return Status::success;
}

struct ScanOptions : Printing {
    std::string format;
    std::string input;
};

Status run_scan(const ScanOptions& options) {
    const urt::Scan scan = require(urt::scan(options.input, options.format));
    List stored;
    List bits;
    for (const auto& value : scan.stored) {
        std::visit(
            [&](auto number) {
                stored.emplace_back(number);
                bits.emplace_back(fmt::format("{:08x}", std::bit_cast<std::uint32_t>(number)));
            },
            value);
    }
    options.print({{{"result", scan.result},
                    {"stored", std::move(stored)},
                    {"bits", std::move(bits)},
                    {"unread", options.input.substr(scan.consumed)}}});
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
    urt::Client client;
    urt::SessionInputs inputs{.team_classified = options.team_conditions,
                              .team_flag = options.team_conditions ? 1 : 0};
    std::ranges::copy(parse_list("--before", options.before, parse_word, 4), client.session.begin() + 1);
    std::ranges::copy(parse_list("--stack", options.stack, parse_word, 4), inputs.stack_words.begin());

    quake3::RecordingEngine engine;
    engine.cvars = {{"session0", options.session}, {"sessIgnore0", options.ignore}};
    urt::ModuleState module;
    require(restore_session(engine, module, 0, client, inputs));
    require(write_session(engine, 0, client));

    List ignored;
    for (std::size_t slot = 0; slot < client.ignored.size(); ++slot) {
        if (client.ignored[slot] != 0) ignored.emplace_back(slot);
    }
    const std::size_t reached = require(urt::scan(options.session, urt::session_format)).stored.size();
    Record record{{"session", to_list(client.session)},
                  {"reached", reached},
                  {"ignored", std::move(ignored)},
                  {"written", engine.cvars["session0"]},
                  {"written_ignore", engine.cvars["sessIgnore0"]}};
    if (reached < client.session.size()) {
        record.push_back(
            {"problem", fmt::format("the scan stops in integer {}: an integer is only digits, and a comma "
                                    "must follow. Of the rest, those up "
                                    "to the fifth keep their old values, and the others come from the stack",
                                    reached)});
    }
    options.print({record});
    return reached < client.session.size() ? Status::problems : Status::success;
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
    if (std::error_code no_folder; !is_piped && std::filesystem::is_directory(target, no_folder))
        return require(urt::judge_positions(folder_source(target)));
    const std::string name = input_name_of(target);
    const auto parse = [&](const Blob& content) { return urt::parse_position_file(content.bytes(), name); };
    return {{name, is_piped ? parse(read_input(target)) : read_file(target).and_then(parse)}};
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
        note_input(path);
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
    const std::string path =
        by_guid ? require_usage(urt::position_path(folders[0], options.map, options.guid)).string()
                : options.output;
    // Without --from, the file that is there is edited.
    std::error_code absent;
    const bool edits = path != "-" && file_written_by(path) && std::filesystem::exists(path, absent);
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
