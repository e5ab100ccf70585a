#pragma once

namespace urtext::bench {

/// `urtext xnb unpack` beside npm's xnb, as whole processes. Gives the peer's time over ours.
double measure_unpacking();

}  // namespace urtext::bench
