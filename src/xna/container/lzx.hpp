#pragma once

#include "core/reader.hpp"

namespace urtext::xna {

/// An XNB file's LZX chunks, which must give exactly `size` bytes. That is checked before any are reserved.
/// Throws a Failure.
Blob decompress_lzx(Reader chunks, std::uint32_t size);

}  // namespace urtext::xna
