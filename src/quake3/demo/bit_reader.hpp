#pragma once

#include "core/failure.hpp"
#include "quake3/demo/huffman.hpp"
#include "quake3/demo/protocol.hpp"

namespace urtext::quake3::demo {

/// Reads a message's numbers without checking each. The caller runs check() after every state, and `slack`
/// bytes after the message must be readable.
///
/// Each code word must wait for the length of the one before it, so the next bits are held in a register, and
/// not loaded from a position that depends on that length. Every call but flag() leaves 12 or more there.
template <bool HasCode>
class BitReader {
public:
    /// More than the longest player state can take.
    static constexpr std::size_t slack = 2048;

    explicit BitReader(Bytes message) : unread_(message.data()), end_(message.data() + message.size()) {}

    /// At most 12 in a row.
    [[gnu::always_inline]] bool flag() { return plain(1) != 0; }

    /// Of up to 32 bits.
    [[gnu::always_inline]] std::uint32_t number(unsigned bits) {
        refill();
        return held_number(bits);
    }

    [[gnu::always_inline]] std::uint32_t signed_number(unsigned bits) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(number(bits) << (32 - bits)) >>
                                          (32 - bits));
    }

    /// A field's bits as they lie in its state.
    [[gnu::always_inline]] std::uint32_t value(const NetField& field) {
        if (field.bits != 0) return field.is_signed ? signed_number(field.bits) : number(field.bits);
        return flag() ? number(32) : whole_float(number(short_float_bits));
    }

    /// Each field has a flag that it has changed. An entity's, which are never signed, then have one that
    /// they are not 0.
    template <bool HasZeroFlags>
    [[gnu::always_inline]] void read_changed(std::span<const NetField> fields, void* state) {
        // So many flags and a number of one code word fit in one refill.
        constexpr unsigned window = 24;
        const NetField* const end = fields.data() + fields.size();
        for (const NetField* field = fields.data(); field != end;) {
            refill();
            const auto unchanged = static_cast<unsigned>(std::countr_zero(held_ | 1U << window));
            if (unchanged == window || static_cast<int>(unchanged) >= end - field) [[unlikely]] {
                const auto passed = static_cast<unsigned>(std::min<std::ptrdiff_t>(end - field, window));
                skip(passed);
                field += passed;
                continue;
            }
            field += unchanged;
            skip(unchanged);
            // Nine in ten of an entity's fields are whole floats or small integers, with one code word.
            if (HasZeroFlags && field->bits == 0 && held_ % 8 == 0b011) [[likely]] {
                skip(3);
                field->set(state, whole_float(held_number(short_float_bits)));
            } else if (HasZeroFlags && field->bits / 8 == 1 && held_ % 4 == 0b11) {
                skip(2);
                field->set(state, held_number(8 + field->bits % 8));
            } else {
                skip(1);
                field->set(state, !HasZeroFlags || flag() ? value(*field) : 0);
            }
            ++field;
        }
    }

    void align() { skip(count_ % 8); }
    bool is_at_end() const { return bits_left() <= 0; }

    /// Throws a Failure if a number so far was not whole and in the message.
    [[gnu::always_inline]] void check() const {
        if (bits_left() < 0) malformed({}, "its content runs past its end");
        if (count_ >= no_code_word) malformed({}, "it has bits that are no code word");
    }

private:
    static std::uint32_t whole_float(std::uint32_t biased) {
        return std::bit_cast<std::uint32_t>(
            static_cast<float>(static_cast<std::int32_t>(biased) - short_float_bias));
    }

    std::ptrdiff_t bits_left() const {
        return 8 * (end_ - unread_) + static_cast<std::ptrdiff_t>(count_ % 64);
    }

    /// To 56 bits or more.
    [[gnu::always_inline]] void refill() {
        held_ |= load_unaligned<std::uint64_t>(unread_) << count_ % 64;
        unread_ += ~count_ / 8 % 8;
        count_ |= 56;
    }

    [[gnu::always_inline]] void skip(std::uint64_t bits) {
        held_ >>= bits % 64;
        count_ -= bits;
    }

    [[gnu::always_inline]] std::uint32_t plain(unsigned bits) {
        const auto number = static_cast<std::uint32_t>(held_ & ((std::uint64_t{1} << bits) - 1));
        skip(bits);
        return number;
    }

    [[gnu::always_inline]] std::uint32_t held_number(unsigned bits) {
        const unsigned plain_bits = HasCode ? bits % 8 : bits;
        std::uint32_t number = plain(plain_bits);
        for (unsigned filled = plain_bits; filled < bits; filled += 8) {
            const std::size_t next = held_ % decoded.bytes.size();
            number |= std::uint32_t{decoded.bytes[next]} << filled;
            skip(decoded.lengths[next]);
        }
        return number;
    }

    const std::uint8_t* unread_;
    const std::uint8_t* end_;
    std::uint64_t held_ = 0;
    /// Of the bits held, modulo 64. More than that remembers a pattern that is no code word.
    std::uint64_t count_ = 0;
};

}  // namespace urtext::quake3::demo
