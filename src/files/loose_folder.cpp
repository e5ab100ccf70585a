#include "files/loose_folder.hpp"

#include <algorithm>

#include <dirent.h>
#include <sys/stat.h>

#include "files/names.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

// An absolute name would replace the folder.
std::string relative_name(std::string_view request) {
    std::string name(request);
    std::ranges::replace(name, '\\', '/');
    return name.erase(0, name.find_first_not_of('/'));
}

// Not with std::filesystem, whose iterator ends the program if memory runs out.
void for_each_entry(const fs::path& folder, const auto& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    if (!listing && errno == ENOMEM) throw std::bad_alloc();
    while (const dirent* const item = listing ? readdir(listing.get()) : nullptr) {
        if (const std::string name = item->d_name; name != "." && name != "..") visit(name);
    }
}

struct LooseLister {
    void enter(const fs::path& path, const struct stat& folder, const std::string& folder_name) {
        const std::pair identity(folder.st_dev, folder.st_ino);
        if (std::ranges::find(ancestors, identity) != ancestors.end()) return;
        ancestors.push_back(identity);
        for_each_entry(path, [&](const std::string& item) {
            const std::string name = folder_name + item;
            const std::string folded = fold_name(name);
            if (!folded.starts_with(prefix) && !prefix.starts_with(folded)) return;
            const fs::path item_path = path / item;
            struct stat status{};
            if ((folder_name.empty() && unlisted.contains(item_path)) ||
                stat(item_path.c_str(), &status) != 0)
                return;
            if (S_ISDIR(status.st_mode)) enter(item_path, status, name + '/');
            if (S_ISREG(status.st_mode))
                files.push_back({name, static_cast<std::uint64_t>(status.st_size), &source});
        });
        ancestors.pop_back();
    }

    const Source& source;
    std::string_view prefix;
    const std::set<fs::path>& unlisted;
    std::vector<std::pair<dev_t, ino_t>> ancestors = {};
    std::vector<FoundFile> files = {};
};

}  // namespace

std::optional<FoundFile> LooseFolder::find(std::string_view request) const {
    std::optional<FoundFile> file = find_as_spelled(relative_name(request));
    return file || !source_.ignores_case ? file : find_in_any_case(request);
}

std::optional<FoundFile> LooseFolder::find_in_any_case(std::string_view request) const {
    return descend("", fold_name(relative_name(request)));
}

std::optional<FoundFile> LooseFolder::find_as_spelled(std::string name) const {
    struct stat status{};
    if (stat((source_.path / name).c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    if (source_.on_use) source_.on_use(source_.path / name);
    return FoundFile{std::move(name), static_cast<std::uint64_t>(status.st_size), &source_};
}

// Several folders may differ only in case, as when archives have been unpacked over each other.
std::optional<FoundFile> LooseFolder::descend(const std::string& found, std::string_view rest) const {
    const std::shared_ptr<const Listing> listing = listing_of(source_.path / found);
    const std::string_view part = rest.substr(0, rest.find('/'));
    if (!listing) return std::nullopt;
    const auto spellings = listing->spellings.find(std::string(part));
    if (spellings == listing->spellings.end()) return std::nullopt;
    for (const std::string& spelling : spellings->second) {
        auto file = part.size() == rest.size()
                        ? find_as_spelled(found + spelling)
                        : descend(found + spelling + '/', rest.substr(part.size() + 1));
        if (file) return file;
    }
    return std::nullopt;
}

// Kept until the folder changes: otherwise each miss would read the whole of it.
std::shared_ptr<const LooseFolder::Listing> LooseFolder::listing_of(const fs::path& folder) const {
    std::error_code absent;
    const fs::file_time_type changed = fs::last_write_time(folder, absent);
    if (absent) return nullptr;
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Listing>& kept = listings_[folder.native()];
    if (kept && kept->changed == changed) return kept;

    // A further change within the same tick of the clock would leave the time as it is.
    const bool is_settled =
        std::chrono::abs(fs::file_time_type::clock::now() - changed) > std::chrono::milliseconds(20);
    auto listing = std::make_shared<Listing>(Listing{changed, {}});
    for_each_entry(folder,
                   [&](const std::string& name) { listing->spellings[fold_name(name)].insert(name); });
    kept = is_settled ? listing : nullptr;
    return listing;
}

std::vector<FoundFile> LooseFolder::list(std::string_view prefix, const std::set<fs::path>& unlisted) const {
    LooseLister lister{source_, prefix, unlisted};
    if (struct stat status{}; stat(source_.path.c_str(), &status) == 0)
        lister.enter(source_.path, status, "");
    std::ranges::sort(lister.files, {}, &FoundFile::name);
    return std::move(lister.files);
}

}  // namespace urtext
