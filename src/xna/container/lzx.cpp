// LZX as cabinets have it, with a window of 64 KiB. The whole output is the window, so nothing is copied
// twice.
#include "xna/container/lzx.hpp"

#include "core/array_builder.hpp"
#include "xna/container/lzx_bits.hpp"

namespace urtext::xna {
namespace {

constexpr std::size_t literal_count = 256;
constexpr std::size_t slot_count = 32;
constexpr std::size_t main_count = literal_count + 8 * slot_count;
constexpr std::size_t length_count = 249;
// Matches are copied in pieces of 16 bytes.
constexpr std::size_t output_slack = 16;
// Bits are read ahead of the checks by less than this.
constexpr std::size_t input_slack = 64;

struct Chunk {
    Reader input;
    std::size_t output_size;
    std::size_t bytes_after;
};

void for_each_chunk(Reader reader, const auto& visit) {
    while (reader.remaining() >= 2) {
        std::size_t output_size = 0x8000;
        if (reader.rest()[0] == 0xff) {
            reader.take(1, "chunk");
            output_size = reader.read_big_endian<std::uint16_t>("chunk's output size");
        }
        const std::size_t input_size = reader.read_big_endian<std::uint16_t>("chunk's size");
        if (input_size == 0 || output_size == 0) return;
        visit(Chunk{reader.section(input_size, "LZX chunk"), output_size, reader.remaining()});
    }
}

struct Slot {
    std::uint16_t first_offset = 0;
    std::uint16_t extra_bits = 0;
};

constexpr std::array<Slot, slot_count> slots = [] {
    std::array<Slot, slot_count> table{};
    for (std::size_t slot = 3, offset = 1; slot < slot_count;
         offset += std::size_t{1} << table[slot++].extra_bits)
        table[slot] = {static_cast<std::uint16_t>(offset), static_cast<std::uint16_t>(slot / 2 - 1)};
    return table;
}();

[[gnu::always_inline]] inline void copy_match(std::uint8_t* to, std::size_t offset, std::size_t length) {
    const std::uint8_t* from = to - offset;
    const std::uint8_t* const end = to + length;
    if (offset >= 16 || offset >= length) [[likely]] {
        do {
            store_unaligned(to, load_unaligned<std::array<std::uint8_t, 16>>(from));
            from += 16;
            to += 16;
        } while (to < end);
        return;
    }
    // The pattern is stored again and again, at multiples of its own length.
    std::array<std::uint8_t, 16> pattern;
    for (std::size_t i = 0; i < pattern.size(); ++i) pattern[i] = to[i] = from[i];
    const std::size_t step = pattern.size() - pattern.size() % offset;
    for (to += step; to < end; to += step) store_unaligned(to, pattern);
}

// The compressor turned the targets of x86 calls from relative to absolute.
void undo_call_translation(std::span<std::uint8_t> frame, std::int64_t position, std::int64_t file_size) {
    for (std::size_t i = 0; i + 10 < frame.size(); ++i) {
        if (frame[i] != 0xe8) continue;
        const std::int64_t here = position + static_cast<std::int64_t>(i);
        const std::int64_t target = load_unaligned<std::int32_t>(&frame[i + 1]);
        if (target >= -here && target < file_size)
            store_unaligned(&frame[i + 1],
                            static_cast<std::int32_t>(target >= 0 ? target - here : target + file_size));
        i += 4;
    }
}

class LzxDecoder {
public:
    explicit LzxDecoder(std::uint8_t* output) : start_(output), output_(output) {}

    void decode(const Chunk& chunk) {
        const Bytes input = chunk.input.rest();
        input_ = input.data();
        if (chunk.bytes_after < input_slack) {
            padded_input_.assign(input.size() + input_slack, 0);
            input_ = padded_input_.data();
            std::ranges::copy(input, padded_input_.begin());
        }
        input_end_ = input_ + input.size();
        chunk_offset_ = chunk.input.offset();
        bits_ = LzxBits(input_);
        if (output_ == start_ && bits_.read(1) != 0) call_range_ = static_cast<std::int32_t>(bits_.read(32));

        for (std::size_t left = chunk.output_size; left > 0;) {
            if (block_left_ == 0) start_block();
            const std::size_t count = std::min(left, block_left_);
            if (kind_ == BlockKind::stored) copy_stored(count);
            if (kind_ == BlockKind::verbatim) decode_symbols<false>(output_ + count);
            if (kind_ == BlockKind::aligned) decode_symbols<true>(output_ + count);
            left -= count;
            block_left_ -= count;
        }
        check_input();
        if (block_left_ == 0 && bits_.position() < input_end_) skip_padding();
    }

    /// 0 if calls were not translated.
    std::int32_t call_range() const { return call_range_; }

private:
    enum class BlockKind { none, verbatim, aligned, stored };

    [[noreturn]] void refuse(std::string_view reason) const {
        malformed(at_byte(chunk_offset_ +
                          static_cast<std::uint64_t>(std::min(bits_.position(), input_end_) - input_)),
                  "LZX: {}", reason);
    }

    // A chunk of odd size ends in half a word.
    void check_input() const {
        if (bits_.position() > input_end_ + (kind_ == BlockKind::stored ? 0 : 1))
            refuse("the chunk ends before its output is complete");
    }

    void skip_padding() {
        if (std::exchange(has_padding_, false)) bits_ = LzxBits(bits_.position() + 1);
    }

    void start_block() {
        skip_padding();
        check_input();
        const std::uint32_t kind = bits_.read(3);
        if (kind == 0 || kind > 3) refuse(fmt::format("block type: found {}, expected 1 to 3", kind));
        kind_ = static_cast<BlockKind>(kind);
        block_left_ = bits_.read(24);
        if (kind_ == BlockKind::stored) {
            const std::uint8_t* const header = bits_.position() + (bits_.is_at_word_start() ? 2 : 0);
            recent_ = load_unaligned<decltype(recent_)>(header);
            bits_ = LzxBits(header + sizeof recent_);
            has_padding_ = block_left_ % 2 == 1;
            return;
        }
        if (kind_ == BlockKind::aligned) read_plain_code<8>(aligned_, 3);
        read_lengths(main_lengths_, 0, literal_count);
        read_lengths(main_lengths_, literal_count, main_count);
        read_lengths(length_lengths_, 0, length_count);
        if (!main_.assign(std::span(main_lengths_).first<main_count>()) ||
            !lengths_.assign(std::span(length_lengths_).first<length_count>()))
            refuse("a block's code lengths make no complete code");
    }

    template <std::size_t Symbols>
    void read_plain_code(auto& code, unsigned bits_each) {
        check_input();
        std::array<std::uint8_t, Symbols> lengths{};
        for (std::uint8_t& length : lengths) length = static_cast<std::uint8_t>(bits_.read(bits_each));
        if (!code.assign(lengths)) refuse("a block's code lengths make no complete code");
    }

    // Each is a change from the previous block's. A run may pass `end`, for which the arrays have room.
    void read_lengths(std::span<std::uint8_t> lengths, std::size_t first, std::size_t end) {
        read_plain_code<20>(changes_, 4);
        for (std::size_t i = first; i < end;) {
            check_input();
            bits_.refill();
            unsigned change = changes_.decode(bits_);
            std::size_t run = 1;
            if (change == 17 || change == 18) {
                run = change == 17 ? 4 + bits_.take(4) : 20 + bits_.take(5);
                change = lengths[i];
            } else if (change == 19) {
                run = 4 + bits_.take(1);
                change = changes_.decode(bits_);
            }
            if (change > 16) refuse("a code length is out of range");
            std::fill_n(&lengths[i], run, static_cast<std::uint8_t>((lengths[i] + 17 - change) % 17));
            i += run;
        }
    }

    void copy_stored(std::size_t count) {
        const std::uint8_t* const from = bits_.position();
        if (input_end_ - from < static_cast<std::ptrdiff_t>(count))
            refuse("the chunk ends before its output is complete");
        output_ = std::copy_n(from, count, output_);
        bits_ = LzxBits(from + count);
    }

    template <bool IsAligned>
    [[gnu::always_inline]] std::uint32_t read_offset(LzxBits& bits, Slot slot) const {
        if (!IsAligned || slot.extra_bits < 3) return slot.first_offset + bits.take(slot.extra_bits);
        const std::uint32_t high = bits.take(slot.extra_bits - 3);
        const unsigned low = aligned_.decode(bits);
        return low == decltype(aligned_)::no_symbol ? 0 : slot.first_offset + 8 * high + low;
    }

    // State is kept in locals, since every byte written could otherwise change it.
    template <bool IsAligned>
    void decode_symbols(const std::uint8_t* end) {
        LzxBits bits = bits_;
        std::uint8_t* output = output_;
        auto [newest, older, oldest] = recent_;
        const std::uint8_t* const input_limit = input_end_ + 8;
        while (output < end && !bits.is_past(input_limit)) {
            bits.refill();
            unsigned symbol = main_.decode(bits);
            if (symbol < literal_count) {
                *output++ = static_cast<std::uint8_t>(symbol);
                if (output == end) break;
                symbol = main_.decode(bits);
            }
            if (symbol < literal_count) {
                *output++ = static_cast<std::uint8_t>(symbol);
                if (output == end) break;
                symbol = main_.decode(bits);
            }
            if (symbol < literal_count) {
                *output++ = static_cast<std::uint8_t>(symbol);
                continue;
            }
            if (symbol == main_count) break;

            bits.refill();
            std::size_t length = symbol % 8 + 2;
            if (length == 9) length += lengths_.decode(bits);
            const std::size_t slot = (symbol - literal_count) / 8;
            if (slot >= 3) {
                oldest =
                    std::exchange(older, std::exchange(newest, read_offset<IsAligned>(bits, slots[slot])));
            } else if (slot > 0) {
                std::swap(newest, slot == 1 ? older : oldest);
            }
            if (length > std::min<std::size_t>(end - output, 257) ||
                newest - std::size_t{1} >= static_cast<std::size_t>(output - start_))
                break;
            copy_match(output, newest, length);
            output += length;
        }
        bits_ = bits;
        output_ = output;
        recent_ = {newest, older, oldest};
        check_input();
        if (output != end) refuse("a match reaches outside the output or its block, or uses an empty code");
    }

    const std::uint8_t* start_;
    std::uint8_t* output_;
    std::vector<std::uint8_t> padded_input_;
    const std::uint8_t* input_ = nullptr;
    const std::uint8_t* input_end_ = nullptr;
    std::uint64_t chunk_offset_ = 0;
    LzxBits bits_;

    std::int32_t call_range_ = 0;
    BlockKind kind_ = BlockKind::none;
    std::size_t block_left_ = 0;
    bool has_padding_ = false;
    std::array<std::uint32_t, 3> recent_{1, 1, 1};
    std::array<std::uint8_t, main_count + 64> main_lengths_{};
    std::array<std::uint8_t, length_count + 64> length_lengths_{};
    LzxCode<20, 7> changes_;
    LzxCode<main_count, 11> main_;
    LzxCode<length_count, 9> lengths_;
    LzxCode<8, 7> aligned_;
};

}  // namespace

Blob decompress_lzx(Reader chunks, std::uint32_t size) {
    std::uint64_t total = 0;
    for_each_chunk(chunks, [&](const Chunk& chunk) {
        constexpr std::uint64_t most_for_a_byte =
            std::uint64_t{4} * 257;  // The longest match takes two bits.
        if (chunk.output_size > most_for_a_byte * chunk.input.remaining())
            malformed(at_byte(chunk.input.offset()), "LZX: a chunk of {} bytes cannot give {}",
                      chunk.input.remaining(), chunk.output_size);
        total += chunk.output_size;
    });
    if (total != size)
        malformed(at_byte(10), "size of the payload: found {}, but the LZX chunks give {}", size, total);

    const auto [blob, output] = uninitialised_blob(size, output_slack);
    const auto decoder = std::make_unique<LzxDecoder>(output.data());
    for_each_chunk(chunks, [&](const Chunk& chunk) { decoder->decode(chunk); });

    // Undo the call translation last, since matches refer to the bytes as they were compressed.
    constexpr std::size_t translated_size = std::size_t{1} << 30;
    std::size_t position = 0;
    for_each_chunk(chunks, [&](const Chunk& chunk) {
        if (decoder->call_range() != 0 && position < translated_size)
            undo_call_translation(
                output.subspan(position, chunk.output_size),  // NOLINT(modernize-type-traits)
                static_cast<std::int64_t>(position), decoder->call_range());
        position += chunk.output_size;
    });
    return blob;
}

}  // namespace urtext::xna
