#pragma once

#include <map>

#include "factorio/noise/kernels.hpp"
#include "factorio/noise/ranges.hpp"

namespace urtext::factorio {

class Evaluator;

/// One spot_noise, with a cache of the spots in recently used regions.
class SpotField {
public:
    SpotField(const Program::Spots& spots, const Kernels& kernels);
    SpotField(SpotField&&) noexcept;
    ~SpotField();

    void evaluate(Lanes x, Lanes y, std::size_t count, float* out);
    /// What evaluate() never exceeds at these positions.
    float highest_in(ValueRange x, ValueRange y);

    /// The column or row of the region that holds a position.
    std::int32_t region_of(double position) const {
        return static_cast<std::int32_t>(std::floor(position / rule_.region_size + 0.5));
    }
    /// In the order in which the game chooses them. They last until the next call.
    const std::vector<Spot>& spots_of(std::int32_t column, std::int32_t row);

    /// To be called when the program has been given another seed.
    void notice_new_seed();

private:
    struct Region {
        std::vector<Spot> spots;
        std::uint64_t generation = 0;
        bool is_barren = false;  ///< Whatever the seed.
    };

    /// Visits the spots that may reach these positions. False if those are too far apart to share regions.
    bool for_each_near(ValueRange x, ValueRange y, const auto& visit);
    bool raise_together(Lanes x, Lanes y, std::size_t count, const Kernels& kernels, float* out);
    std::int64_t start_of(std::int32_t region) const;
    bool is_barren(std::int32_t column, std::int32_t row) const;
    void draw_candidates(std::int32_t column, std::int32_t row);
    void choose_spots(std::vector<Spot>& spots);

    const SpotRule& rule_;
    const Program& program_;
    const Kernels& kernels_;
    std::unique_ptr<Evaluator> evaluator_;
    Scatter scatter_;
    Batch candidates_;
    std::vector<std::pair<float, std::uint32_t>> ranking_;
    std::map<std::pair<std::int32_t, std::int32_t>, Region> regions_;
    std::size_t kept_ = 0;  // Regions plus spots in the cache.
    std::uint32_t seed_;
    std::uint64_t generation_ = 1;  // Rises when the spots change.
};

/// Whether a rule's density is nowhere above 0 at these positions, whatever the seed.
bool has_no_spots(const Program& expressions, ValueRange x, ValueRange y);

}  // namespace urtext::factorio
