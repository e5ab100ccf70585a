#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "files/packs.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::quake3 {
namespace {

void append(PakList& list, const Source& pk3, const std::string& folder = {}) {
    list.checksums += fmt::format("{} ", pk3_checksum(*pk3.archive()));
    list.names += (list.names.empty() ? "" : " ") + folder + std::string(stem_of(pk3.name()));
}

// Files that a client need not share with the server.
bool makes_reference(std::string_view name) {
    constexpr std::array exempt{".shader", ".txt", ".cfg", ".config", ".bot", ".arena", ".menu"};
    return std::ranges::none_of(exempt, [&](const char* extension) { return name.ends_with(extension); }) &&
           name != "vm/qagame.qvm" && name.find("levelshots") == std::string_view::npos;
}

}  // namespace

std::int32_t pk3_checksum(const Archive& pk3) {
    return checksum_of_members(pk3);
}

std::int32_t pure_checksum(const Archive& pk3, std::int32_t feed) {
    return checksum_of_members(pk3, {static_cast<std::uint32_t>(feed)});
}

PakList loaded_paks(const SearchPath& files) {
    PakList list;
    for (const Mount& mount : files.mounts()) {
        if (mount.source->archive()) append(list, *mount.source);
    }
    return list;
}

void PakReferences::note_opened(const FoundFile& file) {
    if (!file.member) return;
    const std::string name = fold_name(file.name);
    if (makes_reference(name)) referenced_.insert(file.source.get());
    if (name.find("cgame.qvm") != std::string::npos) gave_cgame_.insert(file.source.get());
    if (name.find("ui.qvm") != std::string::npos) gave_ui_.insert(file.source.get());
}

PakList PakReferences::referenced_paks(std::string_view base_game) const {
    PakList list;
    for (const Mount& mount : files_.mounts()) {
        if (!mount.source->archive()) continue;
        const std::string game = game_folder_of(*mount.source);
        if (referenced_.contains(mount.source.get()) || !starts_without_case(game, base_game))
            append(list, *mount.source, game + '/');
    }
    return list;
}

std::string PakReferences::pure_proof(std::int32_t feed) const {
    const auto checksums_in_search_order = [&](const std::set<const Source*>& pk3s) {
        std::vector<std::int32_t> checksums;
        for (const Mount& mount : files_.mounts()) {
            if (pk3s.contains(mount.source.get()))
                checksums.push_back(pure_checksum(*mount.source->archive(), feed));
        }
        return checksums;
    };
    std::string proof;
    for (const std::set<const Source*>* givers : {&gave_cgame_, &gave_ui_}) {
        if (const auto checksums = checksums_in_search_order(*givers); !checksums.empty())
            proof += fmt::format("{} ", checksums[0]);
    }
    proof += "@ ";
    std::int32_t combined = feed ^ static_cast<std::int32_t>(referenced_.size());
    for (const std::int32_t checksum : checksums_in_search_order(referenced_)) {
        proof += fmt::format("{} ", checksum);
        combined ^= checksum;
    }
    return proof + fmt::format("{} ", combined);
}

}  // namespace urtext::quake3
