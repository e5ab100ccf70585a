// libspng holds a PNG to its specification. ioquake3 picks out the chunks that it needs wherever they are,
// and checks no sums. Such a file is put in order here.
#pragma once

#include <string>

#include "urtext/core/bytes.hpp"

namespace urtext {

struct PngChunks {
    Bytes header;
    Bytes palette;
    Bytes transparency;
    std::vector<Bytes> data;
    std::string flaw;  ///< The first one that libspng might overlook, or empty.
};

/// Takes what it can find, and never fails.
PngChunks find_png_chunks(Bytes file);

/// A file of those chunks alone. The checksum of its inflated data may still be wrong.
std::vector<std::uint8_t> orderly_png(const PngChunks& chunks);

}  // namespace urtext
