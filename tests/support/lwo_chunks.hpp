// The pieces of an LWO file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "support/binary.hpp"

namespace urtext::testing::samples {

template <class T>
std::string big_endian(std::initializer_list<T> values) {
    std::string bytes;
    for (const T value : values) {
        append(bytes, value);
        std::reverse(bytes.end() - sizeof value, bytes.end());
    }
    return bytes;
}

template <class Size = std::uint32_t>
std::string chunk(const std::string& id, const std::string& content) {
    return id + big_endian({static_cast<Size>(content.size())}) + content +
           std::string(content.size() % 2, '\0');
}

}  // namespace urtext::testing::samples
