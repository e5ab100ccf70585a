#include "check/findings.hpp"

#include "core/typed_text.hpp"

namespace urtext::check {

Finding& add(Outcome& outcome, const Warning& warning, std::string_view name) {
    const CodeInfo& row = info_of(warning.code);
    Finding finding{row.kind, row.severity, warning.place, warning.message, std::string(row.advice)};
    finding.code = warning.code;
    finding.name = warning.name.empty() ? name : warning.name;
    return outcome.findings.emplace_back(std::move(finding));
}

void fold_missing(Outcome& outcome, const Game& game, const std::string& place) {
    // A level that stands by itself may lack a few.
    constexpr std::size_t most_listed = 20;
    const auto is_missing = [](const Finding& one) {
        return one.code == Code::missing_dependency || one.code == Code::missing_sky_box;
    };
    std::set<std::string> names;
    for (const Finding& finding : outcome.findings) {
        if (is_missing(finding)) names.insert(finding.name);
    }
    const auto lack_of_base = formats::GameState::of(game).engine->lack_of_base;
    const std::string lack = names.size() > most_listed && lack_of_base != nullptr ? lack_of_base(game) : "";
    if (lack.empty()) return;
    std::erase_if(outcome.findings, is_missing);
    add(outcome,
        {Place{place},
         fmt::format("the base game is not mounted: there is no {}, and {} files and definitions are "
                     "missing, such as {}",
                     lack, names.size(), quote(*names.rbegin())),
         Code::base_game_missing, lack});
}

// A fault that several files meet counts once. A message may shorten a name, so it alone tells too little.
void put_in_order(std::vector<Finding>& findings) {
    const auto identity = [](const Finding& one) {
        const std::string_view name = one.severity == Severity::error ? "" : std::string_view(one.name);
        return std::tuple_cat(std::tie(one.place.file, one.place.line, one.place.offset, one.message),
                              std::tuple(name));
    };
    const auto rank = [](const Finding& one) {
        return std::tuple(-static_cast<int>(one.severity), one.kind, one.code);
    };
    std::ranges::sort(findings, {}, [&](const Finding& one) {
        return std::tuple(identity(one), rank(one), one.name.size());
    });
    findings.erase(std::ranges::unique(findings, {}, identity).begin(), findings.end());
    std::ranges::sort(findings, {}, [&](const Finding& one) { return std::tuple(rank(one), identity(one)); });
}

Record to_record(const Finding& finding) {
    Record record{Field{"severity", name_of(finding.severity)}, Field{"kind", name_of(finding.kind)},
                  Field{"file", finding.place.file}};
    if (finding.place.line) record.push_back({"line", *finding.place.line});
    if (finding.place.offset) record.push_back({"offset", *finding.place.offset});
    record.insert(record.end(), {Field{"message", finding.message}, Field{"advice", finding.advice},
                                 Field{"code", info_of(finding.code).id}, Field{"name", finding.name}});
    if (finding.kind == Kind::hidden)
        record.insert(record.end(),
                      {Field{"hidden_in", finding.hidden_in}, Field{"hidden_by", finding.hidden_by}});
    return record;
}

}  // namespace urtext::check
