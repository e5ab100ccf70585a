#include <map>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/verb.hpp"

namespace urtext::cli {
namespace {

void add_argument(CLI::App& command, const Argument& argument) {
    CLI::Option* option = std::visit(
        [&]<class T>(T* value) {
            if constexpr (std::is_same_v<T, bool>) {
                return command.add_flag(argument.names, *value, argument.help);
            } else {
                return command.add_option(argument.names, *value, argument.help)
                    ->type_name(argument.value_name);
            }
        },
        argument.value);
    // A repeated option takes one value each time, and leaves what follows to the positional arguments.
    if (!option->get_positional()) option->allow_extra_args(false);
    option->required(argument.required);
}

CLI::App& group_named(CLI::App& app, const std::string& name) {
    const std::map<std::string, std::string> summaries{
        {"cache", "The level cache: list, clear"},
        {"factorio", "Factorio's map generator: decode, eval, cliffs, preview, search"},
        {"qvm", "Quake 3 game modules: disasm, asm, call"},
        {"urt", "Urban Terror's saved state: userinfo, scan, position, session"}};
    const std::vector<CLI::App*> made =
        app.get_subcommands([&](CLI::App* group) { return group->get_name() == name; });
    return made.empty() ? *app.add_subcommand(name, summaries.at(name))->require_subcommand(1) : *made[0];
}

CLI::App& add_verb(CLI::App& app, const Verb& verb) {
    const std::size_t space = verb.name.find(' ');
    CLI::App& parent = space == std::string::npos ? app : group_named(app, verb.name.substr(0, space));
    CLI::App& command = *parent.add_subcommand(verb.name.substr(space + 1), verb.summary);
    command.footer("Example:\n  " + verb.example);
    for (const Argument& argument : verb.arguments) add_argument(command, argument);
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

Status refuse_usage(std::string_view message, std::string_view verb) {
    print_message(fmt::format("{} (see 'urtext {}{}--help')", message, verb, verb.empty() ? "" : " "));
    return Status::usage;
}

Status run_verb(const Verb& verb) {
    try {
        return verb.run();
    } catch (const UsageError& error) {
        return refuse_usage(error.what(), verb.name);
    } catch (const Abort& abort) {
        print_error(abort.error);
        return abort.error.code == ErrorCode::fault ? Status::problems : Status::unreadable;
    }
}

Status parse_and_run(const std::vector<Verb>& verbs, std::span<const char* const> arguments) {
    CLI::App app("Loads the content of classic games and behaves as their engines did.", "urtext");
    app.set_version_flag("--version", "urtext " URTEXT_VERSION);
    app.footer(
        "Exit status: 0 success; 1 differences or problems found; 2 wrong usage; 3 an input could not be "
        "read.");
    app.get_formatter()->label("SUBCOMMAND", "VERB");
    app.group("Verbs");
    app.require_subcommand(1);

    std::map<const CLI::App*, const Verb*> commands;
    for (const Verb& verb : verbs) commands[&add_verb(app, verb)] = &verb;
    const auto chosen = [&]() -> const Verb* {
        for (const auto& [command, verb] : commands) {
            if (command->parsed()) return verb;
        }
        return nullptr;
    };
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& help) {
        app.exit(help);
        return Status::success;
    } catch (const CLI::ParseError& error) {
        return refuse_usage(usage_message(app, error), chosen() ? chosen()->name : "");
    }
    return run_verb(*chosen());
}

}  // namespace

int dispatch(const std::vector<Verb>& verbs, std::span<const char* const> arguments) {
    try {
        return static_cast<int>(parse_and_run(verbs, arguments));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "urtext: error: %s\n", error.what());
        return static_cast<int>(Status::unreadable);
    }
}

}  // namespace urtext::cli
