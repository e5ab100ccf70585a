#include "factorio/noise/spots.hpp"

#include <numeric>

#include "factorio/noise/evaluator.hpp"

namespace urtext::factorio {
namespace {

// A position that is farther out, or is no number, has no spot near it.
constexpr float farthest_position = 0x1p30f;
// The cache's size: several rows of regions across a wide area, in about a megabyte.
constexpr std::size_t most_kept = std::size_t{1} << 14;

ValueRange range_of(Lanes lanes, std::size_t count) {
    ValueRange range{*lanes.at(0), *lanes.at(0)};
    bool are_numbers = true;
    for (std::size_t i = 0; i < count; ++i) {
        const float value = *lanes.at(i);
        range.low = std::min(range.low, value);
        range.high = std::max(range.high, value);
        are_numbers &= !std::isnan(value);
    }
    return are_numbers ? range : ValueRange();
}

/// No candidate after the last that the rule keeps needs to be drawn.
Scatter scatter_for(const SpotRule& rule) {
    const std::size_t count =
        rule.point_count <= rule.skip_offset
            ? 0
            : rule.point_count - (rule.point_count - 1 - rule.skip_offset) % rule.skip_span;
    return {rule.region_size, rule.spacing, count, std::vector<float>(padded(count)),
            std::vector<float>(padded(count))};
}

}  // namespace

SpotField::SpotField(const Program::Spots& spots, const Kernels& kernels)
    : rule_(spots.rule),
      program_(*spots.program),
      kernels_(kernels),
      evaluator_(std::make_unique<Evaluator>(program_, kernels)),
      scatter_(scatter_for(rule_)),
      seed_(rule_.seed0) {}

SpotField::SpotField(SpotField&&) noexcept = default;
SpotField::~SpotField() = default;

void SpotField::evaluate(Lanes x, Lanes y, std::size_t count, float* out) {
    std::fill_n(out, count, rule_.basement);
    if (rule_.reach < 0 || raise_together(x, y, count, kernels_, out)) return;
    for (std::size_t i = 0; i < count; ++i)
        raise_together({x.at(i), 0}, {y.at(i), 0}, 1, plain_kernels(), out + i);
}

bool SpotField::for_each_near(ValueRange x, ValueRange y, const auto& visit) {
    if (!(std::max({-x.low, x.high, -y.low, y.high}) < farthest_position) ||
        f64(std::max(x.high - x.low, y.high - y.low)) > 2.0 * rule_.region_size)
        return false;

    // The slack covers the rounding of distances and of a far spot's position.
    const auto widened = [&](ValueRange range) {
        const double margin = f64(rule_.reach) * 1.001 + 1 + f64(std::abs(range.low)) * 0x1p-22;
        return std::pair(f64(range.low) - margin, f64(range.high) + margin);
    };
    const auto [west, east] = widened(x);
    const auto [north, south] = widened(y);
    for (std::int32_t row = region_of(north), last_row = region_of(south); row <= last_row; ++row) {
        for (std::int32_t column = region_of(west), last_column = region_of(east); column <= last_column;
             ++column) {
            for (const Spot& spot : spots_of(column, row)) {
                if (f64(spot.x) >= west && f64(spot.x) <= east && f64(spot.y) >= north &&
                    f64(spot.y) <= south)
                    visit(spot);
            }
        }
    }
    return true;
}

bool SpotField::raise_together(Lanes x, Lanes y, std::size_t count, const Kernels& kernels, float* out) {
    return for_each_near(range_of(x, count), range_of(y, count), [&](const Spot& spot) {
        kernels.raise_to_spot(spot, rule_.reach, x, y, count, out);
    });
}

float SpotField::highest_in(ValueRange x, ValueRange y) {
    float highest = rule_.basement;
    // No cone rises outwards, so each is highest at the point that is nearest to its centre.
    const auto raise = [&](const Spot& spot) {
        const float nearest_x = std::clamp(spot.x, x.low, x.high);
        const float nearest_y = std::clamp(spot.y, y.low, y.high);
        plain_kernels().raise_to_spot(spot, rule_.reach, {&nearest_x, 0}, {&nearest_y, 0}, 1, &highest);
    };
    return rule_.reach < 0 || for_each_near(x, y, raise) ? highest : HUGE_VALF;
}

void SpotField::notice_new_seed() {
    // The generator never reads its seed's lowest bit, so two seeds in a row draw the same candidates.
    if (program_.reads_seed || (rule_.seed0 ^ seed_) > 1) ++generation_;
    seed_ = rule_.seed0;
    evaluator_->notice_new_seed();
}

const std::vector<Spot>& SpotField::spots_of(std::int32_t column, std::int32_t row) {
    auto found = regions_.find({column, row});
    if (found == regions_.end()) {
        if (kept_ > most_kept) {
            regions_.clear();
            kept_ = 0;
        }
        // The proof pays only where it serves many seeds.
        const Region fresh{.is_barren = rule_.seed_term != Graph::zero && is_barren(column, row)};
        found = regions_.try_emplace({column, row}, fresh).first;
        ++kept_;
    }
    Region& region = found->second;
    if (region.generation != generation_ && !region.is_barren) {
        kept_ -= region.spots.size();
        region.spots.clear();
        draw_candidates(column, row);
        choose_spots(region.spots);
        kept_ += region.spots.size();
        region.generation = generation_;
    }
    return region.spots;
}

std::int64_t SpotField::start_of(std::int32_t region) const {
    const std::int64_t side = rule_.region_size;
    return region * side - side / 2;
}

bool SpotField::is_barren(std::int32_t column, std::int32_t row) const {
    const auto across = [&](std::int32_t region) {
        return range_between(static_cast<float>(start_of(region)),
                             static_cast<float>(start_of(region) + rule_.region_size - 1));
    };
    return has_no_spots(program_, across(column), across(row));
}

void SpotField::draw_candidates(std::int32_t column, std::int32_t row) {
    kernels_.scatter(Random((Random::word_at(column, row) + 7927 * rule_.seed1) ^ rule_.seed0), scatter_);
    const auto position = [&](std::int32_t region, float offset) {
        return static_cast<float>(start_of(region) + static_cast<std::int64_t>(offset));
    };
    candidates_.start(Batch::Shape::points);
    for (std::size_t i = rule_.skip_offset; i < scatter_.count; i += rule_.skip_span)
        candidates_.add(position(column, scatter_.across[i]), position(row, scatter_.down[i]));
    candidates_.finish();
}

void SpotField::choose_spots(std::vector<Spot>& spots) {
    const std::size_t count = candidates_.count;
    if (count == 0) return;
    evaluator_->run(candidates_);
    const float* const densities = evaluator_->output(0);
    const float* const quantities = evaluator_->output(1);
    const float* const radii = evaluator_->output(2);
    const float* const favourabilities = evaluator_->output(3);
    const auto side = static_cast<float>(rule_.region_size);
    const float target =
        std::accumulate(densities, densities + count, 0.0f) / static_cast<float>(count) * (side * side);

    ranking_.resize(count);
    for (std::uint32_t i = 0; i < count; ++i)
        ranking_[i] = {std::isnan(favourabilities[i]) ? INFINITY : -favourabilities[i], i};
    if (!std::ranges::is_sorted(ranking_)) std::ranges::sort(ranking_);

    float taken = 0;
    for (const auto& [rank, i] : ranking_) {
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
        spots.push_back({candidates_.across[i], candidates_.down[i], peak, peak / radius, quantity});
    }
}

bool has_no_spots(const Program& expressions, ValueRange x, ValueRange y) {
    RangeFinder finder(expressions);
    finder.run(x, y);
    return finder.output(0).high <= 0;
}

}  // namespace urtext::factorio
