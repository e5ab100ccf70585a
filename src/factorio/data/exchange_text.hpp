#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace urtext::factorio {

/// The bytes between ">>>" and "<<<", decoded and inflated, with their checksum verified and still at the
/// end. Throws a Failure.
std::vector<std::uint8_t> unpack_exchange_text(std::string_view text);

}  // namespace urtext::factorio
