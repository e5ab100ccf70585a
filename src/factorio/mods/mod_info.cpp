#include "factorio/mods/mod_info.hpp"

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "core/utf8.hpp"
#include "factorio/data/dump_value.hpp"

namespace urtext::factorio {
namespace {

std::string_view without_blanks(std::string_view text) {
    while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
    return text;
}

Version version_in(const DumpValue& value) {
    const std::optional<Version> version = parse_version(value.text());
    if (!version) value.refuse("a version such as \"1.2.3\"");
    return *version;
}

ModDependency dependency_in(const DumpValue& value) {
    using enum ModDependency::Kind;
    const std::string whole = value.text();
    std::string_view rest = without_blanks(whole);
    ModDependency dependency;
    for (const auto& [prefix, kind] : {std::pair<std::string_view, ModDependency::Kind>("?", optional),
                                       {"(?)", optional},
                                       {"+", optional},
                                       {"!", excluded},
                                       {"~", needed_in_any_order}}) {
        if (!rest.starts_with(prefix)) continue;
        dependency.kind = kind;
        rest.remove_prefix(prefix.size());
        break;
    }
    const std::size_t relation = std::min(rest.find_first_of("<=>"), rest.size());
    const std::size_t number = std::min(rest.find_first_not_of("<=>", relation), rest.size());
    dependency.name = without_blanks(rest.substr(0, relation));
    dependency.relation = rest.substr(relation, number - relation);
    const std::optional<Version> version = parse_version(without_blanks(rest.substr(number)));
    constexpr std::array relations{"<", "<=", "=", ">=", ">"};
    const bool is_comparison = version && std::ranges::count(relations, dependency.relation) == 1;
    if (dependency.name.empty() || (!dependency.relation.empty() && !is_comparison))
        value.refuse("a dependency such as \"? name >= 1.2.3\"");
    dependency.version = version.value_or(Version{});
    return dependency;
}

}  // namespace

std::optional<Version> parse_version(std::string_view text) {
    Version version{};
    for (std::size_t part = 0; part < version.size(); ++part) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), version[part]);
        text.remove_prefix(end - text.data());
        if (error != std::errc()) break;
        if (text.empty() && part > 0) return version;
        if (!text.starts_with('.')) break;
        text.remove_prefix(1);
    }
    return std::nullopt;
}

std::string text_of(const Version& version) {
    return fmt::to_string(fmt::join(version, "."));
}

bool ModDependency::accepts(const Version& found) const {
    const char order = found < version ? '<' : '>';
    return relation.empty() || relation.find(found == version ? '=' : order) != std::string::npos;
}

ModInfo read_mod_info(std::string_view json) {
    refuse_utf16(json);  // to_utf8 would hide its mark.
    // Authors' names come in any encoding.
    const DumpFile file(to_utf8(json), limits::settings_bytes);
    const DumpValue root = file.root();
    ModInfo info{root["name"].text(), version_in(root["version"])};
    if (info.name.empty() || info.name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos)
        root["name"].refuse("a mod's name");
    if (root["factorio_version"]) info.game_version = version_in(root["factorio_version"]);
    for (const DumpValue& dependency : root["dependencies"].items())
        info.dependencies.push_back(dependency_in(dependency));
    if (!root["dependencies"] && info.name != "base") info.dependencies.push_back({.name = "base"});
    constexpr std::string_view ending = "_required";
    for (const auto& [key, value] : root.members()) {
        if (key.ends_with(ending) && value.flag())
            info.features.push_back(key.substr(0, key.size() - ending.size()));
    }
    return info;
}

ModList read_mod_list(std::string_view json) {
    const DumpFile file(json, limits::settings_bytes);
    const DumpValue mods = file.root()["mods"];
    if (!mods) mods.refuse("a list");
    ModList list;
    for (const DumpValue& mod : mods.items()) {
        if (!mod["name"]) mod["name"].refuse("a mod's name");
        ListedMod& listed = list[mod["name"].text()];
        listed.is_enabled = mod["enabled"].flag(true);
        if (mod["version"]) listed.version = version_in(mod["version"]);
    }
    return list;
}

}  // namespace urtext::factorio
