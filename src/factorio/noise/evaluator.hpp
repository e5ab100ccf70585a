#pragma once

#include "factorio/noise/spots.hpp"

namespace urtext::factorio {

/// Runs one program, on one thread. It keeps its registers and spots from one batch to the next.
class Evaluator {
public:
    Evaluator(const Program& program, const Kernels& kernels);

    void run(const Batch& batch);
    /// A value for each lane of the last batch.
    const float* output(std::size_t index) const {
        return registers_ + program_.outputs[index] * register_size_;
    }
    /// One of the program's spot_noises.
    SpotField& spots(std::size_t index) { return spots_[index]; }

    /// To be called when the program has been given another seed.
    void notice_new_seed();

private:
    struct Resampled {
        Resampling sampling;
        std::unique_ptr<Evaluator> evaluator;
    };

    void run_whole(const Batch& batch);
    void execute(const Instruction& instruction, const Batch& batch, std::size_t count);
    void resample(const Instruction& instruction, const Batch& batch, float* out);
    float* register_at(std::uint32_t index) { return registers_ + index * register_size_; }

    const Program& program_;
    const Kernels& kernels_;
    std::vector<float> memory_;
    float* registers_ = nullptr;  // In memory_, at the start of a cache line.
    std::size_t register_size_ = 0;
    std::vector<SpotField> spots_;
    std::vector<Resampled> resampled_;
};

}  // namespace urtext::factorio
