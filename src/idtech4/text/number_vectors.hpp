// The steps of quick_float() that take 16 bytes at once: with SSE2, which every x86-64 has, or with NEON,
// which every Arm64 has. URTEXT_NUMBER_VECTORS is defined if there is either.
#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#define URTEXT_NUMBER_VECTORS
#include <emmintrin.h>

namespace urtext::idtech4 {

[[gnu::always_inline]] inline __m128i sixteen_bytes(const void* address) {
    return _mm_loadu_si128(static_cast<const __m128i*>(address));
}

/// This and the next give a bit for each byte.
[[gnu::always_inline]] inline std::uint32_t where_not_spaces(const char* text) {
    return _mm_movemask_epi8(_mm_cmpgt_epi8(sixteen_bytes(text), _mm_set1_epi8(' ')));
}

[[gnu::always_inline]] inline std::uint32_t where_not_digits(const char* text) {
    const __m128i digits_lowest = _mm_add_epi8(sixteen_bytes(text), _mm_set1_epi8(128 - '0'));
    return _mm_movemask_epi8(_mm_cmpgt_epi8(digits_lowest, _mm_set1_epi8(-128 + 9)));
}

/// `whole` has a digit's value in each byte. `mask` makes such values of the 16 `places` after the dot.
[[gnu::always_inline]] inline double decimal_value(std::uint64_t whole, const char* places,
                                                   const char* mask) {
    const auto in_fours = [](__m128i digits) {
        const __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 * 0x100 + 1)), 8);
        return _mm_madd_epi16(pairs, _mm_set1_epi32(0x10000 + 100));
    };
    const __m128i eights =
        _mm_madd_epi16(_mm_packs_epi32(in_fours(_mm_and_si128(sixteen_bytes(places), sixteen_bytes(mask))),
                                       in_fours(_mm_set_epi64x(0, static_cast<std::int64_t>(whole)))),
                       _mm_set1_epi32(0x10000 + 10'000));
    const __m128d parts = _mm_add_pd(_mm_mul_pd(_mm_cvtepi32_pd(eights), _mm_set_pd(1e-16, 1e-8)),
                                     _mm_cvtepi32_pd(_mm_unpackhi_epi64(eights, eights)));
    return _mm_cvtsd_f64(_mm_add_sd(parts, _mm_unpackhi_pd(parts, parts)));
}

}  // namespace urtext::idtech4

#elif defined(__aarch64__) || defined(_M_ARM64)
#define URTEXT_NUMBER_VECTORS
#include <arm_neon.h>

namespace urtext::idtech4 {

[[gnu::always_inline]] inline uint8x16_t sixteen_bytes(const void* address) {
    return vld1q_u8(static_cast<const std::uint8_t*>(address));
}

[[gnu::always_inline]] inline std::uint32_t bit_for_each(uint8x16_t truths) {
    const uint8x16_t bits = vandq_u8(truths, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

[[gnu::always_inline]] inline std::uint32_t where_not_spaces(const char* text) {
    return bit_for_each(vcgtq_s8(vreinterpretq_s8_u8(sixteen_bytes(text)), vdupq_n_s8(' ')));
}

[[gnu::always_inline]] inline std::uint32_t where_not_digits(const char* text) {
    return bit_for_each(vcgtq_u8(vsubq_u8(sixteen_bytes(text), vdupq_n_u8('0')), vdupq_n_u8(9)));
}

[[gnu::always_inline]] inline double decimal_value(std::uint64_t whole, const char* places,
                                                   const char* mask) {
    const auto in_eights = [](uint8x16_t digits) {
        const uint16x8_t pairs = vshrq_n_u16(vmulq_n_u16(vreinterpretq_u16_u8(digits), 10 * 0x100 + 1), 8);
        const uint32x4_t fours =
            vshrq_n_u32(vmulq_n_u32(vreinterpretq_u32_u16(pairs), 100 * 0x10000 + 1), 16);
        const uint32x4_t weights = vreinterpretq_u32_u64(vdupq_n_u64(0x100000000 + 10'000));
        return vcvtq_f64_u64(vpaddlq_u32(vmulq_u32(fours, weights)));
    };
    const float64x2_t fractions = vmulq_f64(in_eights(vandq_u8(sixteen_bytes(places), sixteen_bytes(mask))),
                                            vcombine_f64(vdup_n_f64(1e-8), vdup_n_f64(1e-16)));
    return vaddvq_f64(vaddq_f64(fractions, in_eights(vcombine_u8(vcreate_u8(whole), vdup_n_u8(0)))));
}

}  // namespace urtext::idtech4
#endif
