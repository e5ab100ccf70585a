#pragma once

#include <functional>

#include "urtext/core/bytes.hpp"

namespace urtext::level {

/// Whether a WAVE, Ogg, PNG or JPEG file is made of whole frames that end exactly at its end. Any other
/// content is opaque, and passes. `goes_on` is asked after every `chunk_bytes`; if it says no, so does this.
bool is_well_framed(Bytes content, std::size_t chunk_bytes, const std::function<bool()>& goes_on);

}  // namespace urtext::level
