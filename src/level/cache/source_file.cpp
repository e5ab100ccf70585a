#include "level/cache/source_file.hpp"

#include "core/unless_broken.hpp"

namespace urtext::level {
namespace {

Entry entry_of(const FoundFile& file) {
    return unless_broken(file.source->stat(file.member ? "" : file.name))
        .value_or(std::nullopt)
        .value_or(Entry());
}

}  // namespace

SourceFile::SourceFile(FoundFile file, const CacheOptions& cache, const ManifestEntry* known)
    : file_(std::move(file)), is_cached_(cache.enabled) {
    const Entry seen = is_cached_ ? entry_of(file_) : Entry();
    stamp_ = seen.stamp;
    is_settled_ = stamp_ && seen.age >= cache.test_hooks.settle_time;
    if (known && is_settled_ && known->stamp == stamp_) hash_ = known->hash;
}

void SourceFile::set_hash(const Hash128& hash) {
    const std::scoped_lock lock(mutex_);
    has_changed_ = has_changed_ || (hash_ && hash_ != hash);
    hash_ = hash;
}

// A settled file's hash can wait until its record is written, since its stamp shows any change until then.
void SourceFile::on_read(Bytes content) {
    if (!is_cached_ || is_settled_) return;
    if (const std::optional<Hash128> hash = file_.member ? compute_hash() : fast_hash(content))
        set_hash(*hash);
}

std::optional<Hash128> SourceFile::known_hash() const {
    const std::scoped_lock lock(mutex_);
    return has_changed_ ? std::nullopt : hash_;
}

std::optional<Hash128> SourceFile::compute_hash() const {
    if (!file_.member) {
        const std::optional<Blob> bytes = unless_broken(read_file(file_));
        return bytes ? std::optional(fast_hash(bytes->bytes())) : std::nullopt;
    }
    const Archive::Member& member = *file_.member;
    const std::optional<Blob> stored = unless_broken(file_.source->archive()->stored_bytes(member));
    if (!stored) return std::nullopt;
    // These fields also decide what reading the member gives.
    const Hash128 bytes = fast_hash(stored->bytes());
    const std::array<std::uint64_t, 6> words{bytes[0],     bytes[1],      member.size,
                                             member.crc32, member.method, member.encrypted ? 1U : 0U};
    return fast_hash(Bytes(reinterpret_cast<const std::uint8_t*>(words.data()), sizeof words));
}

std::optional<Hash128> SourceFile::rehash() {
    const std::optional<Hash128> hash = compute_hash();
    if (!hash || !has_same_stamp()) return std::nullopt;
    set_hash(*hash);
    return known_hash();
}

std::optional<Hash128> SourceFile::hash() {
    const std::optional<Hash128> known = known_hash();
    return known ? known : rehash();
}

std::optional<Hash128> SourceFile::verified_hash() {
    const std::optional<Hash128> known = known_hash();
    if (!known || !is_settled_) return rehash();
    return has_same_stamp() ? known : std::nullopt;
}

bool SourceFile::has_same_stamp() const {
    return !stamp_ || entry_of(file_).stamp == stamp_;
}

}  // namespace urtext::level
