#include "urtext/files/search_path.hpp"

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <set>

#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "files/loose_folder.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"

namespace urtext {
namespace {

bool serves(const Mount& mount, std::string_view folded) {
    return !mount.serves || mount.serves(folded);
}

std::string_view without_leading_slash(std::string_view name) {
    return name.substr(name.starts_with('/') || name.starts_with('\\') ? 1 : 0);
}

bool is_folder_entry(std::string_view folded) {
    return folded.empty() || folded.ends_with('/');
}

// Without making the folded name, since most members fail this test.
bool starts_folded(std::string_view name, std::string_view prefix) {
    return std::ranges::equal(name.substr(0, prefix.size()), prefix,
                              [](char own, char folded) { return fold_character(own) == folded; });
}

}  // namespace

// One hash table for all archives, so that a search costs the same with one archive or a thousand. It
// keeps no names of its own, since allocating those took a tenth of a warm load.
class SearchPath::Index {
public:
    Index(std::vector<Mount> all_mounts, Warnings all_warnings)
        : mounts(std::move(all_mounts)), warnings(std::move(all_warnings)) {
        for (const Warning& skipped : warnings) {
            if (skipped.code == Code::not_a_file) unlisted_.insert(skipped.place.file);
        }
        std::size_t members = 0;
        for (const Mount& mount : mounts)
            members += mount.source->archive() ? mount.source->archive()->members().size() : 0;
        copies_.reserve(members);
        first_copies_.resize(std::bit_ceil(members), no_copy);
        std::string folded;
        // From the last source to the first, so that each copy goes in front of those that it hides.
        for (std::size_t i = mounts.size(); i-- > 0;) {
            const Mount& mount = mounts[i];
            unlisted_.insert(mount.source->name());
            if (!mount.source->archive()) {
                folders_.emplace_front(mount);
                continue;
            }
            for (const Archive::Member& member : mount.source->archive()->members()) {
                folded.resize(member.name.size());
                std::ranges::transform(member.name, folded.begin(), [](char c) { return fold_character(c); });
                if (is_folder_entry(folded) || !serves(mount, folded)) continue;
                const std::size_t hash = std::hash<std::string>()(folded);
                std::size_t& first = first_copies_[hash & (first_copies_.size() - 1)];
                copies_.push_back({&mount, &member, hash, first});
                first = copies_.size() - 1;
            }
        }
    }

    /// It stops at a folder that cannot tell, with a warning.
    Listing find(std::string_view request, std::size_t most) const {
        Listing found;
        request = without_leading_slash(request);
        if (!is_safe_name(request)) return found;
        const std::string folded = fold_name(request);
        const std::size_t hash = std::hash<std::string>()(folded);
        const auto copy_from = [&](std::size_t index) {
            while (index != no_copy && !copies_[index].is_named(folded, hash)) index = copies_[index].next;
            return index;
        };
        std::size_t copy = copy_from(first_copies_[hash & (first_copies_.size() - 1)]);

        // Merges the two lists, each of which is in the order of search.
        for (auto folder = folders_.begin();
             found.size() < most && (copy != no_copy || folder != folders_.end());) {
            if (copy != no_copy && (folder == folders_.end() || copies_[copy].mount < &folder->mount())) {
                found.push_back(archived(*copies_[copy].mount, *copies_[copy].member));
                copy = copy_from(copies_[copy].next);
                continue;
            }
            auto loose = guarded(
                {}, [&] { return serves(folder->mount(), folded) ? folder->find(request) : std::nullopt; });
            if (!loose) {
                found.warnings.push_back({loose.error().place, as_warning(loose.error()).message,
                                          Code::unreadable, std::string(request)});
                break;
            }
            if (*loose) found.push_back(std::move(**loose));
            ++folder;
        }
        return found;
    }

    Listing list_copies(std::string_view glob) const {
        const std::string folded_glob = fold_name(without_leading_slash(glob));
        const std::string prefix = folded_glob.substr(0, folded_glob.find_first_of("*?["));
        Listing files;
        auto folder = folders_.begin();
        for (const Mount& mount : mounts) {
            const auto wanted = [&](std::string_view name) {
                if (!starts_folded(name, prefix)) return false;
                const std::string folded = fold_name(name);
                return !is_folder_entry(folded) && matches_glob(folded_glob, folded) && serves(mount, folded);
            };
            if (const Archive* const archive = mount.source->archive()) {
                for (const Archive::Member& member : archive->members()) {
                    if (wanted(member.name)) files.push_back(archived(mount, member));
                }
                continue;
            }
            Listing loose = folder++->list(prefix, wanted, unlisted_);
            std::ranges::move(loose, std::back_inserter(files));
            std::ranges::move(loose.warnings, std::back_inserter(files.warnings));
        }
        return files;
    }

    std::optional<FoundFile> loose_in_other_case(std::string_view request) const {
        for (const LooseFolder& folder : folders_) {
            if (!serves(folder.mount(), fold_name(without_leading_slash(request)))) continue;
            if (auto file =
                    guarded({}, [&] { return folder.find_in_any_case(request); }).value_or(std::nullopt))
                return file;
        }
        return std::nullopt;
    }

    bool ignores_case(const SourcePtr& source) const {
        return std::ranges::any_of(folders_, [&](const LooseFolder& one) {
            return one.mount().source == source && one.mount().ignores_case;
        });
    }

    const std::vector<Mount> mounts;
    const Warnings warnings;

private:
    static constexpr std::size_t no_copy = SIZE_MAX;

    struct Copy {
        const Mount* mount;
        const Archive::Member* member;
        std::size_t hash;
        std::size_t next;  ///< In its bucket.

        bool is_named(std::string_view folded, std::size_t its_hash) const {
            return hash == its_hash && member->name.size() == folded.size() &&
                   starts_folded(member->name, folded);
        }
    };

    static FoundFile archived(const Mount& mount, const Archive::Member& member) {
        return {std::string(member.name), member.size, mount.source, &member};
    }

    std::list<LooseFolder> folders_;
    std::set<std::string> unlisted_;
    std::vector<Copy> copies_;
    std::vector<std::size_t> first_copies_;  // Of each bucket.
};

std::string location(const FoundFile& file) {
    return file.source->location(file.name);
}

Result<Blob> read_file(const FoundFile& file) {
    return file.member ? file.source->archive()->read(*file.member) : file.source->read(file.name);
}

bool have_same_content(const FoundFile& a, const FoundFile& b) {
    if (a.size != b.size) return false;
    if (a == b) return true;
    if (a.member != nullptr && b.member != nullptr) {
        if (a.member->crc32 != b.member->crc32) return false;
        // Equal CRCs prove nothing, since archives are padded to keep a pure checksum. This spares inflating.
        const auto packed = [](const FoundFile& file) {
            return unless_broken(file.source->archive()->stored_bytes(*file.member));
        };
        const std::array both{packed(a), packed(b)};
        if (both[0] && both[1] && both[0]->text() == both[1]->text()) return true;
    }
    const std::optional<Blob> first = unless_broken(read_file(a));
    const std::optional<Blob> second = unless_broken(read_file(b));
    return first && second && first->text() == second->text();
}

SearchPath::SearchPath(std::vector<Mount> mounts, Warnings warnings)
    : index_(std::make_shared<const Index>(std::move(mounts), std::move(warnings))) {}

Array<Mount> SearchPath::mounts() const {
    return {index_->mounts, index_};
}

const Warnings& SearchPath::warnings() const& {
    return index_->warnings;
}

std::optional<FoundFile> SearchPath::find_if_any(std::string_view name) const {
    Listing found = index_->find(name, 1);
    if (found.warnings.empty()) return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
    const Warning& why = found.warnings[0];
    return FoundFile{
        why.name, 0,
        single_file_source(why.name, tl::unexpected(Error{ErrorCode::io, why.place, why.message}),
                           why.place.file)};
}

Result<FoundFile> SearchPath::find(std::string_view name) const {
    Listing found = index_->find(name, 1);
    if (!found.empty()) return std::move(found.front());
    if (!found.warnings.empty())
        return tl::unexpected(Error{ErrorCode::io, found.warnings[0].place, found.warnings[0].message});

    std::string message = "not found in the game";
    if (!is_safe_name(name)) {
        message += R"(: a name may not contain ".." or "::")";
    } else if (const auto near_miss = index_->loose_in_other_case(name)) {
        message += fmt::format("; {} differs in case, which counts for loose files", location(*near_miss));
    }
    return tl::unexpected(Error{ErrorCode::not_found, Place{std::string(name)}, std::move(message)});
}

Listing SearchPath::find_all(std::string_view name) const {
    return index_->find(name, SIZE_MAX);
}

Result<FoundFile> SearchPath::find_beside(const FoundFile& file, std::string_view extension) const {
    const std::string name = with_extension(file.name, extension);
    for (FoundFile& copy : find_all(name)) {
        if (copy.source == file.source) return std::move(copy);
    }
    return tl::unexpected(Error{ErrorCode::not_found, Place{name}, "not found beside " + location(file)});
}

Result<Blob> SearchPath::read(std::string_view name) const {
    return find(name).and_then([](const FoundFile& file) { return read_file(file); });
}

Listing SearchPath::list(std::string_view glob) const {
    // Loose files of one folder that differ only in case are different files, and each is found under its own
    // spelling. Where case counts, so are those of several folders.
    std::map<std::string, std::vector<FoundFile>> winners;
    Listing files = index_->list_copies(glob);
    for (FoundFile& file : files) {
        std::vector<FoundFile>& spellings = winners[fold_name(file.name)];
        const auto hider = std::ranges::find_if(spellings, [&](const FoundFile& earlier) {
            return earlier.member || earlier.name == file.name ||
                   (earlier.source != file.source && index_->ignores_case(earlier.source));
        });
        if (hider == spellings.end()) {
            spellings.push_back(std::move(file));
        } else if (hider->source == file.source && file.member) {
            *hider = std::move(file);
        }
    }
    files.clear();
    for (auto& [folded, spellings] : winners) std::ranges::move(spellings, std::back_inserter(files));
    return files;
}

Listing SearchPath::list_copies(std::string_view glob) const {
    return index_->list_copies(glob);
}

}  // namespace urtext
