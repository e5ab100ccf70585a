// BC7, which OpenGL calls BPTC. Its specification fixes every bit of the result.
#include <bit>

#include "core/reader.hpp"
#include "image/blocks.hpp"

namespace urtext {
namespace {

/// How many bits each field of a block has.
struct Bc7Mode {
    unsigned subsets;  ///< A number, not bits.
    unsigned partition, rotation, selector;
    unsigned color, alpha;
    unsigned low_bit_of_end, low_bit_of_subset;
    unsigned index, second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
    {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
}};

// For each partition, the subset of each texel, from the low bits up.
constexpr std::array<std::uint16_t, 64> bc7_halves{
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8,
    0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110,
    0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696,
    0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720,
    0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
constexpr std::array<std::uint32_t, 64> bc7_thirds{
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};

// For each partition, the texel of a subset whose index lacks its highest bit. In the first subset it is 0.
constexpr std::array<std::uint8_t, 64> bc7_anchors_of_second_half{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
constexpr std::array<std::uint8_t, 64> bc7_anchors_of_second_third{
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<std::uint8_t, 64> bc7_anchors_of_last_third{
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

class Bc7Bits {
public:
    explicit Bc7Bits(const std::uint8_t* block)
        : words_(load_unaligned<std::array<std::uint64_t, 2>>(block)) {}

    unsigned take(unsigned count) {
        if (count == 0) return 0;
        const auto taken = static_cast<unsigned>(words_[0] & ((1U << count) - 1));
        words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
        return taken;
    }

private:
    std::array<std::uint64_t, 2> words_;
};

struct Bc7Partition {
    unsigned subsets;
    unsigned number;

    std::size_t subset_of(std::size_t texel) const {
        if (subsets == 1) return 0;
        return subsets == 2 ? bc7_halves[number] >> texel & 1U : bc7_thirds[number] >> (2 * texel) & 3U;
    }

    bool is_anchor(std::size_t texel) const {
        if (texel == 0 || subsets == 1) return texel == 0;
        if (subsets == 2) return texel == bc7_anchors_of_second_half[number];
        return texel == bc7_anchors_of_second_third[number] || texel == bc7_anchors_of_last_third[number];
    }
};

/// Two for each subset.
std::array<Rgba, 6> read_bc7_ends(Bc7Bits& in, const Bc7Mode& mode) {
    std::array<Rgba, 6> all{};
    const std::span ends = std::span(all).first(std::min(std::size_t{2} * mode.subsets, all.size()));
    const std::array bits{mode.color, mode.color, mode.color, mode.alpha};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (Rgba& end : ends) end[channel] = static_cast<std::uint8_t>(in.take(bits[channel]));
    }
    const unsigned low_bits = mode.low_bit_of_end + mode.low_bit_of_subset;
    unsigned low = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (mode.low_bit_of_end != 0 || i % 2 == 0) low = in.take(low_bits);
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned width = bits[channel] + low_bits;
            const unsigned high = (ends[i][channel] << low_bits | low) << (8 - width);
            ends[i][channel] = static_cast<std::uint8_t>(bits[channel] == 0 ? 255 : high | high >> width);
        }
    }
    return all;
}

/// Of each texel's second end, in 64ths.
std::array<unsigned, 16> read_bc7_weights(Bc7Bits& in, unsigned bits, const Bc7Partition& partition) {
    const unsigned most = (1U << bits) - 1;
    std::array<unsigned, 16> weights{};
    for (std::size_t texel = 0; texel < weights.size(); ++texel)
        weights[texel] = (in.take(partition.is_anchor(texel) ? bits - 1 : bits) * 64 + most / 2) / most;
    return weights;
}

}  // namespace

TexelBlock decode_bc7_block(const std::uint8_t* data) {
    TexelBlock block{};
    if (data[0] == 0) return block;  // The mode that is reserved.
    const unsigned number = std::countr_zero(data[0]);
    const Bc7Mode& mode = bc7_modes[number];
    Bc7Bits in(data);
    in.take(number + 1);
    const Bc7Partition partition{mode.subsets, in.take(mode.partition)};
    const unsigned rotation = in.take(mode.rotation);
    const bool swaps_indices = in.take(mode.selector) != 0;
    const std::array<Rgba, 6> ends = read_bc7_ends(in, mode);
    std::array<unsigned, 16> of_color = read_bc7_weights(in, mode.index, partition);
    std::array<unsigned, 16> of_alpha =
        mode.second_index == 0 ? of_color : read_bc7_weights(in, mode.second_index, partition);
    if (swaps_indices) std::swap(of_color, of_alpha);
    for (std::size_t texel = 0; texel < block.size(); ++texel) {
        const std::size_t first = 2 * partition.subset_of(texel);
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned weight = (channel == 3 ? of_alpha : of_color)[texel];
            block[texel][channel] = static_cast<std::uint8_t>(
                (ends[first][channel] * (64 - weight) + ends[first + 1][channel] * weight + 32) / 64);
        }
        if (rotation != 0) std::swap(block[texel][rotation - 1], block[texel][3]);
    }
    return block;
}

}  // namespace urtext
