#include "core/reader.hpp"

#include "core/failure.hpp"

namespace urtext {

Reader Reader::from(std::uint64_t position, std::string_view field) const {
    if (position > bytes_.size()) {
        malformed(at_byte(file_offset_ + bytes_.size()), "the data ends here, but {} should start at byte {}",
                  field, file_offset_ + position);
    }
    return Reader(bytes_.subspan(position), file_offset_ + position);
}

void Reader::overrun(std::uint64_t count, std::size_t item_size, std::string_view field) const {
    const std::string needed = item_size == 1 ? fmt::format("{} bytes", count)
                                              : fmt::format("{} items of {} bytes", count, item_size);
    malformed(at_byte(offset()), "{}: expected {}, found only {} bytes", field, needed, remaining());
}

}  // namespace urtext
