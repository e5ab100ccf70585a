#include "factorio/noise/spots.hpp"

#include <numeric>
#include <optional>

#include "factorio/noise/evaluator.hpp"

namespace urtext::factorio {
namespace {

// A position that is farther out, or is no number, has no spot near it.
constexpr float farthest_position = 0x1p30f;
// The cache's size: several rows of regions across a wide area, in about a megabyte.
constexpr std::size_t most_kept = std::size_t{1} << 14;

struct Span {
    float low, high;
};

std::optional<Span> span_of(Lanes lanes, std::size_t count) {
    Span span{*lanes.at(0), *lanes.at(0)};
    bool is_near = true;
    for (std::size_t i = 0; i < count; ++i) {
        const float value = *lanes.at(i);
        span = {std::min(span.low, value), std::max(span.high, value)};
        is_near &= std::abs(value) < farthest_position;
    }
    return is_near ? std::optional(span) : std::nullopt;
}

}  // namespace

SpotField::SpotField(const Program::Spots& spots, const Kernels& kernels)
    : rule_(spots.rule),
      kernels_(kernels),
      evaluator_(std::make_unique<Evaluator>(*spots.program, kernels)) {}

SpotField::SpotField(SpotField&&) noexcept = default;
SpotField::~SpotField() = default;

void SpotField::evaluate(Lanes x, Lanes y, std::size_t count, float* out) {
    std::fill_n(out, count, rule_.basement);
    if (rule_.reach < 0 || raise_together(x, y, count, kernels_, out)) return;
    for (std::size_t i = 0; i < count; ++i)
        raise_together({x.at(i), 0}, {y.at(i), 0}, 1, plain_kernels(), out + i);
}

bool SpotField::raise_together(Lanes x, Lanes y, std::size_t count, const Kernels& kernels, float* out) {
    const std::optional<Span> across = span_of(x, count);
    const std::optional<Span> down = span_of(y, count);
    const double side = rule_.region_size;
    if (!across || !down || f64(std::max(across->high - across->low, down->high - down->low)) > 2 * side)
        return false;

    // The slack covers the rounding of distances and of a far spot's position.
    const auto widened = [&](Span span) {
        const double margin = f64(rule_.reach) * 1.001 + 1 + f64(std::abs(span.low)) * 0x1p-22;
        return std::pair(f64(span.low) - margin, f64(span.high) + margin);
    };
    const auto region = [&](double position) {
        return static_cast<std::int32_t>(std::floor(position / side + 0.5));
    };
    const auto [west, east] = widened(*across);
    const auto [north, south] = widened(*down);
    for (std::int32_t row = region(north), last_row = region(south); row <= last_row; ++row) {
        for (std::int32_t column = region(west), last_column = region(east); column <= last_column;
             ++column) {
            for (const Spot& spot : spots_of(column, row)) {
                if (f64(spot.x) >= west && f64(spot.x) <= east && f64(spot.y) >= north &&
                    f64(spot.y) <= south)
                    kernels.raise_to_spot(spot, rule_.reach, x, y, count, out);
            }
        }
    }
    return true;
}

const std::vector<Spot>& SpotField::spots_of(std::int32_t column, std::int32_t row) {
    if (const auto found = regions_.find({column, row}); found != regions_.end()) return found->second;
    if (kept_ > most_kept) {
        regions_.clear();
        kept_ = 0;
    }
    draw_candidates(column, row);
    std::vector<Spot> spots = choose_spots();
    kept_ += 1 + spots.size();
    return regions_[{column, row}] = std::move(spots);
}

void SpotField::draw_candidates(std::int32_t column, std::int32_t row) {
    Random random((Random::word_at(column, row) + 7927 * rule_.seed1) ^ rule_.seed0);
    const std::int64_t side = rule_.region_size;
    std::vector<std::pair<std::int64_t, std::int64_t>> accepted;
    float least_squared = rule_.spacing * rule_.spacing;
    candidates_.start(Batch::Shape::points);
    while (accepted.size() < rule_.point_count) {
        const std::int64_t x = column * side + random.draw() % side - side / 2;
        const std::int64_t y = row * side + random.draw() % side - side / 2;
        const bool is_crowded = std::ranges::any_of(accepted, [&](const auto& other) {
            const std::int64_t dx = x - other.first;
            const std::int64_t dy = y - other.second;
            return static_cast<float>(dx * dx + dy * dy) < least_squared;
        });
        if (is_crowded) {
            // It must reach zero, or a region with fewer tiles than points would never fill.
            least_squared = std::isnormal(least_squared) ? least_squared * (15.0f / 16) : 0;
            continue;
        }
        if (accepted.size() >= rule_.skip_offset &&
            (accepted.size() - rule_.skip_offset) % rule_.skip_span == 0)
            candidates_.add(static_cast<float>(x), static_cast<float>(y));
        accepted.emplace_back(x, y);
    }
    candidates_.finish();
}

std::vector<Spot> SpotField::choose_spots() {
    const std::size_t count = candidates_.count;
    if (count == 0) return {};
    evaluator_->run(candidates_);
    const float* const densities = evaluator_->output(0);
    const float* const quantities = evaluator_->output(1);
    const float* const radii = evaluator_->output(2);
    const float* const favourabilities = evaluator_->output(3);
    const auto side = static_cast<float>(rule_.region_size);
    const float target =
        std::accumulate(densities, densities + count, 0.0f) / static_cast<float>(count) * (side * side);

    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::pair(std::isnan(favourabilities[i]) ? INFINITY : -favourabilities[i], i);
    });

    std::vector<Spot> spots;
    float taken = 0;
    for (const std::size_t i : order) {
        if (!(taken < target)) break;
        float quantity = quantities[i];
        float radius = std::min(radii[i], rule_.reach);
        if (quantity <= 0 || radii[i] <= 0) continue;
        if (rule_.has_hard_target != 0) {
            const float cut = std::min(quantity, target - taken);
            radius *= fast_cube_root(cut / quantity);
            quantity = cut;
        }
        taken += quantity;
        // Not pi: the game has these digits.
        constexpr double rough_pi = 3.1416;  // NOLINT(modernize-use-std-numbers)
        const float peak = f32(3 * f64(quantity) / (f64(radius) * rough_pi * f64(radius)));
        spots.push_back({candidates_.across[i], candidates_.down[i], peak, peak / radius});
    }
    return spots;
}

}  // namespace urtext::factorio
