#include "support/lzx_builder.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <span>

#include "core/reader.hpp"
#include "support/binary.hpp"

namespace urtext::testing {
namespace {

constexpr std::size_t frame_size = 0x8000;

struct Token {
    unsigned symbol = 0;
    std::size_t length = 1;
    unsigned extra_bits = 0;
    unsigned extra = 0;
};

using Lengths = std::vector<std::uint8_t>;

// Grows a tree by splitting leaves at random, with a liking for the deepest.
Lengths random_code(std::size_t size, std::vector<unsigned> used, int deepest, std::mt19937& random) {
    if (used.empty()) return Lengths(size);
    used.insert(used.end(), {0, 1});
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    std::vector<std::uint8_t> depths{1, 1};
    while (depths.size() < used.size()) {
        const std::size_t leaf = random() % 3 == 0 ? depths.size() - 1 : random() % depths.size();
        if (depths[leaf] < deepest) depths.push_back(++depths[leaf]);
    }
    Lengths lengths(size);
    for (std::size_t i = 0; i < used.size(); ++i) lengths[used[i]] = depths[i];
    return lengths;
}

std::vector<unsigned> canonical_codes(const Lengths& lengths) {
    std::vector<unsigned> codes(lengths.size());
    for (unsigned length = 1, next = 0; length <= 16; ++length, next *= 2) {
        for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol)
            codes[symbol] = lengths[symbol] == length ? next++ : codes[symbol];
    }
    return codes;
}

void translate_calls(std::string& content, std::int64_t range) {
    for (std::size_t frame = 0; frame < content.size(); frame += frame_size) {
        for (std::size_t i = frame; i + 10 < std::min(frame + frame_size, content.size()); ++i) {
            if (content[i] != '\xe8') continue;
            const auto here = static_cast<std::int64_t>(i);
            const std::int64_t jump = load_unaligned<std::int32_t>(&content[i + 1]);
            if (jump >= -here && jump < range)
                store_unaligned(&content[i + 1],
                                static_cast<std::int32_t>(jump < range - here ? jump + here : jump - range));
            i += 4;
        }
    }
}

class LzxWriter {
public:
    LzxWriter(std::string content, const LzxPlan& plan) : content_(std::move(content)), random_(plan.seed) {
        put(plan.call_range != 0 ? 1 : 0, 1);
        if (plan.call_range != 0) put(plan.call_range, 32);
        for (std::size_t i = 0; done_ < content_.size(); ++i) {
            const auto [kind, wanted] = plan.blocks[i % plan.blocks.size()];
            const std::size_t size = std::min(wanted, content_.size() - done_);
            put(static_cast<unsigned>(kind), 3);
            put(size, 24);
            kind == LzxBlock::stored ? write_stored(size) : write_coded(size, kind == LzxBlock::aligned);
        }
    }

    std::string chunks;

private:
    void put(std::uint64_t value, unsigned bits) {
        while (bits-- > 0) {
            word_ = static_cast<std::uint16_t>(word_ << 1 | (value >> bits & 1));
            if (++bit_count_ % 16 == 0) append(chunk_, word_);
        }
    }

    void advance(std::size_t count) {
        done_ += count;
        if (done_ % frame_size != 0 && done_ != content_.size()) return;
        put(0, -bit_count_ % 16);
        const auto big = [&](std::size_t size) {
            chunks += {static_cast<char>(size >> 8), static_cast<char>(size)};
        };
        if (done_ % frame_size != 0) chunks += '\xff';
        if (done_ % frame_size != 0) big(done_ % frame_size);
        big(chunk_.size());
        chunks += std::exchange(chunk_, {});
    }

    void write_stored(std::size_t size) {
        put(0, 16 - bit_count_ % 16);
        append(chunk_, recent_);
        for (std::size_t i = 1; i <= size; ++i) {
            chunk_ += content_[done_];
            if (i == size && size % 2 == 1) chunk_ += '\0';
            advance(1);
        }
    }

    Token token_at(std::size_t position, std::size_t most) {
        const auto length_at = [&](std::size_t offset) {
            std::size_t length = 0;
            while (offset > 0 && offset <= std::min<std::size_t>(position, 65533) && length < most &&
                   content_[position + length] == content_[position + length - offset])
                ++length;
            return length;
        };
        const std::size_t seen = position - std::exchange(latest_[content_.substr(position, 3)], position);
        const auto offset = static_cast<std::uint32_t>(std::ranges::max(
            std::array<std::size_t, 4>{recent_[2], recent_[1], recent_[0], seen}, {}, length_at));
        Token token{static_cast<unsigned char>(content_[position]), length_at(offset)};
        if (token.length < 2) return {token.symbol};

        auto slot = static_cast<unsigned>(std::ranges::find(recent_, offset) - recent_.begin());
        if (slot < 3) {
            std::swap(recent_[0], recent_[slot]);
        } else {
            for (token.extra = offset - 1; token.extra >> (slot / 2 - 1) != 0; ++slot)
                token.extra -= 1U << (slot / 2 - 1);
            token.extra_bits = slot / 2 - 1;
            recent_ = {offset, recent_[0], recent_[1]};
        }
        token.symbol = 256 + 8 * slot + static_cast<unsigned>(std::min<std::size_t>(token.length - 2, 7));
        return token;
    }

    void write_lengths(std::span<const std::uint8_t> lengths, std::span<std::uint8_t> old) {
        const Lengths code =
            random_code(20, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19}, 15, random_);
        const std::vector<unsigned> codes = canonical_codes(code);
        const auto put_symbol = [&](std::size_t symbol) { put(codes[symbol], code[symbol]); };
        for (const std::uint8_t length : code) put(length, 4);
        for (std::size_t i = 0, run = 1; i < lengths.size(); i += run) {
            for (run = 1; i + run < lengths.size() && lengths[i + run] == lengths[i] &&
                          run < (lengths[i] == 0 ? 51U : 5U);)
                ++run;
            if (run < 4) run = 1;
            if (run > 1 && lengths[i] == 0) {
                put_symbol(run < 20 ? 17 : 18);
                run < 20 ? put(run - 4, 4) : put(run - 20, 5);
                continue;
            }
            if (run > 1) put_symbol(19);
            if (run > 1) put(run - 4, 1);
            put_symbol((old[i] + 17 - lengths[i]) % 17);
        }
        std::ranges::copy(lengths, old.begin());
    }

    void write_coded(std::size_t size, bool is_aligned) {
        std::vector<Token> tokens;
        std::vector<unsigned> symbols;
        std::vector<unsigned> long_lengths;
        for (std::size_t position = done_; position < done_ + size; position += tokens.back().length) {
            const std::size_t room = std::min(done_ + size - position, frame_size - position % frame_size);
            const Token& token = tokens.emplace_back(token_at(position, std::min<std::size_t>(257, room)));
            symbols.push_back(token.symbol);
            if (token.length >= 9) long_lengths.push_back(static_cast<unsigned>(token.length - 9));
        }
        const std::array lengths{random_code(512, symbols, 16, random_),
                                 random_code(249, long_lengths, 16, random_),
                                 random_code(8, {2, 3, 4, 5, 6, 7}, 7, random_)};
        const std::array codes{canonical_codes(lengths[0]), canonical_codes(lengths[1]),
                               canonical_codes(lengths[2])};
        for (std::size_t i = 0; is_aligned && i < 8; ++i) put(lengths[2][i], 3);
        write_lengths(std::span(lengths[0]).first(256), std::span(old_).first(256));
        write_lengths(std::span(lengths[0]).last(256), std::span(old_).subspan(256, 256));
        write_lengths(lengths[1], std::span(old_).last(249));
        const auto put_symbol = [&](std::size_t code, std::size_t symbol) {
            put(codes[code][symbol], lengths[code][symbol]);
        };
        for (const Token& token : tokens) {
            put_symbol(0, token.symbol);
            if (token.length >= 9) put_symbol(1, token.length - 9);
            const unsigned coded_bits = is_aligned && token.extra_bits >= 3 ? 3 : 0;
            put(token.extra >> coded_bits, token.extra_bits - coded_bits);
            if (coded_bits > 0) put_symbol(2, token.extra & 7);
            advance(token.length);
        }
    }

    std::string content_;
    std::mt19937 random_;
    std::size_t done_ = 0;
    std::string chunk_;
    std::uint16_t word_ = 0;
    unsigned bit_count_ = 0;
    std::array<std::uint32_t, 3> recent_{1, 1, 1};
    std::array<std::uint8_t, 512 + 249> old_{};
    std::map<std::string, std::size_t> latest_;
};

}  // namespace

std::string compress_lzx(std::string content, const LzxPlan& plan) {
    if (plan.call_range != 0) translate_calls(content, plan.call_range);
    return LzxWriter(std::move(content), plan).chunks + std::string(5, '\0');
}

std::string lzx_sample(std::size_t size, unsigned seed) {
    std::mt19937 random(seed);
    std::string content = "start";
    while (content.size() < size) {
        const auto choice = random() % 8;
        if (choice == 0) append(content, '\xe8', static_cast<std::int32_t>(random() % 300'000) - 100'000);
        if (choice > 3) content += static_cast<char>(random());
        if (choice == 0 || choice > 3) continue;
        const std::size_t offset =
            1 + random() % std::min<std::size_t>(content.size(), choice == 1 ? 20 : 65'000);
        for (auto left = random() % (random() % 16 == 0 ? 400 : 24); left > 0; --left)
            content += content[content.size() - offset];
    }
    return content.substr(0, size);
}

std::vector<LzxPlan> lzx_plans() {
    using enum LzxBlock;
    return {
        {{{verbatim, 50'001}}},
        {{{aligned, 32'768}}},
        {{{stored, 40'002}}},
        {{{stored, 101}, {aligned, 7'000}, {verbatim, 1}, {stored, 3}, {stored, 4}, {verbatim, 333}}, 0, 2},
        {{{verbatim, 20'000}, {stored, 999}, {aligned, 30'000}}, 150'000, 3}};
}

}  // namespace urtext::testing
