// Between the text of a map exchange string and its bytes, which end with their CRC-32. Faults are Failures.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"

namespace urtext::factorio {

/// The checksum is verified, and stays at the end.
std::vector<std::uint8_t> unpack_exchange_text(std::string_view text);
std::string pack_exchange_text(Bytes with_checksum);

}  // namespace urtext::factorio
