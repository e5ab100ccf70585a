#include "level/grant.hpp"

#include <sys/stat.h>

namespace urtext::level {
namespace {

std::optional<Stamp> stamp_of_loose(const FoundFile& file) {
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                         time.tv_nsec);
    };
    struct stat status{};
    if (stat((file.source->path.native() + '/' + file.name).c_str(), &status) != 0) return std::nullopt;
    return Stamp{static_cast<std::uint64_t>(status.st_size), status.st_ino, nanoseconds(status.st_mtim),
                 nanoseconds(status.st_ctim)};
}

}  // namespace

Grant::Grant(FoundFile file, std::optional<std::chrono::milliseconds> settle_time) : file_(std::move(file)) {
    if (file_.member) {
        stamp_ = {file_.member->size, file_.member->crc32};
        content_ = {stamp_.size, stamp_.crc_or_inode};
        is_settled_ = is_stamped_ = true;
        return;
    }
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const std::optional<Stamp> stamp = settle_time ? stamp_of_loose(file_) : std::nullopt;
    if (!stamp) return;
    stamp_ = *stamp;
    is_stamped_ = true;
    is_settled_ = std::chrono::nanoseconds(stamp_.changed_ns) <= now - *settle_time;
}

void Grant::learn(const Hash128& content) {
    const std::scoped_lock lock(mutex_);
    has_changed_ = has_changed_ || (content_ && content_ != content);
    content_ = content;
}

void Grant::recall(const Stamp& stamp, const Hash128& content) {
    if (!file_.member && is_settled_ && stamp == stamp_) learn(content);
}

// A settled file's hash can wait until its record is written, since its stamp tells of any change until then.
void Grant::note(Bytes content) {
    if (is_stamped_ && !is_settled_) learn(fast_hash(content));
}

std::optional<Hash128> Grant::known_content() const {
    const std::scoped_lock lock(mutex_);
    return has_changed_ ? std::nullopt : content_;
}

std::optional<Hash128> Grant::hash_file() {
    const Result<Blob> bytes = is_stamped_ ? read_file(file_) : tl::unexpected(Error());
    if (!bytes) return std::nullopt;
    const Hash128 hash = fast_hash(bytes->bytes());
    if (!has_same_stamp()) return std::nullopt;
    learn(hash);
    return known_content();
}

std::optional<Hash128> Grant::content() {
    const std::optional<Hash128> known = known_content();
    return known ? known : hash_file();
}

std::optional<Hash128> Grant::confirmed_content() {
    const std::optional<Hash128> known = known_content();
    if (file_.member) return known;
    if (!known || !is_settled_) return hash_file();
    return has_same_stamp() ? known : std::nullopt;
}

bool Grant::has_same_stamp() const {
    return file_.member != nullptr || stamp_of_loose(file_) == stamp_;
}

}  // namespace urtext::level
