#pragma once

#include <chrono>
#include <mutex>
#include <optional>

#include "core/fast_hash.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::level {

/// The search path's answer to one request, and what is known of that file's content. An archive's member
/// has the stamp of its archive, and its stored bytes stand for its content. For any thread.
class Grant {
public:
    /// Without a `settle_time` nothing is asked of the disk, and nothing is known.
    Grant(FoundFile file, std::optional<std::chrono::milliseconds> settle_time);

    const FoundFile& file() const { return file_; }
    const Stamp& stamp() const { return stamp_; }
    /// Whether any later change will show in the stamp.
    bool is_settled() const { return is_settled_; }

    /// Takes the word of an earlier load, which saw that content under that stamp.
    void recall(const Stamp& stamp, const Hash128& content);
    /// Is told of all bytes that are read, before they are used.
    void note(Bytes content);

    std::optional<Hash128> known_content() const;
    /// Reads and hashes the file if need be.
    std::optional<Hash128> content();
    /// The same, but empty if the file has changed since it was granted: what was made of it is then of no
    /// known content.
    std::optional<Hash128> confirmed_content();
    bool has_same_stamp() const;

private:
    std::optional<Hash128> hash_now() const;
    std::optional<Hash128> hash_file();
    void learn(const Hash128& content);

    FoundFile file_;
    Stamp stamp_;
    bool is_cached_ = false;
    bool is_settled_ = false;
    bool is_stamped_ = false;
    mutable std::mutex mutex_;
    std::optional<Hash128> content_;
    bool has_changed_ = false;
};

}  // namespace urtext::level
