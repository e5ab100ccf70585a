#pragma once

#include <functional>
#include <string>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "formats/format.hpp"
#include "urtext/idtech4/geometry.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::formats {

inline idtech4::TextOptions text_options(const Target& target) {
    return {idtech4::is_compiled_name(file_name(target))};
}

/// Whether `word` is the first of a text.
bool starts_with_word(std::string_view content, std::string_view word);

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

/// The three lowest and the three highest coordinates, or an empty list.
List bounds_list(const std::optional<Bounds>& bounds);

}  // namespace urtext::formats
