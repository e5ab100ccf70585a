#pragma once

#include <algorithm>
#include <ranges>
#include <type_traits>

#include "urtext/core/bytes.hpp"

namespace urtext {

/// The counterpart of Reader: a cursor that writes little-endian bytes to a growing buffer.
class Writer {
public:
    explicit Writer(std::size_t expected_size = 0) { bytes_.reserve(expected_size); }

    std::size_t size() const { return bytes_.size(); }
    Bytes bytes() const { return bytes_; }

    /// A number takes as many bytes as its type has. Text and arrays get neither a length nor a terminator.
    void write(const auto&... values) { (write_one(values), ...); }

    /// Moving past the end pads with zeros. After moving back, write() overwrites.
    void seek(std::size_t position) {
        position_ = position;
        if (position > size()) bytes_.resize(position);
    }

    std::vector<std::uint8_t> finish() && { return std::move(bytes_); }

private:
    template <class T>
    void write_one(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            write_one(as_bytes(value));
        } else if constexpr (std::ranges::contiguous_range<T>) {
            const Bytes all(reinterpret_cast<const std::uint8_t*>(std::data(value)),
                            std::span(value).size_bytes());
            const std::size_t overwritten = std::min(all.size(), size() - position_);
            std::copy_n(all.data(), overwritten, bytes_.data() + position_);
            bytes_.insert(bytes_.end(), all.data() + overwritten, all.data() + all.size());
            position_ += all.size();
        } else {
            static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
            write_one(std::span(&value, 1));
        }
    }

    std::vector<std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

}  // namespace urtext
