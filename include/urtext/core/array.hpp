// Loaded content lies in flat arrays that refer to each other by index, so that it can be used where it lies:
// in the memory that a parser filled, or in a mapped cache file. As with a std::span, an index or a Range is
// not checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace urtext {

/// Consecutive items of another array.
struct Range {
    std::int32_t first = 0;
    std::int32_t count = 0;

    template <class Items>
    auto of(Items&& items) const {
        return std::span(std::data(items) + first, static_cast<std::size_t>(count));
    }

    friend bool operator==(const Range&, const Range&) = default;
};

/// Constant items together with whatever keeps them alive.
/// Copies share the items, and may be used and destroyed on any thread.
template <class T>
class Array {
public:
    using value_type = T;
    using const_iterator = const T*;

    Array() = default;
    Array(std::span<const T> items, std::shared_ptr<const void> owner)
        : items_(items), owner_(std::move(owner)) {}
    Array(std::vector<T> items) {
        auto owner = std::make_shared<const std::vector<T>>(std::move(items));
        items_ = *owner;
        owner_ = std::move(owner);
    }

    const T* data() const { return items_.data(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return items_[index]; }

private:
    std::span<const T> items_;
    std::shared_ptr<const void> owner_;
};

/// A numbered list of names, in no known encoding.
struct Names {
    Array<char> text;
    Array<Range> spans;

    std::size_t size() const { return spans.size(); }
    std::string_view operator[](std::size_t index) const {
        const auto name = spans[index].of(text);
        return {name.data(), name.size()};
    }
};

}  // namespace urtext
