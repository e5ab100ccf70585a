// urtext urt userinfo, scan and session.
#include <bit>
#include <memory>

#include "cli/console.hpp"
#include "cli/number_list.hpp"
#include "cli/printing.hpp"
#include "urtext/quake3/urt/persistence.hpp"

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

}  // namespace urtext::cli
