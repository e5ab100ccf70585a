#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/mods/mod_set.hpp"

namespace urtext::factorio {
namespace {

// Names compare by it without case, and with runs of digits as numbers: "mod9" comes before "Mod10".
std::string natural_key(std::string_view name) {
    constexpr std::size_t width = 20;
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::ranges::find_if_not(name, is_digit) - name.begin();
        if (digits > 0) key.append(width - std::min(digits, width), '0');
        key += lower_case(name.substr(0, std::max<std::size_t>(digits, 1)));
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

[[noreturn]] void refuse_mod(const Mod& mod, std::string_view fault) {
    fail(ErrorCode::malformed, Place{mod.files.location("info.json")}, "the mod {} {}", quote(mod.info.name),
         fault);
}

/// `other` is null if it is not active.
void check_dependency(const Mod& mod, const ModDependency& dependency, const Mod* other) {
    using enum ModDependency::Kind;
    const std::string name = quote(dependency.name);
    if (dependency.kind == excluded) {
        if (other)
            refuse_mod(mod, fmt::format("cannot run with {}; disable one of them in mod-list.json", name));
    } else if (other == nullptr) {
        if (dependency.kind != optional)
            refuse_mod(mod, fmt::format("needs {}, which is missing or disabled", name));
    } else if (!dependency.accepts(other->info.version)) {
        refuse_mod(mod, fmt::format("needs {} {} {}, but found {}", name, dependency.relation,
                                    text_of(dependency.version), text_of(other->info.version)));
    }
}

}  // namespace

// A mod's turn is the length of its longest chain of dependencies.
void put_in_load_order(std::vector<Mod>& mods) {
    std::ranges::sort(mods, {},
                      [](const Mod& mod) { return std::pair(natural_key(mod.info.name), mod.info.name); });
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < mods.size(); ++i) places[mods[i].info.name] = i;
    std::vector<std::vector<std::size_t>> followers(mods.size());
    std::vector<std::size_t> awaited(mods.size());
    std::vector<std::size_t> turn;
    for (std::size_t i = 0; i < mods.size(); ++i) {
        for (const ModDependency& dependency : mods[i].info.dependencies) {
            if (dependency.name == "core") continue;
            const auto other = places.find(dependency.name);
            check_dependency(mods[i], dependency, other == places.end() ? nullptr : &mods[other->second]);
            if (other == places.end() || dependency.kind == ModDependency::Kind::needed_in_any_order)
                continue;
            followers[other->second].push_back(i);
            ++awaited[i];
        }
        if (awaited[i] == 0) turn.push_back(i);
    }
    std::vector<Mod> ordered;
    while (!turn.empty()) {
        std::ranges::sort(turn);
        for (const std::size_t loaded : std::exchange(turn, {})) {
            ordered.push_back(mods[loaded]);
            std::ranges::copy_if(followers[loaded], std::back_inserter(turn),
                                 [&](std::size_t follower) { return --awaited[follower] == 0; });
        }
    }
    if (ordered.size() < mods.size())
        refuse_mod(mods[std::ranges::max_element(awaited) - awaited.begin()],
                   "has dependencies that go in a circle");
    mods = std::move(ordered);
}

}  // namespace urtext::factorio
