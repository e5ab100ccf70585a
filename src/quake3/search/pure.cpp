#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "files/names.hpp"
#include "files/packs.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::quake3 {
namespace {

void append(PakList& list, const Source& pk3, const std::string& name) {
    list.checksums += fmt::format("{} ", pk3_checksum(*pk3.archive));
    list.names += (list.names.empty() ? "" : " ") + name;
}

std::string game_folder_of(const Source& pk3) {
    std::error_code error;
    return std::filesystem::absolute(pk3.path, error).lexically_normal().parent_path().filename().string();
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
    for (const Source& source : files.sources()) {
        if (source.archive) append(list, source, source.path.stem().string());
    }
    return list;
}

void PakReferences::note_opened(const FoundFile& file) {
    if (!file.member) return;
    const std::string name = fold_name(file.name);
    if (makes_reference(name)) referenced_.insert(file.source);
    if (name.find("cgame.qvm") != std::string::npos) gave_cgame_.insert(file.source);
    if (name.find("ui.qvm") != std::string::npos) gave_ui_.insert(file.source);
}

PakList PakReferences::referenced_paks(std::string_view base_game) const {
    PakList list;
    for (const Source& source : files_.sources()) {
        if (!source.archive) continue;
        const std::string game = game_folder_of(source);
        if (referenced_.contains(&source) || !starts_without_case(game, base_game)) {
            append(list, source, game + '/' + source.path.stem().string());
        }
    }
    return list;
}

std::string PakReferences::pure_proof(std::int32_t feed) const {
    // The sets hold pointers into one array, so they are in the order of search.
    std::string proof;
    for (const std::set<const Source*>* givers : {&gave_cgame_, &gave_ui_}) {
        if (!givers->empty()) proof += fmt::format("{} ", pure_checksum(*(*givers->begin())->archive, feed));
    }
    proof += "@ ";
    std::int32_t combined = feed ^ static_cast<std::int32_t>(referenced_.size());
    for (const Source* source : referenced_) {
        const std::int32_t checksum = pure_checksum(*source->archive, feed);
        proof += fmt::format("{} ", checksum);
        combined ^= checksum;
    }
    return proof + fmt::format("{} ", combined);
}

}  // namespace urtext::quake3
