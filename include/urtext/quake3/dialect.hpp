// The programs that load Quake 3's content. docs/check.md says how they differ.
#pragma once

namespace urtext::quake3 {

/// The first is ioquake3 with its default renderer, opengl2. Later releases may add more.
enum class Dialect { ioquake3, ioquake3_opengl1, quake3e, quakelive, darkplaces };

}  // namespace urtext::quake3
