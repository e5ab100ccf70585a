#include "factorio/scalar_kernel.hpp"

#include <cmath>

namespace urtext::bench {

// The peers are built for the processor at hand, which has an instruction for floor.
#ifdef __x86_64__
[[gnu::target("avx2")]]
#endif
void scalar_basis_noise(const factorio::NoiseTables& tables, std::uint8_t salt, float scale,
                        std::span<const factorio::Point> points, std::span<float> values) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float u = points[i].x * scale;
        const float v = points[i].y * scale;
        const float cell_u = __builtin_floorf(u);
        const float cell_v = __builtin_floorf(v);
        const std::uint8_t* const columns = &tables.columns[static_cast<int>(cell_u) & 255];
        const std::uint8_t* const rows = &tables.rows[static_cast<int>(cell_v) & 255];
        const auto term = [&](int a, int b) {
            const float dx = (u - cell_u) - static_cast<float>(a);
            const float dy = (v - cell_v) - static_cast<float>(b);
            const factorio::Gradient& gradient = tables.gradients[columns[a] ^ rows[b] ^ salt];
            const float room = 1 - (dx * dx + dy * dy);
            const float q = 0.5f * (room + std::abs(room));  // max(room, 0), with no branch.
            return (dx * gradient.x + dy * gradient.y) * (q * q * q);
        };
        values[i] = (term(0, 0) + term(1, 0)) + (term(0, 1) + term(1, 1));
    }
}

}  // namespace urtext::bench
