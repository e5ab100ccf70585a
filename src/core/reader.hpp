#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/sizes.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext {

static_assert(std::endian::native == std::endian::little, "records are copied from files as they lie");

/// The value at `address`, which need not be aligned. Unchecked.
template <class T>
T load_unaligned(const void* address) {
    static_assert(std::is_trivially_copyable_v<T>);
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <class T>
void store_unaligned(void* address, const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(address, &value, sizeof value);
}

/// A Reader's two errors, for what reads a file in parts.
[[noreturn]] void refuse_start(std::uint64_t end, std::uint64_t start, std::string_view field);
[[noreturn]] void refuse_overrun(std::uint64_t offset, std::uint64_t count, std::size_t item_size,
                                 std::uint64_t left, std::string_view field);

/// A cursor over little-endian bytes: the one place where a parser's bounds are checked.
/// Reading past the end throws a Failure that names `field` and its offset in the whole file.
class Reader {
public:
    explicit Reader(Bytes bytes, std::uint64_t file_offset = 0) : bytes_(bytes), file_offset_(file_offset) {}

    std::uint64_t offset() const { return file_offset_ + position_; }
    std::size_t remaining() const { return bytes_.size() - position_; }
    Bytes rest() const { return bytes_.subspan(position_); }

    Bytes take(std::uint64_t count, std::string_view field) {
        if (count > remaining()) overrun(count, 1, field);
        const Bytes taken = bytes_.subspan(position_, to_size(count));
        position_ += taken.size();
        return taken;
    }

    template <class T>
    T read(std::string_view field) {
        return load_unaligned<T>(take(sizeof(T), field).data());
    }

    /// For a single number.
    template <class T>
    T read(std::string_view field, std::endian order) {
        auto bytes = read<std::array<std::uint8_t, sizeof(T)>>(field);
        if (order == std::endian::big) std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }

    template <class T>
    T read_big_endian(std::string_view field) {
        return read<T>(field, std::endian::big);
    }

    /// Compares `count` with the bytes left before reserving anything.
    template <class T>
    std::vector<T> read_array(std::uint64_t count, std::string_view field) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count > remaining() / sizeof(T)) overrun(count, sizeof(T), field);
        std::vector<T> items(to_size(count));
        if (count > 0)
            std::memcpy(items.data(), take(count * sizeof(T), field).data(), to_size(count) * sizeof(T));
        return items;
    }

    /// A reader of the next `count` bytes, which this one then skips.
    Reader section(std::uint64_t count, std::string_view field) {
        const std::uint64_t start = offset();
        return Reader(take(count, field), start);
    }

    /// A reader of all that follows `position`, counted from this reader's first byte.
    Reader from(std::uint64_t position, std::string_view field) const;

private:
    [[noreturn]] void overrun(std::uint64_t count, std::size_t item_size, std::string_view field) const;

    Bytes bytes_;
    std::uint64_t file_offset_;
    std::size_t position_ = 0;
};

}  // namespace urtext
