#pragma once

#include <string>

#include "urtext/core/bytes.hpp"

namespace urtext::bench {

/// An XNB file's LZX chunks without their sizes, which is how libmspack wants them.
std::string join_chunks(Bytes chunks);

/// Fills `output`, which has the payload's size.
void decompress_with_mspack(const std::string& stream, std::string& output);

}  // namespace urtext::bench
