#include <algorithm>

#include "core/portable_math.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "quake3/frame.hpp"

namespace urtext::quake3 {
namespace {

using Matrix = std::array<Vec3, 3>;

// The engine widens to f64, computes and rounds.
Word result_of(double value) {
    return std::bit_cast<std::int32_t>(f32(value));
}

// strncpy. The source needs no NUL if it fills the target.
void copy_string(const Arguments& arguments) {
    const std::span<std::uint8_t> target = arguments.buffer(0, arguments.integer(2));
    if (target.empty()) return;
    const std::span<const std::uint8_t> source = arguments.memory.rest(arguments.words[1]);
    const std::size_t length =
        strnlen(reinterpret_cast<const char*>(source.data()), std::min(source.size(), target.size()));
    if (length == source.size() && length < target.size())
        arguments.text(1);  // Reports that it does not end.
    std::memmove(target.data(), source.data(), length);
    std::ranges::fill(target.subspan(length), 0);
}

Matrix multiply(const Matrix& a, const Matrix& b) {
    Matrix product{};
    for (std::size_t row = 0; row < 3; ++row) {
        const Vec3& across = a[row];
        for (std::size_t column = 0; column < 3; ++column) {
            const Vec3 down{b[0][column], b[1][column], b[2][column]};
            product[row][column] =
                with_x86_nan(dot(across, down), across[0], down[0], across[1], down[1], across[2], down[2]);
        }
    }
    return product;
}

// The axis along which the vector is shortest, projected onto the plane across the vector.
Vec3 perpendicular_to(const Vec3& vector) {
    std::size_t shortest = 0;
    float least = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::abs(vector[axis]) < least) least = std::abs(vector[shortest = axis]);
    }
    Vec3 unit{};
    unit[shortest] = 1;
    const float inverse = 1 / dot(vector, vector);
    Vec3 projected = unit - vector * inverse * (dot(vector, unit) * inverse);
    normalise(projected);
    for (float& component : projected) component = with_x86_nan(component, vector[0], vector[1], vector[2]);
    return projected;
}

void angle_vectors(const Arguments& arguments) {
    const Frame frame(arguments.vector(0));
    const Matrix forward_right_up{frame.rows[0], -frame.rows[1], frame.rows[2]};
    for (std::size_t i = 0; i < 3; ++i) {
        if (!arguments.is_null(1 + i)) arguments.write(1 + i, forward_right_up[i]);
    }
}

}  // namespace

Word library_call(std::int32_t number, const Arguments& arguments) {
    const double x = f64(arguments.real(0));
    switch (static_cast<Call>(number)) {
        case Call::memset:
            std::ranges::fill(arguments.buffer(0, arguments.integer(2)),
                              static_cast<std::uint8_t>(arguments.integer(1)));
            return 0;
        case Call::memcpy:
            if (const std::span<std::uint8_t> target = arguments.buffer(0, arguments.integer(2));
                !target.empty()) {
                std::memmove(target.data(), arguments.buffer(1, arguments.integer(2)).data(), target.size());
            }
            return 0;
        case Call::strncpy: copy_string(arguments); return arguments.words[0];
        case Call::sin: return result_of(math::sin(x));
        case Call::cos: return result_of(math::cos(x));
        case Call::atan2: return result_of(math::atan2(x, f64(arguments.real(1))));
        case Call::sqrt: return std::bit_cast<std::int32_t>(with_x86_nan(f32(std::sqrt(x)), f32(x)));
        case Call::floor: return result_of(std::floor(x));
        case Call::ceil: return result_of(std::ceil(x));
        case Call::matrix_multiply:
            arguments.write(2, multiply(arguments.read<Matrix>(0), arguments.read<Matrix>(1)));
            return 0;
        case Call::angle_vectors: angle_vectors(arguments); return 0;
        case Call::perpendicular_vector: arguments.write(0, perpendicular_to(arguments.vector(1))); return 0;
        default: fail(ErrorCode::invalid_argument, {}, "system call {} is none of the library's", number);
    }
}

}  // namespace urtext::quake3
