// Writing and damaging little-endian files, held in strings.
#pragma once

#include <cstring>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "urtext/core/bytes.hpp"

namespace urtext::testing {

template <class... Values>
void append(std::string& file, const Values&... values) {
    (file.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

template <class T>
std::string with_value_at(std::string file, std::size_t offset, T value) {
    return file.replace(offset, sizeof value, reinterpret_cast<const char*>(&value), sizeof value);
}

/// With the first `part`, which must be there, replaced.
inline std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    const std::size_t start = text.find(part);
    if (start == std::string::npos) throw std::runtime_error(std::string("the text has no ").append(part));
    return text.replace(start, part.size(), replacement);
}

/// In a buffer of just that size, so that AddressSanitizer sees a read past its end.
inline Blob exact_copy(std::string_view file) {
    return Blob(std::vector<std::uint8_t>(file.begin(), file.end()));
}

/// Changes a byte, or sets a word to a value that tends to break counts, indices or floats.
inline void damage(std::span<char> bytes, std::mt19937& random) {
    static const std::vector<std::uint32_t> awkward{0,          1,          2,          0x7fffffff,
                                                    0x80000000, 0xffffffff, 0xfffffffe, 0x7fc00000,
                                                    0x7f800000, 0x7f7fffff, 0x3f800000, 0x10000};
    if (bytes.size() >= 4 && random() % 2 == 0) {
        const std::size_t word = random() % (bytes.size() / 4);
        std::memcpy(&bytes[4 * word], &awkward[random() % awkward.size()], 4);
    } else if (!bytes.empty()) {
        const std::size_t position = random() % bytes.size();
        bytes[position] = static_cast<char>(random());
    }
}

}  // namespace urtext::testing
