#include "cli/findings_text.hpp"

#include <map>

#include <fmt/format.h>

#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

using check::Finding;
using Group = std::vector<const Finding*>;

/// One missing file, or one fault that several files have. Each error stands alone.
std::vector<Group> by_cause(std::span<const Finding> findings, bool lists_all) {
    std::vector<Group> groups;
    std::map<std::pair<Code, std::string_view>, std::size_t> places;
    for (const Finding& finding : findings) {
        if (finding.kind == check::Kind::hidden && !lists_all) continue;
        const std::string_view cause = finding.kind == check::Kind::missing ? finding.name : finding.message;
        const std::size_t place =
            lists_all || finding.severity == check::Severity::error
                ? groups.size()
                : places.try_emplace({finding.code, cause}, groups.size()).first->second;
        if (place == groups.size()) groups.emplace_back();
        groups[place].push_back(&finding);
    }
    return groups;
}

std::string group_text(const Group& group) {
    constexpr std::size_t most_named = 4;
    const Finding& first = *group[0];
    std::string text = fmt::format("{}: {}: {}\n", name_of(first.severity), name_of(first.kind),
                                   describe(Warning{first.place, first.message}));
    for (std::size_t i = 1; i < std::min(group.size(), most_named); ++i) {
        const Place& place = group[i]->place;
        text += fmt::format("    Likewise {}{}\n", printable(place.file),
                            place.line ? fmt::format(": line {}", *place.line) : "");
    }
    if (group.size() > most_named)
        text += fmt::format("    Likewise {} more, which --all lists\n", group.size() - most_named);
    return text;
}

std::string hidden_text(std::span<const Finding> findings) {
    std::map<std::pair<std::string, std::string>, std::size_t> counts;
    for (const Finding& finding : findings) {
        if (finding.kind == check::Kind::hidden) ++counts[{finding.hidden_by, finding.hidden_in}];
    }
    std::string text;
    for (const auto& [sources, count] : counts)
        text += fmt::format("note: hidden: {} hides {} of the files and definitions in {}\n",
                            printable(sources.first), count,
                            sources.first == sources.second ? "itself" : printable(sources.second));
    return counts.empty() ? text
                          : text + "    To do: if that is not meant, --all lists each, with its remedy\n";
}

}  // namespace

std::string findings_text(std::span<const Finding> findings, bool lists_all) {
    const std::vector<Group> groups = by_cause(findings, lists_all);
    std::string text;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        text += group_text(groups[i]);
        const Finding& last = *groups[i][0];
        if (i + 1 == groups.size() || groups[i + 1][0]->code != last.code)
            text += fmt::format("    To do: {} [{}]\n", printable(last.advice), info_of(last.code).id);
    }
    return lists_all ? text : text + hidden_text(findings);
}

}  // namespace urtext::cli
