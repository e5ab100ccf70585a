#include "files/packs.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "files/descriptor.hpp"

namespace urtext {

namespace fs = std::filesystem;

std::int32_t checksum_of_members(const Archive& archive, std::vector<std::uint32_t> words) {
    for (const Archive::Member& member : archive.members()) {
        if (member.size > 0) words.push_back(member.crc32);
    }
    return static_cast<std::int32_t>(block_checksum(
        {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof(words[0])}));
}

std::vector<fs::path> packs_in_search_order(
    const fs::path& folder, const std::function<std::string(const fs::directory_entry&)>& key) {
    std::vector<std::pair<std::string, fs::path>> packs;
    std::error_code error;
    for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        if (std::string order = key(*item); !order.empty())
            packs.emplace_back(std::move(order), item->path());
    }
    if (error) fail_system(folder, "list", error.value());
    std::ranges::sort(packs, std::greater());
    std::vector<fs::path> paths;
    paths.reserve(packs.size());
    for (auto& [order, path] : packs) paths.push_back(std::move(path));
    return paths;
}

}  // namespace urtext
