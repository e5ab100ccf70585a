#include "urtext/level/detail/record.hpp"

#include "core/sizes.hpp"

namespace urtext::level::detail {

void RecordWriter::copy(const void* bytes, std::size_t size) {
    const auto* const first = static_cast<const std::uint8_t*>(bytes);
    copied_.insert(copied_.end(), first, first + size);
    size_ += size;
}

void RecordWriter::put_items(const void* items, std::uint64_t count, std::size_t item_size,
                             std::size_t alignment) {
    constexpr std::size_t smallest_borrowed = 256;
    constexpr std::array<std::uint8_t, record_alignment> zeros{};
    put(count);
    copy(zeros.data(), -size_ % alignment);
    const Bytes bytes(static_cast<const std::uint8_t*>(items), to_size(count * item_size));
    if (bytes.size() < smallest_borrowed) return copy(bytes.data(), bytes.size());
    borrowed_.emplace_back(copied_.size(), bytes);
    size_ += bytes.size();
}

void RecordWriter::put(const Place& place) {
    put(!place.file.empty());
    put(place.offset);
    put(place.line);
}

std::vector<Bytes> RecordWriter::pieces() const {
    std::vector<Bytes> pieces;
    std::size_t done = 0;
    for (const auto& [before, bytes] : borrowed_) {
        pieces.insert(pieces.end(), {Bytes(copied_).subspan(done, before - done), bytes});
        done = before;
    }
    pieces.push_back(Bytes(copied_).subspan(done));
    return pieces;
}

Bytes RecordReader::take(std::uint64_t size) {
    failed_ = failed_ || size > owner_->size() - position_;
    if (failed_) return {};
    position_ += size;
    return owner_->bytes().subspan(to_size(position_ - size), to_size(size));
}

Bytes RecordReader::take_items(std::size_t item_size, std::size_t alignment) {
    std::uint64_t count = 0;
    get(count);
    take(-position_ % alignment);
    failed_ = failed_ || count > owner_->size() / item_size;
    return take(count * item_size);
}

void RecordReader::get(bool& value) {
    std::uint8_t byte = 0;
    get(byte);
    failed_ = failed_ || byte > 1;
    value = byte == 1;
}

void RecordReader::get(Place& place) {
    bool names_file = false;
    get(names_file);
    if (names_file) place.file = location_;
    get(place.offset);
    get(place.line);
}

}  // namespace urtext::level::detail
