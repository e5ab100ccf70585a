#include "files/packs.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "files/loose_folder.hpp"
#include "files/nested_sources.hpp"

namespace urtext {

std::int32_t checksum_of_members(const Archive& archive, std::vector<std::uint32_t> words) {
    for (const Archive::Member& member : archive.members()) {
        if (member.size > 0) words.push_back(member.crc32);
    }
    return static_cast<std::int32_t>(block_checksum(
        {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof(words[0])}));
}

std::vector<SourcePtr> open_packs(const SourcePtr& folder, std::string (*key)(std::string_view, bool),
                                  Warnings& warnings) {
    std::vector<std::string> names = unwrap(folder->list(""));
    const auto order = [&](const std::string& name) {
        return std::pair(key(name, false) + key(name, true), name);
    };
    std::erase_if(names, [&](const std::string& name) { return order(name).first.empty(); });
    std::ranges::sort(names, std::greater(), order);
    std::vector<SourcePtr> packs;
    for (const std::string& name : names) {
        const std::optional<Entry> entry = unwrap(folder->stat(name));
        if (key(name, entry && entry->kind == Entry::Kind::folder).empty()) continue;
        if (!entry || entry->kind == Entry::Kind::other) {
            warnings.push_back(not_a_file(*folder, name, entry.has_value()));
        } else if (auto pack = guarded({}, [&] { return source_within(folder, name, *entry); });
                   pack || is_fatal(pack.error())) {
            packs.push_back(unwrap(std::move(pack)));
        } else {
            const Code code = pack.error().detail == Code::foreign_file ? Code::none : Code::broken_file;
            warnings.push_back(as_warning(pack.error(), code, name, "; this archive is skipped"));
        }
    }
    return packs;
}

}  // namespace urtext
