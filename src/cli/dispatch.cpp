#include <map>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/run_files.hpp"
#include "cli/signals.hpp"
#include "cli/verb.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

// CLI11 takes a word in brackets for a list, unless something follows the bracket. No argument can hold a
// NUL.
constexpr char bracket_guard = '\0';

CLI::Option* add_option(CLI::App& command, const Argument& argument) {
    if (bool* const* const flag = std::get_if<bool*>(&argument.value))
        return command.add_flag(argument.names, **flag, argument.help);
    if (std::string* const* const text = std::get_if<std::string*>(&argument.value))
        return command.add_option(argument.names, **text, argument.help);
    if (auto* const* const texts = std::get_if<std::vector<std::string>*>(&argument.value))
        return command.add_option(argument.names, **texts, argument.help);
    // CLI11 would read 010 as eight.
    const auto store = [&argument](const std::string& word) {
        const std::int64_t number = parse_integer(word).value_or(-1);
        if (number < 0 || number > UINT32_MAX)
            throw CLI::ValidationError(
                argument.names,
                fmt::format("found \"{}\", expected a whole number from 0 to {}", word, UINT32_MAX));
        *std::get<unsigned*>(argument.value) = static_cast<unsigned>(number);
    };
    return command.add_option_function<std::string>(argument.names, store, argument.help);
}

void add_argument(CLI::App& command, const Argument& argument, bool shows_all) {
    CLI::Option* const option = add_option(command, argument)->required(argument.required);
    if (argument.is_advanced) option->group(shows_all ? "Advanced options" : "");
    if (std::holds_alternative<bool*>(argument.value)) return;
    option->type_name(argument.value_name)->transform([&argument](std::string word) {
        if (word.ends_with(bracket_guard)) word.pop_back();
        // Most likely a variable of the shell's that is not set.
        if (word.empty() && argument.use == Use::output) throw CLI::ValidationError("the value is empty");
        return word;
    });
    // A repeated option takes one value each time, and leaves what follows to the positional arguments.
    if (!option->get_positional()) option->allow_extra_args(false);
}

bool takes_value(const std::vector<Verb>& verbs, std::string_view option) {
    const auto is_it = [&](const Argument& argument) {
        return !std::holds_alternative<bool*>(argument.value) && option.starts_with('-') &&
               (',' + argument.names + ',').find(fmt::format(",{},", option)) != std::string::npos;
    };
    return std::ranges::any_of(verbs,
                               [&](const Verb& verb) { return std::ranges::any_of(verb.arguments, is_it); });
}

/// In the form, and the reverse order, in which CLI11 takes them as they were meant. It would give "--name="
/// the next word for its value.
std::vector<std::string> words_to_parse(const std::vector<Verb>& verbs,
                                        std::span<const std::string> arguments) {
    std::vector<std::string> words;
    bool options_ended = false;
    bool is_value = false;
    for (const std::string_view word : arguments.subspan(std::min<std::size_t>(arguments.size(), 1))) {
        const bool is_option = !std::exchange(is_value, false) && !options_ended && word.starts_with('-');
        if (is_option && word.starts_with("--") && word.ends_with('=') &&
            takes_value(verbs, word.substr(0, word.size() - 1))) {
            words.emplace_back(word.substr(0, word.size() - 1));
            words.emplace_back();
            continue;
        }
        words.emplace_back(word);
        if (word.starts_with('[')) words.back() += bracket_guard;
        options_ended = options_ended || (is_option && word == "--");
        is_value = is_option && takes_value(verbs, word);
    }
    std::ranges::reverse(words);
    return words;
}

std::span<const std::string> values_of(const Argument& argument) {
    if (std::string* const* const text = std::get_if<std::string*>(&argument.value)) return {*text, 1};
    auto* const* const texts = std::get_if<std::vector<std::string>*>(&argument.value);
    return texts != nullptr ? **texts : std::span<const std::string>();
}

bool may_name_input(const Argument& argument) {
    const auto mentions = [&](const char* word) {
        return argument.value_name.find(word) != std::string::npos;
    };
    return argument.use == Use::input &&
           (!argument.names.starts_with('-') || mentions("FILE") || mentions("PATH"));
}

/// Before any work, so that a wrong name costs no time.
void note_files(const Verb& verb) {
    std::vector<std::filesystem::path> outputs;
    for (const Argument& argument : verb.arguments) {
        for (const std::string& value : values_of(argument)) {
            if (argument.use == Use::output && !value.empty() && value != "-")
                outputs.push_back(platform::to_path(value));
        }
    }
    if (outputs.empty()) return;
    expect_outputs();
    note_standard_input();
    for (const Argument& argument : verb.arguments) {
        if (!may_name_input(argument)) continue;
        for (const std::string& value : values_of(argument)) {
            const std::size_t start = argument.value_name.starts_with("NAME=") ? value.find('=') + 1 : 0;
            // A folder counts only once it is mounted, since the word may be a pattern in the game.
            const std::filesystem::path path = platform::to_path(value.substr(start));
            if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) note_input(path);
        }
    }
    for (const std::filesystem::path& output : outputs)
        require_usage(note_output(output).and_then([&] { return check_not_input(output); }));
}

CLI::App& group_named(CLI::App& app, const std::string& name) {
    const std::map<std::string, std::string> summaries{
        {"cache", "The level cache"},          {"factorio", "Factorio's map generator"},
        {"cm", "id Tech 4's collision files"}, {"demo", "Quake 3's demos"},
        {"qvm", "Quake 3 game modules"},       {"urt", "Urban Terror's saved state"},
        {"xnb", "XNA's content both ways"}};
    const std::vector<CLI::App*> made =
        app.get_subcommands([&](CLI::App* group) { return group->get_name() == name; });
    return made.empty() ? *app.add_subcommand(name, summaries.at(name))->require_subcommand(1) : *made[0];
}

CLI::App& add_verb(CLI::App& app, const Verb& verb, std::span<const std::string> words) {
    const std::size_t space = verb.name.find(' ');
    CLI::App& parent = space == std::string::npos ? app : group_named(app, verb.name.substr(0, space));
    CLI::App& command = *parent.add_subcommand(verb.name.substr(space + 1), verb.summary);
    if (const std::string summary = parent.get_description(); &parent != &app)
        parent.description(summary + (summary.find(':') == std::string::npos ? ": " : ", ") +
                           command.get_name());
    command.footer("Example:\n  " + verb.example);
    const bool shows_all = std::ranges::count(words, std::string_view("--help-all")) > 0;
    // Adding all verbs' options would take longer than many jobs do.
    if (!shows_all && std::ranges::find(words, command.get_name()) == words.end()) return command;
    for (const Argument& argument : verb.arguments) add_argument(command, argument, shows_all);
    return command;
}

// The library reports a mistyped verb as a missing one.
std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App* deepest = &app;
    while (!deepest->get_subcommands().empty()) deepest = deepest->get_subcommands().front();
    const std::vector<const CLI::App*> choices =
        deepest->get_subcommands([](const CLI::App*) { return true; });
    if (choices.empty()) return error.what();

    std::string names;
    for (const CLI::App* choice : choices) names += (names.empty() ? "" : ", ") + choice->get_name();
    const std::vector<std::string> unknown = deepest->remaining();
    return fmt::format("{}, expected one of: {}",
                       unknown.empty() ? "no verb" : "unknown verb \"" + unknown[0] + '"', names);
}

// CLI11 shows the value that a --no- flag stores.
void print_help(const CLI::App& app, const CLI::Success& request) {
    constexpr std::string_view value = "{false}";
    std::ostringstream stream;
    app.exit(request, stream);
    std::string help = std::move(stream).str();
    while (help.find(value) != std::string::npos) help.erase(help.find(value), value.size());
    std::fputs(help.c_str(), stdout);
}

Status refuse_usage(std::string_view message, std::string_view verb) {
    print_message(fmt::format("{} (see 'urtext {}{}--help')", message, verb, verb.empty() ? "" : " "));
    return Status::usage;
}

Status run_verb(const Verb& verb) {
    try {
        note_files(verb);
        return verb.run();
    } catch (const UsageError& error) {
        return refuse_usage(error.what(), verb.name);
    } catch (const Abort& abort) {
        print_error(abort.error);
        return abort.error.code == ErrorCode::fault ? Status::problems : Status::unreadable;
    }
}

Status parse_and_run(const std::vector<Verb>& verbs, std::span<const std::string> arguments) {
    CLI::App app(
        "Loads, checks and exports the files of Quake 3, Doom 3, Quake 4 and XNA games as their engines did, "
        "and generates Factorio's terrain.",
        "urtext");
    app.allow_windows_style_options(false);  // "/maps/x" is a name in the game.
    app.set_help_flag("-h,--help", "Show the options that most people need");
    app.set_help_all_flag("--help-all", "Show all options");
    app.set_version_flag("--version", "urtext " URTEXT_VERSION);
    app.footer(
        "Exit status: 0 success; 1 differences or problems found; 2 wrong usage; 3 an input could not be "
        "read, an output could not be written, or memory ran out.");
    app.get_formatter()->label("SUBCOMMAND", "VERB");
    app.group("Verbs");
    app.require_subcommand(1);

    std::map<const CLI::App*, const Verb*> commands;
    for (const Verb& verb : verbs) commands[&add_verb(app, verb, arguments)] = &verb;
    const auto chosen = [&]() -> const Verb* {
        for (const auto& [command, verb] : commands) {
            if (command->parsed()) return verb;
        }
        return nullptr;
    };
    try {
        app.parse(words_to_parse(verbs, arguments));
    } catch (const CLI::Success& help) {
        print_help(app, help);
        return Status::success;
    } catch (const CLI::ParseError& error) {
        return refuse_usage(usage_message(app, error), chosen() ? chosen()->name : "");
    }
    return run_verb(*chosen());
}

}  // namespace

int dispatch(const std::vector<Verb>& verbs, std::span<const std::string> arguments) {
    Status status = Status::unreadable;
    try {
        report_fatal_faults();
        status = parse_and_run(verbs, arguments);
    } catch (const std::bad_alloc&) {
        std::fputs("urtext: error: out of memory\n", stderr);
    } catch (const std::exception& error) {
        for (const char* const piece : {"urtext: error: ", error.what(), "\n"})
            platform::write_standard_error(piece);
    }
    yield_to_interrupt();
    return static_cast<int>(status);
}

}  // namespace urtext::cli
