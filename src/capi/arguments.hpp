// Checks what a caller passes. All here throws a Failure, and `role` is for its message.
#pragma once

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <span>
#include <vector>

#include "capi/handles.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext::capi {

/// Checks that so many items, each so far from the last, could lie at `data`.
void check_extent(std::string_view role, const void* data, std::size_t count, std::size_t stride);

Bytes bytes_at(std::string_view role, const void* data, std::size_t size);
std::string_view text_at(std::string_view role, const char* data, std::size_t size);
/// It has no NUL, at which the system would cut it.
std::string name_at(std::string_view role, const char* data, std::size_t size);

inline std::string_view text_at(std::string_view role, const urtext_text& text) {
    return text_at(role, text.data, text.size);
}

inline std::string name_at(std::string_view role, const urtext_text& text) {
    return name_at(role, text.data, text.size);
}

std::filesystem::path path_at(std::string_view role, const urtext_text& text);

void check_list(std::string_view role, const void* items, std::size_t count, std::size_t item_size);

template <class T>
std::span<const T> list_at(std::string_view role, const T* items, std::size_t count) {
    check_list(role, static_cast<const void*>(items), count, sizeof(T));
    return {items, count};
}

std::vector<std::string> names_at(std::string_view role, const urtext_text* texts, std::size_t count);
std::vector<std::pair<std::string, std::string>> pairs_at(std::string_view role, const urtext_pair* pairs,
                                                          std::size_t count);

template <class T>
const T& required(std::string_view role, const T* pointer) {
    if (pointer == nullptr) fail(ErrorCode::invalid_argument, {}, "{}: found null", role);
    return *pointer;
}

/// A longer struct is from a later header, and is taken if all its further members are zero. A new member
/// must never go into the padding at a struct's end, which older programs need not clear.
void check_struct(std::string_view role, const void* start, std::size_t given_size, std::size_t known_size,
                  std::size_t first_size);

/// All zeros for null. `first_size` is where the first member that was added later starts.
template <class Options>
Options options_at(std::string_view role, const Options* given, std::size_t first_size = sizeof(Options)) {
    Options options{};
    if (given == nullptr) return options;
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    check_struct(role, given, size, sizeof options, first_size);
    std::memcpy(&options, given, size < sizeof options ? first_size : sizeof options);
    return options;
}

/// For one of the header's enums, whose values count from 0.
template <class T, std::size_t Count>
T chosen(std::string_view role, std::int32_t index, const std::array<T, Count>& meanings) {
    if (static_cast<std::uint32_t>(index) >= Count)
        fail(ErrorCode::invalid_argument, {}, "{}: found {}, expected 0 to {}", role, index, Count - 1);
    return meanings[index];
}

inline unsigned bounded_jobs(std::uint32_t jobs) {
    constexpr std::uint32_t most = 256;
    return std::min(jobs, most);
}

/// Gives the stride that is meant.
std::size_t checked_stride(std::string_view role, const void* data, std::size_t count, std::size_t stride,
                           std::size_t item_size);

/// The values of a urtext_input, for a batch of `count`.
template <class T>
class Values {
public:
    /// Without `otherwise`, which must outlive this, they may not be absent.
    Values(std::string_view role, const urtext_input& input, std::size_t count, const T* otherwise = nullptr)
        : first_(reinterpret_cast<const std::uint8_t*>(otherwise)) {
        if (input.count == 0 && (otherwise != nullptr || count == 0)) return;
        if (input.count != 1 && input.count != count)
            fail(ErrorCode::invalid_argument, {}, "{}: found {} values, expected 1 or {}", role, input.count,
                 count);
        const std::size_t stride = checked_stride(role, input.data, input.count, input.stride, sizeof(T));
        first_ = static_cast<const std::uint8_t*>(input.data);
        stride_ = input.count == 1 ? 0 : stride;
    }

    T operator[](std::size_t index) const {
        T value;
        std::memcpy(&value, first_ + index * stride_, sizeof value);
        return value;
    }

private:
    const std::uint8_t* first_;
    std::size_t stride_ = 0;
};

/// The room of a urtext_output, for a batch of `count`.
template <class T>
class Room {
public:
    Room(std::string_view role, const urtext_output& output, std::size_t count) {
        if (output.count == 0) return;
        if (output.count < count)
            fail(ErrorCode::invalid_argument, {}, "{}: found room for {}, expected {}", role, output.count,
                 count);
        stride_ = checked_stride(role, output.data, output.count, output.stride, sizeof(T));
        first_ = static_cast<std::uint8_t*>(output.data);
    }

    void put(std::size_t index, const T& value) const {
        if (first_ != nullptr) std::memcpy(first_ + index * stride_, &value, sizeof value);
    }

private:
    std::uint8_t* first_ = nullptr;
    std::size_t stride_ = 0;
};

}  // namespace urtext::capi
