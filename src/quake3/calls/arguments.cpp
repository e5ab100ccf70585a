#include "quake3/calls/arguments.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace urtext::quake3 {

std::string_view ModuleMemory::string(Word address) const {
    const std::span<const std::uint8_t> all = rest(address);
    const auto* start = reinterpret_cast<const char*>(all.data());
    const std::size_t reach = std::min<std::size_t>(all.size(), limits::module_string);
    const std::size_t length = strnlen(start, reach);
    if (length == reach) {
        fail(ErrorCode::fault, {}, "the string at address {} does not end {}", address,
             reach == all.size() ? "inside memory" : fmt::format("within {} bytes", reach));
    }
    charge(static_cast<std::int64_t>(length));
    return {start, length};
}

void Arguments::write_text(std::size_t i, std::string_view text) const {
    if (integer(i + 1) < 1)
        fail(ErrorCode::fault, {}, "a buffer's size is {}, expected at least 1", integer(i + 1));
    const std::span<std::uint8_t> target = buffer(i, integer(i + 1));
    const Bytes kept = as_bytes(text.substr(0, target.size() - 1));
    const auto end = std::ranges::copy(kept, target.begin()).out;
    std::fill(end, pads_text ? target.end() : end + 1, 0);
}

}  // namespace urtext::quake3
