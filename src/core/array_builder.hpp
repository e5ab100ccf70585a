#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <string>
#include <type_traits>
#include <unordered_map>

#include "core/failure.hpp"
#include "core/prefault.hpp"
#include "core/sizes.hpp"
#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext {

/// Fills an Array. Unlike a vector it neither clears new items nor copies a large block to grow it, which
/// together would cost a text parser a third of its time.
template <class T>
class ArrayBuilder {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    std::int32_t size() const { return static_cast<std::int32_t>(size_); }
    std::span<T> items() { return {block_.get(), size_}; }
    std::span<const T> items() const { return {block_.get(), size_}; }
    T& operator[](std::size_t index) { return items()[index]; }
    const T& operator[](std::size_t index) const { return items()[index]; }

    /// Adds `count` items, all of which the caller must then set. They stay in place until the next addition.
    std::span<T> extend(std::size_t count) {
        reserve(count);
        if (count >= smallest_prefaulted / sizeof(T)) prefault(block_.get() + size_, count * sizeof(T));
        size_ += count;
        return items().last(count);
    }

    /// Makes room for that many more.
    void reserve(std::size_t count) {
        if (count > capacity_ - size_) grow(count);
    }

    void push_back(T item) { extend(1)[0] = item; }

    Range append(std::span<const T> more) {
        const std::int32_t first = size();
        std::ranges::copy(more, extend(more.size()).begin());
        return since(first);
    }

    /// All that was added since size() was `first`.
    Range since(std::int32_t first) const { return {first, size() - first}; }

    Array<T> finish() {
        if (size_ == 0) return {};
        reallocate(size_);
        const std::span<const T> all = items();
        size_ = capacity_ = 0;
        return {all, std::shared_ptr<const void>(std::move(block_))};
    }

private:
    struct Free {
        void operator()(T* block) const { std::free(block); }
    };

    [[gnu::noinline]] void grow(std::size_t count) {
        if (count > INT32_MAX - size_)
            fail(ErrorCode::limit, {}, "more than {} items of one kind", INT32_MAX);
        reallocate(
            std::min<std::size_t>(std::max({size_ + count, 2 * capacity_, std::size_t{16}}), INT32_MAX));
    }

    void reallocate(std::size_t capacity) {
        const std::size_t bytes = to_size(std::uint64_t{capacity} * sizeof(T));
        T* const old = block_.release();
        void* const moved = std::realloc(old, bytes);
        block_.reset(moved ? static_cast<T*>(moved) : old);
        if (!moved) throw std::bad_alloc();
        capacity_ = capacity;
    }

    std::unique_ptr<T, Free> block_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// A Blob, and its bytes for the caller to fill. `slack` more may be written past their end.
inline std::pair<Blob, std::span<std::uint8_t>> uninitialised_blob(std::size_t size, std::size_t slack = 0) {
    const std::shared_ptr<void> block(::operator new(to_size(std::uint64_t{size} + slack)),
                                      [](void* memory) { ::operator delete(memory); });
    const std::span bytes(static_cast<std::uint8_t*>(block.get()), size);
    return {Blob(bytes, block), bytes};
}

inline Blob blob_of(std::string text) {
    const auto owner = std::make_shared<const std::string>(std::move(text));
    return {as_bytes(*owner), owner};
}

/// Lets a table of strings be searched with a view.
struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

template <class Value>
using TextMap = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

class NamesBuilder {
public:
    std::int32_t size() const { return spans_.size(); }
    std::string_view operator[](std::size_t index) const {
        const auto name = spans_[index].of(text_.items());
        return {name.data(), name.size()};
    }

    /// The number of the new entry.
    std::int32_t add(std::string_view name) {
        spans_.push_back(text_.append(name));
        return size() - 1;
    }

    /// The same, but a name that this function has added before keeps its number.
    std::int32_t intern(std::string_view name) {
        if (latest_ < 0 || (*this)[latest_] != name) {
            const auto known = numbers_.find(name);
            latest_ =
                known != numbers_.end() ? known->second : numbers_.emplace(name, add(name)).first->second;
        }
        return latest_;
    }

    Names finish() { return {text_.finish(), spans_.finish()}; }

private:
    ArrayBuilder<char> text_;
    ArrayBuilder<Range> spans_;
    TextMap<std::int32_t> numbers_;
    std::int32_t latest_ = -1;
};

}  // namespace urtext
