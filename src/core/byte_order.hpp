#pragma once

#include <algorithm>
#include <span>

#include "urtext/core/bytes.hpp"

namespace urtext {

/// Reverses the bytes of each whole word.
inline void reverse_words(std::span<std::uint8_t> bytes, std::size_t word_bytes) {
    for (; word_bytes > 1 && bytes.size() >= word_bytes; bytes = bytes.subspan(word_bytes))
        std::ranges::reverse(bytes.first(word_bytes));
}

inline Blob with_words_reversed(Bytes bytes, std::size_t word_bytes) {
    std::vector<std::uint8_t> copy(bytes.begin(), bytes.end());
    reverse_words(copy, word_bytes);
    return Blob(std::move(copy));
}

}  // namespace urtext
