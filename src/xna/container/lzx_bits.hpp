// LZX's bits and Huffman codes.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <utility>

#include "core/reader.hpp"

namespace urtext::xna {

/// Takes bits from the top of 16-bit little-endian words. It is unchecked: the input must be followed by
/// padding, and the user must ask is_past() in time.
class LzxBits {
public:
    explicit LzxBits(const std::uint8_t* input = nullptr) : next_(input) {}

    /// At least 48 bits may then be taken.
    [[gnu::always_inline]] void refill() {
        const std::uint64_t pairs = std::rotl(load_unaligned<std::uint64_t>(next_), 32);
        constexpr std::uint64_t low_words = 0x0000ffff0000ffff;
        bits_ |= ((pairs & low_words) << 16 | (pairs >> 16 & low_words)) >> count_;
        next_ += (63 - count_) / 16 * 2;
        count_ |= 48;
    }

    std::uint64_t top() const { return bits_; }

    [[gnu::always_inline]] void drop(unsigned count) {
        bits_ <<= count & 63;
        count_ -= count;
    }

    /// From 0 to 32.
    [[gnu::always_inline]] std::uint32_t take(unsigned count) {
        const auto value = static_cast<std::uint32_t>(bits_ >> 1 >> (63 - count));
        drop(count);
        return value;
    }

    std::uint32_t read(unsigned count) {
        refill();
        return take(count);
    }

    /// The first word of which no bit has been taken.
    const std::uint8_t* position() const { return next_ - std::size_t{count_} / 16 * 2; }
    bool is_at_word_start() const { return count_ % 16 == 0; }
    /// Cheaper than position(), and ahead of it by up to 6 bytes.
    bool is_past(const std::uint8_t* limit) const { return next_ > limit; }

private:
    const std::uint8_t* next_;
    std::uint64_t bits_ = 0;
    unsigned count_ = 0;
};

/// A canonical code of up to 16 bits. Those of up to `DirectBits` are found with one look-up.
template <std::size_t Symbols, unsigned DirectBits>
class LzxCode {
public:
    /// What an empty code gives.
    static constexpr unsigned no_symbol = Symbols;

    /// False unless the lengths are all 0, or leave no bit pattern unused or used twice.
    bool assign(std::span<const std::uint8_t, Symbols> lengths) {
        std::array<std::uint32_t, 17> next_place{};
        for (const std::uint8_t length : lengths) ++next_place[length];
        std::uint32_t patterns = 0;
        std::uint32_t placed = 0;
        for (unsigned length = 1; length <= 16; ++length) {
            const std::uint32_t count = std::exchange(next_place[length], placed);
            place_less_code_[length] = placed - (patterns >> (16 - length));
            pattern_end_[length] = patterns += count << (16 - length);
            placed += count;
        }
        if (patterns != 0 && patterns != 1U << 16) return false;
        next_place[0] = placed;
        for (std::size_t symbol = 0; symbol < Symbols; ++symbol)
            sorted_[next_place[lengths[symbol]]++] = static_cast<std::uint16_t>(symbol);

        auto entry = direct_.begin();
        for (const std::uint16_t symbol : std::span(sorted_).first(placed)) {
            const unsigned length = lengths[symbol];
            if (length > DirectBits) break;
            entry = std::fill_n(entry, 1U << (DirectBits - length),
                                static_cast<std::uint16_t>(symbol << 6 | length));
        }
        std::fill(entry, direct_.end(), longer);
        return true;
    }

    /// Needs 16 bits.
    [[gnu::always_inline]] unsigned decode(LzxBits& bits) const {
        unsigned entry = direct_[bits.top() >> (64 - DirectBits)];
        if (entry == longer) [[unlikely]]
            entry = search(static_cast<std::uint32_t>(bits.top() >> 48));
        bits.drop(entry & 63);
        return entry >> 6;
    }

private:
    static constexpr std::uint16_t longer = 0xffff;

    unsigned search(std::uint32_t pattern) const {
        if (pattern_end_[16] == 0) return no_symbol << 6;
        unsigned length = DirectBits + 1;
        for (unsigned shorter = length; shorter < 16; ++shorter)
            length += pattern >= pattern_end_[shorter] ? 1 : 0;
        return unsigned{sorted_[place_less_code_[length] + (pattern >> (16 - length))]} << 6 | length;
    }

    std::array<std::uint16_t, std::size_t{1} << DirectBits>
        direct_{};  // The symbol, and the length in 6 bits.
    std::array<std::uint16_t, Symbols> sorted_{};
    std::array<std::uint32_t, 17> pattern_end_{};
    std::array<std::uint32_t, 17> place_less_code_{};
};

}  // namespace urtext::xna
