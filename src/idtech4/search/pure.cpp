#include "idtech4/search/pure.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/packs.hpp"

namespace urtext::idtech4 {
namespace {

struct NamePattern {
    std::string_view start;
    std::string_view end;
};

constexpr auto exempt_everywhere = std::to_array<NamePattern>({{"", "/"},
                                                               {"", ".pda"},
                                                               {"", ".gui"},
                                                               {"", ".pd"},
                                                               {"", ".lang"},
                                                               {"sound/vo", ".ogg"},
                                                               {"sound/vo", ".wav"}});

constexpr auto exempt_in_doom3 = std::to_array<NamePattern>({{"sound/feedback", ".ogg"},
                                                             {"sound/feedback", ".wav"},
                                                             {"sound/xian/creepy/vocal_fx", ".ogg"},
                                                             {"sound/xian/creepy/vocal_fx", ".wav"},
                                                             {"fonts", ".tga"},
                                                             {"fonts", ".dat"},
                                                             {"dds/fonts", ".dds"}});

constexpr auto exempt_files_in_doom3 = std::to_array<std::string_view>(
    {"dds/textures/bigchars.dds", "default.cfg", "guis/assets/mainmenu/chnote.tga", "guis/temp.guied",
     "sound/ed/marscity/vo_intro_cutscene.ogg", "sound/levels/alphalabs2/uac_better_place.ogg",
     "sound/weapons/soulcube/energize_01.ogg", "textures/bigchars.tga"});

constexpr auto loose_when_pure = std::to_array<NamePattern>({{"", ".cfg"},
                                                             {"", ".dat"},
                                                             {"", ".dll"},
                                                             {"", ".so"},
                                                             {"", ".dylib"},
                                                             {"", ".scriptcfg"},
                                                             {"savegames", ".tga"},
                                                             {"savegames", ".txt"},
                                                             {"savegames", ".save"},
                                                             {"screenshots", ".tga"},
                                                             {"maps/game", ".tga"},
                                                             {"guis/assets/splash/addon", ".tga"}});

bool matches_any(std::span<const NamePattern> patterns, std::string_view name) {
    return std::ranges::any_of(patterns, [&](const NamePattern& pattern) {
        return name.starts_with(pattern.start) && name.ends_with(pattern.end);
    });
}

}  // namespace

std::int32_t pk4_checksum(const Archive& pk4) {
    return checksum_of_members(pk4);
}

Purity purity_of(const Source& pk4, Dialect dialect) {
    const auto is_exempt = [&](const Archive::Member& member) {
        const std::string name = fold_name(member.name);
        return matches_any(exempt_everywhere, name) ||
               (rules_of(dialect).pure_exempts_fonts &&
                (matches_any(exempt_in_doom3, name) || std::ranges::count(exempt_files_in_doom3, name) > 0));
    };
    if (std::ranges::all_of(pk4.archive()->members(), is_exempt)) return Purity::never;
    return starts_without_case(std::string(last_part_of(pk4.name())), "pak") ? Purity::always
                                                                             : Purity::neutral;
}

Result<std::vector<std::int32_t>> pure_list(const SearchPath& files, Dialect dialect,
                                            const std::set<SourcePtr>& read_from) {
    return guarded({}, [&] {
        std::vector<std::int32_t> checksums;
        for (const Mount& mount : files.mounts()) {
            const Source& source = *mount.source;
            const Purity purity = source.archive() ? purity_of(source, dialect) : Purity::never;
            if (purity == Purity::always || (purity == Purity::neutral && read_from.contains(mount.source)))
                checksums.push_back(pk4_checksum(*source.archive()));
        }
        if (checksums.size() > rules_of(dialect).most_pure_paks) {
            fail(ErrorCode::limit, Code::pure_list_too_long, {},
                 "the pure list has {} pk4s, and the engine stops above {}; merge or remove some",
                 checksums.size(), rules_of(dialect).most_pure_paks);
        }
        return checksums;
    });
}

std::string checksum_text(std::int32_t checksum) {
    return fmt::format("{:#010x}", static_cast<std::uint32_t>(checksum));
}

Warning missing_pk4(std::int32_t checksum, std::string_view reason) {
    return {{},
            fmt::format("no pk4 has the checksum {} {}", checksum_text(checksum), reason),
            Code::missing_archive,
            checksum_text(checksum)};
}

std::vector<Mount> restrict_to_pure(std::vector<Mount> mounts, std::span<const std::int32_t> checksums,
                                    Dialect dialect, Warnings& warnings) {
    std::vector<std::pair<std::int32_t, Mount>> unlisted;
    for (const Mount& mount : mounts) {
        if (const Archive* const pk4 = mount.source->archive())
            unlisted.emplace_back(pk4_checksum(*pk4), mount);
    }
    std::deque<Mount> allowed;
    for (const std::int32_t checksum : checksums) {
        const auto match =
            std::ranges::find(unlisted, checksum, [](const auto& entry) { return entry.first; });
        if (match == unlisted.end()) {
            warnings.push_back(missing_pk4(checksum, "of the pure list"));
            continue;
        }
        allowed.push_back(std::move(match->second));
        unlisted.erase(match);
    }
    for (auto& [checksum, mount] : unlisted) {
        if (purity_of(*mount.source, dialect) == Purity::never) allowed.push_back(std::move(mount));
    }

    // Folders keep their places, and the archives take each other's.
    std::vector<Mount> restricted;
    for (Mount& mount : mounts) {
        if (!mount.source->archive()) {
            mount.serves = [](std::string_view name) { return matches_any(loose_when_pure, name); };
            restricted.push_back(std::move(mount));
        } else if (!allowed.empty()) {
            restricted.push_back(std::move(allowed.front()));
            allowed.pop_front();
        }
    }
    return restricted;
}

}  // namespace urtext::idtech4
