#include "factorio/noise/evaluator.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::factorio {
namespace {

void write_positions(const Batch& batch, bool is_x, float* out) {
    const GridFrame& frame = batch.frame;
    const std::vector<float>& list = is_x ? batch.across : batch.down;
    const float origin = is_x ? frame.x : frame.y;
    const float step = frame.step;
    if (batch.shape == Batch::Shape::points) {
        std::ranges::copy(list, out);
    } else if (batch.shape == Batch::Shape::sites) {
        std::ranges::transform(list, out, [=](float index) { return index * step + origin; });
    } else {
        const auto stride = static_cast<std::int32_t>(frame.stride());
        for (std::int32_t row = 0; row < frame.rows; ++row, out += stride) {
            for (std::int32_t column = 0; column < stride; ++column)
                out[column] =
                    static_cast<float>(is_x ? frame.first_column + column : frame.first_row + row) * step +
                    origin;
        }
    }
}

void apply_penalty(const Penalty& penalty, const Batch& batch, const Operands& in, float* out) {
    Random random(
        Random::word_at(truncate_to_int(*in[0].at(0)), truncate_to_int(*in[1].at(0) + penalty.seed)));
    const bool is_grid = batch.shape == Batch::Shape::grid;
    const std::size_t width = is_grid ? batch.frame.columns : batch.count;
    for (std::size_t row = is_grid ? batch.frame.rows : 1; row-- > 0;) {
        const std::size_t start = row * padded(width);
        for (std::size_t i = start + width; i-- > start;) {
            const float source = *in[2].at(i);
            out[i] = source <= 0 ? source : f32(f64(source) - random.fraction() * f64(penalty.amplitude));
        }
        std::fill(out + start + width, out + start + padded(width), out[start + width - 1]);
    }
}

}  // namespace

Evaluator::Evaluator(const Program& program, const Kernels& kernels) : program_(program), kernels_(kernels) {
    spots_.reserve(program.spots.size());
    for (const Program::Spots& spots : program.spots) spots_.emplace_back(spots, kernels);
    for (const Program::Resampled& resampled : program.resampled)
        resampled_.push_back({Resampling(), std::make_unique<Evaluator>(*resampled.program, kernels)});
}

void Evaluator::notice_new_seed() {
    for (SpotField& field : spots_) field.notice_new_seed();
    for (const Resampled& resampled : resampled_) resampled.evaluator->notice_new_seed();
}

void Evaluator::run(const Batch& batch) {
    if (batch.count == 0) return;
    if (batch.shape != Batch::Shape::sites || !program_.needs_whole_batch) return run_whole(batch);
    run_whole(Batch(batch.frame));
    std::vector<std::vector<float>> picked(program_.outputs.size());
    for (std::size_t index = 0; index < picked.size(); ++index) {
        for (std::size_t site = 0; site < batch.count; ++site)
            picked[index].push_back(output(index)[batch.place_in_grid(site)]);
    }
    for (std::size_t index = 0; index < picked.size(); ++index)
        std::ranges::copy(picked[index], register_at(program_.outputs[index]));
}

void Evaluator::run_whole(const Batch& batch) {
    constexpr std::size_t line = 16;
    const std::size_t count = padded(batch.count);
    // The spare line keeps registers of 4096 bytes from competing for the same sets of the cache.
    register_size_ = count < 256 ? count : count + line;
    const std::size_t needed = register_size_ * program_.register_count;
    if (needed + line > memory_.size()) {
        if (needed > limits::batch_values)
            fail(ErrorCode::limit, {}, "a batch of {} positions needs more than {} values at once",
                 batch.count, limits::batch_values);
        memory_.resize(needed + line);
        void* start = memory_.data();
        std::size_t space = memory_.size() * sizeof(float);
        registers_ =
            static_cast<float*>(std::align(line * sizeof(float), needed * sizeof(float), start, space));
    }
    for (const Instruction& instruction : program_.instructions) execute(instruction, batch, count);
}

inline void Evaluator::execute(const Instruction& instruction, const Batch& batch, std::size_t count) {
    const auto lanes = [&](const Operand& operand) {
        return operand.is_constant ? Lanes{program_.constants[operand.index].data(), 0}
                                   : Lanes{register_at(operand.index), ~std::size_t{0}};
    };
    const Operands in{lanes(instruction.operands[0]), lanes(instruction.operands[1]),
                      lanes(instruction.operands[2])};
    float* const out = register_at(instruction.target);
    if (is_arithmetic(instruction.op)) return kernels_.arithmetic(instruction.op, in, count, out);
    switch (instruction.op) {
        case Op::octave: {
            const NoiseLayer& layer = program_.layers[instruction.detail];
            if (layer.is_at_position && batch.shape != Batch::Shape::points)
                return kernels_.grid_noise(layer, batch, in[2], out);
            return kernels_.point_noise(layer, in, count, out);
        }
        case Op::voronoi:
            return kernels_.voronoi(program_.voronois[instruction.detail], in[0], in[1], count, out);
        case Op::random_penalty: return apply_penalty(program_.penalties[instruction.detail], batch, in, out);
        case Op::spot_noise: return spots_[instruction.detail].evaluate(in[0], in[1], count, out);
        case Op::multisample: return resample(instruction, batch, out);
        default: return write_positions(batch, instruction.op == Op::x, out);
    }
}

void Evaluator::resample(const Instruction& instruction, const Batch& batch, float* out) {
    Resampled& resampled = resampled_[instruction.detail];
    if (instruction.offset == 0) {
        resampled.sampling.plan(batch, program_.resampled[instruction.detail].offsets);
        resampled.evaluator->run(resampled.sampling.batch());
    }
    resampled.sampling.pick(batch, instruction.offset, resampled.evaluator->output(0), out);
}

}  // namespace urtext::factorio
