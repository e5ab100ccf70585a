// Not part of the API. How an asset is stored in the cache: owner.hpp says what one may be made of.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/level/detail/fields.hpp"

namespace urtext::level::detail {

/// No item of an Array may ask for more.
constexpr std::size_t record_alignment = 64;

/// Gathers without copying large arrays, which must outlive it.
class RecordWriter {
public:
    template <class T>
    void put(const T& value) {
        if constexpr (Plain<T>) {
            copy(&value, sizeof value);
        } else if constexpr (is_std_array<T>) {
            for (const auto& item : value) put(item);
        } else {
            std::apply([&](const auto&... fields) { (put(fields), ...); }, fields_of(value));
        }
    }

    template <Plain T>
    void put(const Array<T>& items) {
        static_assert(alignof(T) <= record_alignment);
        put_items(items.data(), items.size(), sizeof(T), alignof(T));
    }

    template <class T>
    void put(const std::vector<T>& items) {
        put(std::uint64_t{items.size()});
        for (const T& item : items) put(item);
    }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    void put(bool value) { put(static_cast<std::uint8_t>(value)); }
    void put(const std::string& text) { put_items(text.data(), text.size(), 1, 1); }
    void put(const Blob& blob) { put_items(blob.bytes().data(), blob.size(), 1, 4); }
    void put(const Place& place);

    std::uint64_t size() const { return size_; }
    /// All bytes in order, until the next put().
    std::vector<Bytes> pieces() const;

private:
    void copy(const void* bytes, std::size_t size);
    void put_items(const void* items, std::uint64_t count, std::size_t item_size, std::size_t alignment);

    std::vector<std::uint8_t> copied_;
    /// Each with the number of copied bytes that come before it.
    std::vector<std::pair<std::size_t, Bytes>> borrowed_;
    std::uint64_t size_ = 0;
};

/// Any bytes are safe to read. Once they run out or make no sense, is_whole() stays false.
class RecordReader {
public:
    /// `bytes` must start at a multiple of record_alignment.
    explicit RecordReader(Blob bytes, std::string source_location = {})
        : owner_(std::make_shared<const Blob>(std::move(bytes))), location_(std::move(source_location)) {}

    template <class T>
    void get(T& value) {
        if constexpr (Plain<T>) {
            if (const Bytes bytes = take(sizeof value); !bytes.empty())
                std::memcpy(&value, bytes.data(), sizeof value);
        } else if constexpr (is_std_array<T>) {
            for (auto& item : value) get(item);
        } else {
            std::apply([&](auto&... fields) { (get(fields), ...); }, fields_of(value));
        }
    }

    template <Plain T>
    void get(Array<T>& items) {
        const Bytes bytes = take_items(sizeof(T), alignof(T));
        items = {{reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)}, owner_};
    }

    template <class T>
    void get(std::vector<T>& items) {
        std::uint64_t count = 0;
        get(count);
        items.clear();
        items.reserve(
            static_cast<std::size_t>(std::min<std::uint64_t>(count, 4096)));  // A count may be forged.
        for (; count > 0 && !failed_; --count) get(items.emplace_back());
    }

    template <class T>
    void get(std::optional<T>& value) {
        bool has_value = false;
        get(has_value);
        value.reset();
        if (has_value) get(value.emplace());
    }

    void get(bool& value);
    void get(std::string& text) { text = as_text(take_items(1, 1)); }
    void get(Blob& blob) { blob = owner_->share(take_items(1, 4)); }
    void get(Place& place);

    /// Whether all has been read, and nothing is left over.
    bool is_whole() const { return !failed_ && position_ == owner_->size(); }

private:
    Bytes take(std::uint64_t size);
    Bytes take_items(std::size_t item_size, std::size_t alignment);

    std::shared_ptr<const Blob> owner_;
    std::string location_;
    std::size_t position_ = 0;
    bool failed_ = false;
};

}  // namespace urtext::level::detail
