#include "level/grant.hpp"

#include "core/unless_broken.hpp"

namespace urtext::level {
namespace {

Entry entry_of(const FoundFile& file) {
    return unless_broken(file.source->stat(file.member ? "" : file.name))
        .value_or(std::nullopt)
        .value_or(Entry());
}

}  // namespace

Grant::Grant(FoundFile file, std::optional<std::chrono::milliseconds> settle_time) : file_(std::move(file)) {
    if (!settle_time) return;
    is_cached_ = true;
    const Entry seen = entry_of(file_);
    if (!seen.stamp) return;
    stamp_ = *seen.stamp;
    is_stamped_ = true;
    is_settled_ = seen.age >= *settle_time;
}

void Grant::learn(const Hash128& content) {
    const std::scoped_lock lock(mutex_);
    has_changed_ = has_changed_ || (content_ && content_ != content);
    content_ = content;
}

void Grant::recall(const Stamp& stamp, const Hash128& content) {
    if (is_settled_ && stamp == stamp_) learn(content);
}

// A settled file's hash can wait until its record is written, since its stamp tells of any change until then.
void Grant::note(Bytes content) {
    if (!is_cached_ || is_settled_) return;
    if (const std::optional<Hash128> hash = file_.member ? hash_now() : fast_hash(content)) learn(*hash);
}

std::optional<Hash128> Grant::known_content() const {
    const std::scoped_lock lock(mutex_);
    return has_changed_ ? std::nullopt : content_;
}

std::optional<Hash128> Grant::hash_now() const {
    if (!file_.member) {
        const std::optional<Blob> bytes = unless_broken(read_file(file_));
        return bytes ? std::optional(fast_hash(bytes->bytes())) : std::nullopt;
    }
    const Archive::Member& member = *file_.member;
    const std::optional<Bytes> stored = unless_broken(file_.source->archive()->stored_bytes(member));
    if (!stored) return std::nullopt;
    // With all else that decides what reading it gives.
    const Hash128 bytes = fast_hash(*stored);
    const std::array<std::uint64_t, 6> words{bytes[0],     bytes[1],      member.size,
                                             member.crc32, member.method, member.encrypted ? 1U : 0U};
    return fast_hash(Bytes(reinterpret_cast<const std::uint8_t*>(words.data()), sizeof words));
}

std::optional<Hash128> Grant::hash_file() {
    const std::optional<Hash128> hash = is_cached_ ? hash_now() : std::nullopt;
    if (!hash || !has_same_stamp()) return std::nullopt;
    learn(*hash);
    return known_content();
}

std::optional<Hash128> Grant::content() {
    const std::optional<Hash128> known = known_content();
    return known ? known : hash_file();
}

std::optional<Hash128> Grant::confirmed_content() {
    const std::optional<Hash128> known = known_content();
    if (!known || !is_settled_) return hash_file();
    return has_same_stamp() ? known : std::nullopt;
}

bool Grant::has_same_stamp() const {
    return !is_stamped_ || entry_of(file_).stamp == stamp_;
}

}  // namespace urtext::level
