#include "urtext/files/search_path.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "core/failure.hpp"
#include "files/loose_folder.hpp"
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

// Without making the folded name, since most members fail this test.
bool starts_folded(std::string_view name, std::string_view prefix) {
    return std::ranges::equal(name.substr(0, prefix.size()), prefix, {}, fold_character);
}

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
                folders_.emplace_front(source);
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
            if (copy != no_copy && (folder == folders_.end() || copies_[copy].source < &folder->source())) {
                found.push_back(archived(*copies_[copy].source, *copies_[copy].member));
                copy = copies_[copy].next;
                continue;
            }
            if (serves(folder->source(), folded)) {
                if (auto loose = folder->find(request)) found.push_back(std::move(*loose));
            }
            ++folder;
        }
        return found;
    }

    std::vector<FoundFile> list_copies(std::string_view glob) const {
        const std::string folded_glob = fold_name(without_leading_slash(glob));
        const std::string prefix = folded_glob.substr(0, folded_glob.find_first_of("*?["));
        std::vector<FoundFile> files;
        auto folder = folders_.begin();
        for (const Source& source : sources) {
            const auto wanted = [&](std::string_view name) {
                if (!starts_folded(name, prefix)) return false;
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
            for (FoundFile& file : folder++->list(prefix, source_paths_)) {
                if (wanted(file.name)) files.push_back(std::move(file));
            }
        }
        return files;
    }

    std::optional<FoundFile> loose_in_other_case(std::string_view request) const {
        for (const LooseFolder& folder : folders_) {
            if (!serves(folder.source(), fold_name(without_leading_slash(request)))) continue;
            if (auto file = folder.find_in_any_case(request)) return file;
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

    std::list<LooseFolder> folders_;
    std::set<fs::path> source_paths_;
    std::vector<Copy> copies_;
    std::unordered_map<std::string, std::size_t> first_copy_;
};

std::string location(const FoundFile& file) {
    return file.member ? fmt::format("{}({})", file.source->path.native(), file.name)
                       : (file.source->path / file.name).string();
}

Result<Blob> read_file(const FoundFile& file) {
    if (file.member) return file.source->archive->read(*file.member);
    const fs::path path = file.source->path / file.name;
    if (file.source->on_use) file.source->on_use(path);
    return read_file(path);
}

SearchPath::SearchPath(std::vector<Source> sources, Warnings warnings)
    : index_(std::make_shared<const Index>(std::move(sources), std::move(warnings))) {}

std::span<const Source> SearchPath::sources() const {
    return index_->sources;
}

const Warnings& SearchPath::warnings() const {
    return index_->warnings;
}

std::optional<FoundFile> SearchPath::find_if_any(std::string_view name) const {
    std::vector<FoundFile> found = index_->find(name, 1);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

Result<FoundFile> SearchPath::find(std::string_view name) const {
    if (std::optional<FoundFile> found = find_if_any(name)) return std::move(*found);

    std::string message = "not found in the game";
    if (!is_safe_name(name)) {
        message += R"(: a name may not contain ".." or "::")";
    } else if (const auto near_miss = index_->loose_in_other_case(name)) {
        message += fmt::format("; {} differs in case, which counts for loose files", location(*near_miss));
    }
    return tl::unexpected(Error{ErrorCode::not_found, Place{std::string(name)}, std::move(message)});
}

std::vector<FoundFile> SearchPath::find_all(std::string_view name) const {
    return index_->find(name, SIZE_MAX);
}

Result<FoundFile> SearchPath::find_beside(const FoundFile& file, std::string_view extension) const {
    const std::string name = fs::path(file.name).replace_extension(extension);
    for (FoundFile& copy : find_all(name)) {
        if (copy.source == file.source) return std::move(copy);
    }
    return tl::unexpected(Error{ErrorCode::not_found, Place{name}, "not found beside " + location(file)});
}

Result<Blob> SearchPath::read(std::string_view name) const {
    return find(name).and_then([](const FoundFile& file) { return read_file(file); });
}

std::vector<FoundFile> SearchPath::list(std::string_view glob) const {
    // Loose files of one folder that differ only in case are different files, and each is found under its own
    // spelling. Where case counts, so are those of several folders.
    std::map<std::string, std::vector<FoundFile>> winners;
    for (FoundFile& file : index_->list_copies(glob)) {
        std::vector<FoundFile>& spellings = winners[fold_name(file.name)];
        const auto hider = std::ranges::find_if(spellings, [&](const FoundFile& earlier) {
            return earlier.member || earlier.name == file.name ||
                   (earlier.source->ignores_case && earlier.source != file.source);
        });
        if (hider == spellings.end()) {
            spellings.push_back(std::move(file));
        } else if (hider->source == file.source && file.member) {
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
