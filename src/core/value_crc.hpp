#pragma once

#include <functional>
#include <string>

#include <fmt/format.h>

#include "core/hash.hpp"

namespace urtext {

/// A CRC-32 of values as they lie in memory, by which a port can check its own.
class ValueCrc {
public:
    template <class... Values>
    void add(const Values&... values) {
        (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    }

    /// `part` gives the values of an item.
    static std::string of(const auto& items, const auto& part) {
        ValueCrc crc;
        for (const auto& item : items) crc.add(std::invoke(part, item));
        return crc.text();
    }

    std::string text() const { return fmt::format("{:08x}", crc32(as_bytes(bytes_))); }

private:
    std::string bytes_;
};

}  // namespace urtext
