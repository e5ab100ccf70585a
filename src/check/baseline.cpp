// Leaving out the findings of an earlier run.
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/check/check.hpp"
#include "urtext/core/text.hpp"

namespace urtext::check {
namespace {

/// What stays of a finding when the game is moved or packed, or lines are added above it.
struct Known {
    std::string code, name, file;

    friend auto operator<=>(const Known&, const Known&) = default;
};

std::string last_part(std::string_view path) {
    if (path.ends_with(')') || path.ends_with('/')) path.remove_suffix(1);
    return std::string(path.substr(path.find_last_of("/\\(") + 1));
}

/// With its message.
std::pair<Known, std::string> read_finding(const Line& line) {
    const auto object = nlohmann::json::parse(line.text, nullptr, false);
    if (!object.is_object())
        malformed(at_line(line.number), "expected a line of `urtext check --json`, which is one JSON object");
    const auto text = [&](const char* key) {
        if (!object.contains(key) || !object[key].is_string())
            malformed(at_line(line.number), R"(expected a line of `urtext check --json`, with the text "{}")",
                      key);
        return object[key].get<std::string>();
    };
    const std::string file = text("file");
    // A finding about a whole archive or folder has its path for a name.
    return {Known{text("code"), text("name") == file ? "" : text("name"), last_part(file)}, text("message")};
}

}  // namespace

Result<std::size_t> drop_known(std::vector<Finding>& findings, std::string_view baseline,
                               std::string_view name) {
    return guarded(name, [&] {
        std::map<Known, std::multiset<std::string>> known;
        for (const Line& line : split_lines(baseline)) {
            if (split_words(line.text).empty()) continue;
            auto [key, message] = read_finding(line);
            known[key].insert(std::move(message));
        }
        // Through JSON, which changes bytes that are not UTF-8.
        std::vector<std::pair<Known, std::string>> current;
        current.reserve(findings.size());
        for (const Finding& finding : findings)
            current.push_back(read_finding({0, to_json(to_record(finding))}));

        // Of several that are alike, the new ones are those with a new message.
        std::vector<bool> is_known(findings.size());
        for (const bool needs_message : {true, false}) {
            for (std::size_t i = 0; i < current.size(); ++i) {
                std::multiset<std::string>& messages = known[current[i].first];
                const auto match = needs_message ? messages.find(current[i].second) : messages.begin();
                if (is_known[i] || match == messages.end()) continue;
                is_known[i] = true;
                messages.erase(match);
            }
        }
        std::vector<Finding> fresh;
        for (std::size_t i = 0; i < findings.size(); ++i) {
            if (!is_known[i]) fresh.push_back(findings[i]);
        }
        findings = std::move(fresh);
        return is_known.size() - findings.size();
    });
}

}  // namespace urtext::check
