#include "factorio/noise/tables.hpp"

#include <numbers>
#include <numeric>
#include <span>

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

std::array<Gradient, 256> gradient_circle() {
    std::array<Gradient, 256> circle{};
    for (std::size_t i = 0; i < circle.size(); ++i) {
        const float angle = f32(static_cast<double>(i) * (2 * std::numbers::pi / 256));
        circle[i] = {f32(cosine(f64(angle)) * 4.2), f32(sine(f64(angle)) * 4.2)};
    }
    return circle;
}

Random shuffle(std::span<std::uint8_t> slots, Random random) {
    std::iota(slots.begin(), slots.begin() + 256, std::uint8_t{0});
    for (std::uint32_t last = 255; last > 0; --last)
        std::swap(slots[last], slots[random.draw() % (last + 1)]);
    return random;
}

}  // namespace

NoiseTables::NoiseTables(std::uint32_t word) {
    static const std::array<Gradient, 256> circle = gradient_circle();
    std::array<std::uint8_t, 256> order{};
    Random random(word);
    random = shuffle(salts, random);
    random = shuffle(rows, random);
    random = shuffle(columns, random);
    shuffle(order, random);
    columns.back() = columns.front();
    rows.back() = rows.front();
    for (std::size_t i = 0; i < order.size(); ++i) gradients[i] = circle[order[i]];
}

const std::shared_ptr<const NoiseTables>& TableCache::of(std::uint32_t word) {
    // The generator never reads its seed's lowest bit.
    std::shared_ptr<const NoiseTables>& tables = tables_[word >> 1];
    if (!tables) tables = std::make_shared<NoiseTables>(word);
    return tables;
}

}  // namespace urtext::factorio
