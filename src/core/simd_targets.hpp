// Include this before any of Highway's headers.
#pragma once

// On Arm64 the one target is NEON, which every such processor has. SVE's vectors cannot be members of a
// struct.
#if (defined(__aarch64__) || defined(_M_ARM64)) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
