#include "level/replay.hpp"

#include <fcntl.h>

#include "core/hash.hpp"
#include "files/descriptor.hpp"
#include "level/framing.hpp"

namespace urtext::level {

void Replay::start(const SearchPath& files, const std::vector<const ManifestEntry*>& entries) {
    for (const ManifestEntry* const entry : entries) admit(files, *entry);
    for (Item& item : items_) scheduler_.submit_spare(item);
    if (scheduler_.has_workers()) return;
    for (Item& item : items_) scheduler_.finish(item);
}

void Replay::admit(const SearchPath& files, const ManifestEntry& entry) {
    const Budgets& budgets = options_.budgets;
    const std::uint64_t size = entry.size;
    if (size == 0) return;
    if (items_.size() == budgets.entries || size > budgets.file_bytes ||
        admitted_bytes_ + size > budgets.staging_bytes)
        return ledger_.count(&Counters::over_budget);

    std::optional<FoundFile> file = files.find_if_any(entry.name);
    if (!file) return ledger_.count(&Counters::rejected);
    if (items_by_name_.contains(file->name)) return;
    // A loose file that has not settled could change again unseen.
    const Grant grant(std::move(*file), options_.cache.settle_time);
    if (grant.file().size != size ||
        (!grant.file().member && (grant.stamp() != entry.stamp || !grant.is_settled())))
        return ledger_.count(&Counters::rejected);
    items_by_name_[grant.file().name] = &items_.emplace_back(*this, entry.key, grant);
    admitted_bytes_ += size;
    ledger_.count(&Counters::admitted);
}

Blob Replay::read_loose(const FoundFile& file, std::uint32_t& checksum) const {
    const std::filesystem::path path = location(file);
    const Descriptor input(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    auto [content, rest] = uninitialised_blob(file.size);
    while (!rest.empty()) {
        if (!goes_on()) fail(ErrorCode::cancelled, {}, "cancelled");
        const ssize_t count = read(input.number(), rest.data(),
                                   std::min<std::size_t>(rest.size(), options_.budgets.read_chunk_bytes));
        if (count <= 0) fail_system(path, "read");
        checksum = crc32(rest.first(count), checksum);
        rest = rest.subspan(count);
    }
    return content;
}

// An archive has already compared a member with the checksum in its directory.
bool Replay::is_valid(const Item& item, Bytes content, std::uint32_t checksum) const {
    const std::size_t chunk = options_.budgets.check_chunk_bytes;
    if (!is_well_framed(content, chunk, [this] { return goes_on(); })) return false;
    if (item.file.member) return true;
    std::uint32_t found = 0;
    for (std::size_t done = 0; done < content.size(); done += chunk) {
        if (!goes_on()) return false;
        found = crc32(content.subspan(done, std::min(chunk, content.size() - done)), found);
    }
    return found == checksum && Grant(item.file, options_.cache.settle_time).stamp() == item.stamp;
}

void Replay::seal(Item& item, Blob content) {
    const std::scoped_lock lock(mutex_);
    if (result_bytes_ + content.size() > options_.budgets.result_bytes)
        return ledger_.count(&Counters::decodes_over_budget);
    result_bytes_ += content.size();
    ledger_.update([&](Counters& counters) {
        ++counters.decoded;
        counters.bytes_decoded += content.size();
        counters.peak_result_bytes = std::max(counters.peak_result_bytes, result_bytes_);
    });
    item.sealed = std::move(content);
}

void Replay::preload(Item& item) noexcept {
    if (!goes_on()) return ledger_.count(&Counters::cancelled);
    ledger_.update([&](Counters& counters) {
        staging_bytes_ += item.file.size;
        counters.peak_staging_bytes = std::max(counters.peak_staging_bytes, staging_bytes_);
    });
    try {
        std::uint32_t checksum = 0;
        Blob content = item.file.member ? unwrap(read_file(item.file)) : read_loose(item.file, checksum);
        ledger_.count_reading(item.file);
        ledger_.count(&Counters::replayed);
        ledger_.count(&Counters::decodes_started);
        if (is_valid(item, content.bytes(), checksum) && goes_on()) {
            seal(item, std::move(content));
        } else {
            ledger_.count(goes_on() ? &Counters::decodes_failed : &Counters::decodes_cancelled);
        }
    } catch (const std::exception&) {
        ledger_.count(goes_on() ? &Counters::failed : &Counters::cancelled);
    }
    ledger_.update([&](Counters& /*counters*/) { staging_bytes_ -= item.file.size; });
}

std::optional<Blob> Replay::acquire(const Hash128& key, const Grant& grant) {
    const auto found = items_by_name_.find(grant.file().name);
    if (found == items_by_name_.end() || found->second->key != key) return std::nullopt;
    Item& item = *found->second;
    if (scheduler_.withdraw(item)) ledger_.count(&Counters::taken_over);

    const std::scoped_lock lock(mutex_);
    std::optional<Blob> content = std::exchange(item.sealed, std::nullopt);
    if (!content) return std::nullopt;
    result_bytes_ -= content->size();
    const bool is_same = grant.file().source == item.file.source && grant.file().member == item.file.member &&
                         grant.stamp() == item.stamp;
    ledger_.count(is_same ? &Counters::acquired : &Counters::rejected);
    return is_same ? content : std::nullopt;
}

void Replay::stop() {
    is_stopping_ = true;
    for (Item& item : items_) {
        if (scheduler_.withdraw(item)) ledger_.count(&Counters::cancelled);
        const std::scoped_lock lock(mutex_);
        item.sealed.reset();
    }
}

}  // namespace urtext::level
