#include <algorithm>
#include <functional>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "quake3/info_string.hpp"
#include "urtext/quake3/urt/text.hpp"

namespace urtext::quake3::urt {

Result<InfoLookup::Found> InfoLookup::find(const char* info, const char* key) {
    return guarded({}, [&]() -> Found {
        if (!info || !key) return {};
        const void* const buffers_start = &buffers;
        const void* const buffers_end = &buffers + 1;
        for (const void* argument : {info, key}) {
            if (!std::less()(argument, buffers_start) && std::less()(argument, buffers_end)) {
                fail(ErrorCode::unsupported, {},
                     "unsupported: an argument points into a result buffer; copy it first");
            }
        }
        if (const std::size_t length = std::string_view(info).size(); length >= buffer_size) {
            fail(ErrorCode::unsupported, {},
                 "unsupported: the info string has {} bytes, and what happens from {} up is not known",
                 length, buffer_size);
        }
        selector = !selector;
        std::array<char, buffer_size>& buffer = buffers[selector ? 1 : 0];
        for (InfoPairs pairs(info); pairs.next();) {
            // The module copies each value before it compares the key.
            *std::ranges::copy(pairs.value, buffer.begin()).out = '\0';
            if (equal_without_case(pairs.key, key)) return {buffer.data(), true};
        }
        return {};
    });
}

}  // namespace urtext::quake3::urt
