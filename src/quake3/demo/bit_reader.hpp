#pragma once

#include "core/failure.hpp"
#include "quake3/demo/huffman.hpp"
#include "quake3/demo/protocol.hpp"

namespace urtext::quake3::demo {

/// Reads a message's numbers without checking each. The caller runs check() after every state, and `slack`
/// bytes after the message must be readable.
template <bool HasCode>
class BitReader {
public:
    /// More than the longest player state can take.
    static constexpr std::size_t slack = 2048;
    /// How many bits of peek() are the message's.
    static constexpr unsigned window = 56;

    explicit BitReader(Bytes message) : start_(message.data()), end_(8 * message.size()) {}

    std::uint64_t peek() const {
        return load_unaligned<std::uint64_t>(start_ + position_ / 8) >> position_ % 8;
    }
    void skip(unsigned bits) { position_ += bits; }

    bool flag() {
        const bool is_set = (start_[position_ / 8] >> position_ % 8 & 1) != 0;
        ++position_;
        return is_set;
    }

    /// Of up to 32 bits.
    [[gnu::always_inline]] std::uint32_t number(unsigned bits) { return number_in(peek(), bits); }

    [[gnu::always_inline]] std::uint32_t signed_number(unsigned bits) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(number(bits) << (32 - bits)) >>
                                          (32 - bits));
    }

    /// A field's bits as they lie in its state.
    [[gnu::always_inline]] std::uint32_t value(const NetField& field) {
        if (field.bits != 0) return field.is_signed ? signed_number(field.bits) : number(field.bits);
        const std::uint64_t next = peek();
        ++position_;
        if ((next & 1) != 0) return number_in(next >> 1, 32);
        const auto whole =
            static_cast<std::int32_t>(number_in(next >> 1, short_float_bits)) - short_float_bias;
        return std::bit_cast<std::uint32_t>(static_cast<float>(whole));
    }

    void align() { position_ = (position_ + 7) / 8 * 8; }
    bool is_at_end() const { return position_ >= end_; }

    /// Throws a Failure if a number so far was not whole and in the message.
    void check() const {
        if (position_ > end_) malformed({}, "its content runs past its {} bytes", end_ / 8);
        if ((lengths_ & no_code_word) != 0) malformed({}, "it has bits that are no code word");
    }

private:
    [[gnu::always_inline]] std::uint32_t number_in(std::uint64_t next, unsigned bits) {
        const unsigned plain = HasCode ? bits % 8 : bits;
        auto number = static_cast<std::uint32_t>(next & ((std::uint64_t{1} << plain) - 1));
        next >>= plain;
        position_ += plain;
        for (unsigned filled = plain; filled < bits; filled += 8) {
            const DecodedByte decoded = decoded_bytes[next % decoded_bytes.size()];
            number |= std::uint32_t{decoded.byte} << filled;
            next >>= decoded.length;
            position_ += decoded.length;
            lengths_ |= decoded.length;
        }
        return number;
    }

    const std::uint8_t* start_;
    std::size_t position_ = 0, end_;
    unsigned lengths_ = 0;
};

}  // namespace urtext::quake3::demo
