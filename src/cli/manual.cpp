// The manual page and the shell's completion are made from the verbs, so that they cannot fall behind.
#include <algorithm>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/output.hpp"

namespace urtext::cli {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char character : text) {
        if (character == '-' || character == '\\') escaped += '\\';
        escaped += character == '\\' ? 'e' : character;
    }
    return escaped;
}

std::string names_of(const Argument& argument) {
    std::string names = argument.names;
    std::erase(names, '!');
    return names;
}

std::string manual_page(const std::vector<Verb>& verbs) {
    std::string page = ".TH URTEXT 1 \"\" \"urtext " URTEXT_VERSION R"("
.SH NAME
urtext \- load the content of classic games as their engines did
.SH SYNOPSIS
.B urtext
.I VERB TARGET...
.RI [ OPTIONS ]
.SH DESCRIPTION
A target is a path on disk or, with
.BR \-\-game ,
a name inside the game. Results go to standard output, and messages to standard error.
.SH EXIT STATUS
0 for success; 1 if differences or problems were found; 2 for wrong usage; 3 if an input could not be read,
an output could not be written, or memory ran out.
.SH VERBS
)";
    for (const Verb& verb : verbs) {
        page += fmt::format(".SS {}\n{}\n.PP\n.EX\n{}\n.EE\n", roff(verb.name), roff(verb.summary),
                            roff(verb.example));
        for (const Argument& argument : verb.arguments)
            page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(names_of(argument)),
                                roff(argument.value_name), roff(argument.help));
    }
    return page;
}

std::string bash_completion(const std::vector<Verb>& verbs) {
    std::map<std::string, std::string> following;
    std::string options;
    for (const Verb& verb : verbs) {
        const std::size_t space = verb.name.find(' ');
        const std::string group = space == std::string::npos ? "" : verb.name.substr(0, space);
        if (!group.empty() && !following.contains(group)) following[""] += group + ' ';
        following[group] += verb.name.substr(space + 1) + ' ';
        options += fmt::format("    '{} '*-*) words='--help --help-all", verb.name);
        for (const Argument& argument : verb.arguments) {
            std::string names = names_of(argument);
            std::ranges::replace(names, ',', ' ');
            if (const std::size_t first = names.find("--"); first != std::string::npos)
                options += ' ' + names.substr(first);
        }
        options += "' ;;\n";
    }
    std::string names;
    for (const auto& [group, words] : following)
        names += fmt::format("    '{}') words='{}' ;;\n", group, words);
    return fmt::format(R"(_urtext() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[*]:1:COMP_CWORD-1}} words=
  case $before in
{}  esac
  [[ $word != -* ]] || case "$before $word" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _urtext urtext
)",
                       names, options);
}

}  // namespace

Verb manual_verb(const std::function<std::vector<Verb>()>& all_verbs) {
    struct Options {
        bool completes = false;
        std::string output;
    };
    const auto options = std::make_shared<Options>();
    return {"manual",
            "Print the manual page, or completion for bash",
            "urtext manual | man -l -",
            {{"--bash", "", "The completion, for `source <(urtext manual --bash)`", &options->completes},
             {"-o,--output", "FILE", "Write it there", &options->output, false, Use::output}},
            [options, all_verbs] {
                const std::vector<Verb> verbs = all_verbs();
                Output output(options->output);
                output.write(options->completes ? bash_completion(verbs) : manual_page(verbs));
                output.finish();
                return Status::success;
            }};
}

}  // namespace urtext::cli
