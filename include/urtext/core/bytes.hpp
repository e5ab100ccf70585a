// Bytes are borrowed, and a Blob is shared. A function that takes Bytes keeps no pointer into them; one that
// takes a Blob may keep it alive.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace urtext {

/// Borrowed bytes: what every parser takes.
using Bytes = std::span<const std::uint8_t>;

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Constant bytes together with whatever keeps them alive: a buffer or a mapped file.
/// Copies share the bytes, and may be used and destroyed on any thread.
class Blob {
public:
    Blob() = default;
    Blob(Bytes bytes, std::shared_ptr<const void> owner) : bytes_(bytes), owner_(std::move(owner)) {}
    explicit Blob(std::vector<std::uint8_t> buffer) {
        auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(buffer));
        bytes_ = *owner;
        owner_ = std::move(owner);
    }

    Bytes bytes() const { return bytes_; }
    std::string_view text() const { return as_text(bytes_); }
    std::size_t size() const { return bytes_.size(); }

    const std::shared_ptr<const void>& owner() const { return owner_; }

    /// A part of these bytes, which it keeps alive. `part` must lie within bytes().
    Blob share(Bytes part) const { return {part, owner_}; }

private:
    Bytes bytes_;
    std::shared_ptr<const void> owner_;
};

}  // namespace urtext
