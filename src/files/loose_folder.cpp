#include "files/loose_folder.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"

namespace urtext {
namespace {

// An absolute name would replace the folder, and a source need not take "a//b" or "a/./b" as a disk does.
std::string relative_name(std::string_view request) {
    std::string name = '/' + std::string(request);
    std::ranges::replace(name, '\\', '/');
    for (const std::string_view idle : {"/./", "//"}) {
        for (std::size_t at = name.find(idle); at != std::string::npos; at = name.find(idle, at))
            name.erase(at, idle.size() - 1);
    }
    return name.substr(1);
}

std::string name_in(const std::string& folder, const std::string& item) {
    return folder.empty() ? item : folder + '/' + item;
}

struct LooseLister {
    void enter(const std::string& folder, const Entry& entry) {
        const std::pair identity(entry.device, entry.stamp.value_or(Stamp()).inode);
        if (entry.stamp && std::ranges::count(ancestors, identity) > 0) return;
        if (const std::uint64_t count = entry.stamp ? ++visits[identity] : 0;
            count > limits::paths_to_folder) {
            if (count > limits::paths_to_folder + 1) return;
            fail(ErrorCode::io, {}, "cannot list the folder: links lead to it in more than {} ways",
                 limits::paths_to_folder);
        }
        const std::vector<std::string> items = unwrap(source->list(folder));
        ancestors.push_back(identity);
        for (const std::string& item : items) {
            const std::string name = name_in(folder, item);
            const std::string folded = fold_name(name);
            if (!folded.starts_with(prefix) && !prefix.starts_with(folded + '/')) continue;
            const std::string place = folder.empty() ? source->location(name) : source->name();
            if (place == source->name() || !mounted.contains(place)) visit(name);
        }
        ancestors.pop_back();
    }

    void visit(const std::string& name) {
        const Result<void> visited = guarded({}, [&] {
            const std::optional<Entry> entry = unwrap(source->stat(name));
            if (entry && entry->kind == Entry::Kind::folder) return enter(name, *entry);
            if (name.empty() || !wanted(name)) return;
            if (entry && entry->kind == Entry::Kind::file)
                return found.push_back({name, entry->size, source});
            found.warnings.push_back(not_a_file(*source, name, entry.has_value()));
        });
        if (!visited)
            found.warnings.push_back(
                {Place{source->location(name)}, as_warning(visited.error()).message, Code::unreadable, name});
    }

    const SourcePtr& source;
    std::string_view prefix;
    const std::function<bool(std::string_view)>& wanted;
    const std::set<std::string>& mounted;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ancestors = {};
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> visits = {};
    Listing found = {};
};

}  // namespace

Warning not_a_file(const Source& source, const std::string& name, bool exists) {
    return {
        Place{source.location(name)},
        exists ? "skipped: it is a pipe or a device, not a file" : "skipped: it is a link that leads nowhere",
        Code::not_a_file, name};
}

std::optional<FoundFile> LooseFolder::find(std::string_view request) const {
    std::optional<FoundFile> file = find_as_spelled(relative_name(request));
    if (file && platform::folders_ignore_case) return with_own_spelling(std::move(*file));
    return file || !mount_.ignores_case ? file : find_in_any_case(request);
}

// So that a check can tell what would not be found on Linux.
FoundFile LooseFolder::with_own_spelling(FoundFile file) const {
    const auto stamp_of = [&](const FoundFile& one) {
        return unwrap(source_.stat(one.name)).value_or(Entry()).stamp;
    };
    const std::optional<FoundFile> listed = descend("", fold_name(file.name));
    if (!listed || listed->name == file.name) return file;
    const std::optional<Stamp> stamp = stamp_of(file);
    return stamp && stamp == stamp_of(*listed) ? *listed : file;
}

std::optional<FoundFile> LooseFolder::find_in_any_case(std::string_view request) const {
    return descend("", fold_name(relative_name(request)));
}

std::optional<FoundFile> LooseFolder::find_as_spelled(std::string name) const {
    const std::optional<Entry> entry = unwrap(source_.stat(name));
    if (!entry || entry->kind != Entry::Kind::file) return std::nullopt;
    source_.on_found(name);
    return FoundFile{std::move(name), entry->size, mount_.source};
}

// Several folders may differ only in case, as when archives have been unpacked over each other.
std::optional<FoundFile> LooseFolder::descend(const std::string& folder, std::string_view rest) const {
    const std::shared_ptr<const Spellings> known = spellings_in(folder);
    const std::string_view part = rest.substr(0, rest.find('/'));
    if (!known) return std::nullopt;
    const auto spellings = known->by_folded_name.find(std::string(part));
    if (spellings == known->by_folded_name.end()) return std::nullopt;
    for (const std::string& spelling : spellings->second) {
        const std::string name = name_in(folder, spelling);
        if (auto file = part.size() == rest.size() ? find_as_spelled(name)
                                                   : descend(name, rest.substr(part.size() + 1)))
            return file;
    }
    return std::nullopt;
}

// Kept until the folder changes: otherwise each miss would read the whole of it.
std::shared_ptr<const LooseFolder::Spellings> LooseFolder::spellings_in(const std::string& folder) const {
    const std::optional<Entry> entry = unwrap(source_.stat(folder));
    if (!entry || entry->kind != Entry::Kind::folder) return nullptr;
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Spellings>& kept = spellings_[folder];
    if (kept && kept->stamp == entry->stamp) return kept;

    auto fresh = std::make_shared<Spellings>(Spellings{entry->stamp, {}});
    for (const std::string& name : unwrap(source_.list(folder)))
        fresh->by_folded_name[fold_name(name)].insert(name);
    // A further change within the same tick of the clock would leave the stamp as it is.
    kept = !entry->stamp || std::chrono::abs(entry->age) > std::chrono::milliseconds(20) ? fresh : nullptr;
    return fresh;
}

Listing LooseFolder::list(std::string_view prefix, const std::function<bool(std::string_view)>& wanted,
                          const std::set<std::string>& mounted) const {
    // Telling a game's engine and dialect asks for many folders that are not there.
    if (const std::size_t slash = prefix.find('/'); slash != std::string_view::npos) {
        const auto top = unless_broken(guarded({}, [&] { return spellings_in(""); })).value_or(nullptr);
        if (top && top->stamp && !top->by_folded_name.contains(std::string(prefix.substr(0, slash))))
            return {};
    }
    LooseLister lister{mount_.source, prefix, wanted, mounted};
    lister.visit("");
    std::ranges::sort(lister.found, {}, &FoundFile::name);
    std::ranges::sort(lister.found.warnings, {}, &Warning::name);
    return std::move(lister.found);
}

}  // namespace urtext
