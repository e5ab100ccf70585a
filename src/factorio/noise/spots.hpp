#pragma once

#include <map>

#include "factorio/noise/kernels.hpp"

namespace urtext::factorio {

class Evaluator;

/// One spot_noise, with a cache of the spots in recently used regions.
class SpotField {
public:
    SpotField(const Program::Spots& spots, const Kernels& kernels);
    SpotField(SpotField&&) noexcept;
    ~SpotField();

    void evaluate(Lanes x, Lanes y, std::size_t count, float* out);

private:
    /// False if the lanes lie too far apart to share their regions.
    bool raise_together(Lanes x, Lanes y, std::size_t count, const Kernels& kernels, float* out);
    const std::vector<Spot>& spots_of(std::int32_t column, std::int32_t row);
    void draw_candidates(std::int32_t column, std::int32_t row);
    std::vector<Spot> choose_spots();

    const SpotRule& rule_;
    const Kernels& kernels_;
    std::unique_ptr<Evaluator> evaluator_;
    Batch candidates_;
    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Spot>> regions_;
    std::size_t kept_ = 0;  // Regions plus spots in the cache.
};

}  // namespace urtext::factorio
