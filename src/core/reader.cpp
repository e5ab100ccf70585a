#include "core/reader.hpp"

#include "core/failure.hpp"

namespace urtext {

void refuse_start(std::uint64_t end, std::uint64_t start, std::string_view field) {
    malformed(at_byte(end), "the data ends here, but {} should start at byte {}", field, start);
}

void refuse_overrun(std::uint64_t offset, std::uint64_t count, std::size_t item_size, std::uint64_t left,
                    std::string_view field) {
    const std::string needed = item_size == 1 ? fmt::format("{} bytes", count)
                                              : fmt::format("{} items of {} bytes", count, item_size);
    malformed(at_byte(offset), "{}: expected {}, found only {} bytes", field, needed, left);
}

Reader Reader::from(std::uint64_t position, std::string_view field) const {
    if (position > bytes_.size()) refuse_start(file_offset_ + bytes_.size(), file_offset_ + position, field);
    return Reader(bytes_.subspan(to_size(position)), file_offset_ + position);
}

void Reader::overrun(std::uint64_t count, std::size_t item_size, std::string_view field) const {
    refuse_overrun(offset(), count, item_size, remaining(), field);
}

}  // namespace urtext
