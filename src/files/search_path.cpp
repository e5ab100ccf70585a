#include "urtext/files/search_path.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "core/failure.hpp"
#include "files/names.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

bool serves(const Source& source, std::string_view folded) {
    return !source.serves || source.serves(folded);
}

std::string_view without_leading_slash(std::string_view name) {
    return name.substr(name.starts_with('/') || name.starts_with('\\') ? 1 : 0);
}

bool is_folder_entry(std::string_view folded) {
    return folded.empty() || folded.ends_with('/');
}

std::optional<FoundFile> find_loose(const Source& folder, std::string_view request) {
    std::string name(request);
    std::ranges::replace(name, '\\', '/');
    name.erase(0, name.find_first_not_of('/'));  // An absolute name would replace the folder.
    std::error_code no_file;
    const std::uint64_t size = fs::file_size(folder.path / name, no_file);
    if (no_file) return std::nullopt;
    return FoundFile{std::move(name), size, &folder};
}

// Lists one folder source. Links are followed, but no folder is entered from within itself.
class LooseLister {
public:
    LooseLister(const Source& folder, const std::set<fs::path>& unlisted)
        : folder_(folder), unlisted_(unlisted) {}

    std::vector<FoundFile> list() && {
        enter(folder_.path, "");
        std::ranges::sort(files_, {}, &FoundFile::name);
        return std::move(files_);
    }

private:
    void enter(const fs::path& path, const std::string& prefix) {
        std::error_code error;
        fs::path real = fs::canonical(path, error);
        if (error || std::ranges::find(ancestors_, real) != ancestors_.end()) return;
        ancestors_.push_back(std::move(real));
        for (fs::directory_iterator item(path, error); !error && item != fs::directory_iterator();
             item.increment(error)) {
            if (prefix.empty() && unlisted_.contains(item->path())) continue;
            std::string name = prefix + item->path().filename().string();
            std::error_code no_file;
            if (item->is_directory(no_file)) {
                enter(item->path(), name + '/');
            } else if (const std::uint64_t size = item->file_size(no_file); !no_file) {
                files_.push_back({std::move(name), size, &folder_});
            }
        }
        ancestors_.pop_back();
    }

    const Source& folder_;
    const std::set<fs::path>& unlisted_;
    std::vector<fs::path> ancestors_;
    std::vector<FoundFile> files_;
};

}  // namespace

// One hash table for all archives, so that a search costs the same with one archive or a thousand.
class SearchPath::Index {
public:
    Index(std::vector<Source> all_sources, Warnings all_warnings)
        : sources(std::move(all_sources)), warnings(std::move(all_warnings)) {
        // From the last source to the first, so that each copy goes in front of those that it hides.
        for (std::size_t i = sources.size(); i-- > 0;) {
            const Source& source = sources[i];
            source_paths_.insert(source.path);
            if (!source.archive) {
                folders_.insert(folders_.begin(), &source);
                continue;
            }
            for (const Archive::Member& member : source.archive->members()) {
                std::string folded = fold_name(member.name);
                if (is_folder_entry(folded) || !serves(source, folded)) continue;
                std::size_t& first = first_copy_.try_emplace(std::move(folded), no_copy).first->second;
                copies_.push_back({&source, &member, first});
                first = copies_.size() - 1;
            }
        }
    }

    std::vector<FoundFile> find(std::string_view request, std::size_t most) const {
        std::vector<FoundFile> found;
        request = without_leading_slash(request);
        if (!is_safe_name(request)) return found;
        const std::string folded = fold_name(request);
        const auto first = first_copy_.find(folded);
        std::size_t copy = first == first_copy_.end() ? no_copy : first->second;

        // Merges the two lists, each of which is in the order of search.
        for (auto folder = folders_.begin();
             found.size() < most && (copy != no_copy || folder != folders_.end());) {
            if (copy != no_copy && (folder == folders_.end() || copies_[copy].source < *folder)) {
                found.push_back(archived(*copies_[copy].source, *copies_[copy].member));
                copy = copies_[copy].next;
                continue;
            }
            if (serves(**folder, folded)) {
                if (auto loose = find_loose(**folder, request)) found.push_back(std::move(*loose));
            }
            ++folder;
        }
        return found;
    }

    std::vector<FoundFile> list_copies(std::string_view glob) const {
        const std::string folded_glob = fold_name(without_leading_slash(glob));
        std::vector<FoundFile> files;
        for (const Source& source : sources) {
            const auto wanted = [&](std::string_view name) {
                const std::string folded = fold_name(name);
                return !is_folder_entry(folded) && matches_glob(folded_glob, folded) &&
                       serves(source, folded);
            };
            if (source.archive) {
                for (const Archive::Member& member : source.archive->members()) {
                    if (wanted(member.name)) files.push_back(archived(source, member));
                }
                continue;
            }
            for (FoundFile& file : LooseLister(source, source_paths_).list()) {
                if (wanted(file.name)) files.push_back(std::move(file));
            }
        }
        return files;
    }

    // Looks only along the request's own path: a miss must not cost a walk of the whole folder.
    std::optional<fs::path> loose_in_other_case(std::string_view request) const {
        const fs::path wanted = fs::path(fold_name(request)).relative_path();
        for (const Source* folder : folders_) {
            fs::path path = folder->path;
            const auto descend = [&](const fs::path& part) {
                std::error_code error;
                for (fs::directory_iterator item(path, error); !error && item != fs::directory_iterator();
                     item.increment(error)) {
                    if (fold_name(item->path().filename().native()) != part.native()) continue;
                    path = item->path();
                    return true;
                }
                return false;
            };
            std::error_code no_file;
            if (serves(*folder, wanted.native()) && std::ranges::all_of(wanted, descend) &&
                fs::is_regular_file(path, no_file)) {
                return path;
            }
        }
        return std::nullopt;
    }

    const std::vector<Source> sources;
    const Warnings warnings;

private:
    static constexpr std::size_t no_copy = SIZE_MAX;

    struct Copy {
        const Source* source;
        const Archive::Member* member;
        std::size_t next;
    };

    static FoundFile archived(const Source& source, const Archive::Member& member) {
        return {std::string(member.name), member.size, &source, &member};
    }

    std::vector<const Source*> folders_;
    std::set<fs::path> source_paths_;
    std::vector<Copy> copies_;
    std::unordered_map<std::string, std::size_t> first_copy_;
};

std::string location(const FoundFile& file) {
    return file.member ? fmt::format("{}({})", file.source->path.native(), file.name)
                       : (file.source->path / file.name).string();
}

Result<Blob> read_file(const FoundFile& file) {
    return file.member ? file.source->archive->read(*file.member) : read_file(file.source->path / file.name);
}

SearchPath::SearchPath(std::vector<Source> sources, Warnings warnings)
    : index_(std::make_shared<const Index>(std::move(sources), std::move(warnings))) {}

std::span<const Source> SearchPath::sources() const {
    return index_->sources;
}

const Warnings& SearchPath::warnings() const {
    return index_->warnings;
}

Result<FoundFile> SearchPath::find(std::string_view name) const {
    std::vector<FoundFile> found = index_->find(name, 1);
    if (!found.empty()) return std::move(found.front());

    std::string message = "not found in the game";
    if (!is_safe_name(name)) {
        message += R"(: a name may not contain ".." or "::")";
    } else if (const auto near_miss = index_->loose_in_other_case(name)) {
        message += fmt::format("; {} differs in case, which counts for loose files", near_miss->native());
    }
    return tl::unexpected(Error{ErrorCode::not_found, {std::string(name)}, std::move(message)});
}

std::vector<FoundFile> SearchPath::find_all(std::string_view name) const {
    return index_->find(name, SIZE_MAX);
}

Result<Blob> SearchPath::read(std::string_view name) const {
    return find(name).and_then([](const FoundFile& file) { return read_file(file); });
}

std::vector<FoundFile> SearchPath::list(std::string_view glob) const {
    // Loose files that differ only in case are different files, and each is found under its own spelling.
    std::map<std::string, std::vector<FoundFile>> winners;
    for (FoundFile& file : index_->list_copies(glob)) {
        std::vector<FoundFile>& spellings = winners[fold_name(file.name)];
        const auto hider = std::ranges::find_if(
            spellings, [&](const FoundFile& earlier) { return earlier.member || earlier.name == file.name; });
        if (hider == spellings.end()) {
            spellings.push_back(std::move(file));
        } else if (hider->source == file.source) {
            *hider = std::move(file);
        }
    }
    std::vector<FoundFile> files;
    for (auto& [folded, spellings] : winners) std::ranges::move(spellings, std::back_inserter(files));
    return files;
}

std::vector<FoundFile> SearchPath::list_copies(std::string_view glob) const {
    return index_->list_copies(glob);
}

}  // namespace urtext
