// The engine reads its waves from tables of 1024 steps.
#pragma once

namespace urtext::quake3 {

/// From 0 up to 1. It is 0 for what is not finite.
double fraction_of(double number);

/// `turns` of a whole period.
float table_sine(double turns);

/// Smooth, from -1 to 1. The engine's is made of the C library's random numbers, so ours differs.
float smooth_noise(double place);

}  // namespace urtext::quake3
