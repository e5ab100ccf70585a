// The functions whose last bit differs between C libraries. Only these may be used for a result.
//
// They are made of IEEE's exactly specified operations alone, so every machine gives the same bits. Zeros,
// infinities and NaNs are treated as in C, and a NaN that they make is x86's. The f64 results are within one
// unit in the last place, or three for asin and acos. The f32 ones are those, rounded once.
#pragma once

#include "core/vector_math.hpp"

namespace urtext::math {

double sin(double angle);
double cos(double angle);
double asin(double sine);
double acos(double cosine);
double atan2(double y, double x);
double log(double value);
double log2(double value);
double log10(double value);
double exp(double exponent);
double exp2(double exponent);
/// Exact whenever a double holds the answer, which matters where that is halfway between two floats.
double pow(double base, double exponent);

inline float sin(float angle) {
    return f32(sin(f64(angle)));
}

inline float cos(float angle) {
    return f32(cos(f64(angle)));
}

inline float acos(float cosine) {
    return f32(acos(f64(cosine)));
}

inline float atan2(float y, float x) {
    return f32(atan2(f64(y), f64(x)));
}

inline float log2(float value) {
    return f32(log2(f64(value)));
}

inline float pow(float base, float exponent) {
    return f32(pow(f64(base), f64(exponent)));
}

inline float hypot(float x, float y) {
    return f32(std::sqrt(f64(x) * f64(x) + f64(y) * f64(y)));
}

}  // namespace urtext::math
