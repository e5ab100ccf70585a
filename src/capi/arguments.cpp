#include "capi/arguments.hpp"

#include "core/limits.hpp"
#include "platform/platform.hpp"

namespace urtext::capi {

void check_extent(std::string_view role, const void* data, std::size_t count, std::size_t stride) {
    if (count == 0) return;
    if (data == nullptr)
        fail(ErrorCode::invalid_argument, {}, "{}: found null, with a size of {}", role, count);
    const std::size_t room =
        std::min<std::uintptr_t>(PTRDIFF_MAX, UINTPTR_MAX - reinterpret_cast<std::uintptr_t>(data));
    if (count > room / stride)
        fail(ErrorCode::invalid_argument, {}, "{}: {} items of {} bytes cannot lie in memory", role, count,
             stride);
}

Bytes bytes_at(std::string_view role, const void* data, std::size_t size) {
    check_extent(role, data, size, 1);
    return {static_cast<const std::uint8_t*>(data), size};
}

std::string_view text_at(std::string_view role, const char* data, std::size_t size) {
    if (size == URTEXT_TO_NUL) size = std::strlen(&required(role, data));
    if (size > limits::buffered_bytes)
        fail(ErrorCode::limit, {}, "{}: found {} bytes, the limit is {}", role, size, limits::buffered_bytes);
    return size == 0 ? "" : as_text(bytes_at(role, data, size));
}

std::string name_at(std::string_view role, const char* data, std::size_t size) {
    const std::string_view name = text_at(role, data, size);
    if (name.find('\0') != std::string_view::npos)
        fail(ErrorCode::invalid_argument, {}, "{}: found a NUL in it", role);
    return std::string(name);
}

std::filesystem::path path_at(std::string_view role, const urtext_text& text) {
    return platform::to_path(name_at(role, text));
}

void check_list(std::string_view role, const void* items, std::size_t count, std::size_t item_size) {
    constexpr std::size_t most = std::size_t{1} << 24;
    if (count > most) fail(ErrorCode::limit, {}, "{}: found {} items, the limit is {}", role, count, most);
    check_extent(role, items, count, item_size);
}

std::vector<std::string> names_at(std::string_view role, const urtext_text* texts, std::size_t count) {
    std::vector<std::string> names;
    for (const urtext_text& text : list_at(role, texts, count)) names.push_back(name_at(role, text));
    return names;
}

std::vector<std::pair<std::string, std::string>> pairs_at(std::string_view role, const urtext_pair* pairs,
                                                          std::size_t count) {
    std::vector<std::pair<std::string, std::string>> copies;
    for (const urtext_pair& pair : list_at(role, pairs, count))
        copies.emplace_back(name_at(role, pair.key), name_at(role, pair.value));
    return copies;
}

void check_struct(std::string_view role, const void* start, std::size_t given_size, std::size_t known_size,
                  std::size_t first_size) {
    if (given_size == first_size) return;
    constexpr std::size_t largest = 4096;
    if (given_size < known_size || given_size > largest)
        fail(ErrorCode::invalid_argument, {}, "{}: found a size of {}, expected {}", role, given_size,
             known_size);
    const Bytes further = Bytes(static_cast<const std::uint8_t*>(start), given_size).subspan(known_size);
    if (std::ranges::any_of(further, [](std::uint8_t byte) { return byte != 0; }))
        fail(ErrorCode::unsupported, {}, "{}: a member is set that needs a later release of the library",
             role);
}

std::size_t checked_stride(std::string_view role, const void* data, std::size_t count, std::size_t stride,
                           std::size_t item_size) {
    if (stride == 0) stride = item_size;
    if (stride < item_size)
        fail(ErrorCode::invalid_argument, {}, "{}: found a stride of {}, expected 0 or at least {}", role,
             stride, item_size);
    check_extent(role, data, count, stride);
    return stride;
}

}  // namespace urtext::capi
