#include "core/fast_hash.hpp"

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>
// It redirects the calls below to the widest vectors that the processor has.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace urtext {

Hash128 fast_hash(Bytes bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

Hash128 fast_hash(std::span<const Bytes> pieces) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    for (const Bytes piece : pieces) XXH3_128bits_update(&state, piece.data(), piece.size());
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return {hash.low64, hash.high64};
}

}  // namespace urtext
