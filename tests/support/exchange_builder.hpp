// Writes Factorio's map exchange strings.
#pragma once

#include <string>

namespace urtext::testing {

/// Compressed, in base64, and between its marks.
std::string packed_text(const std::string& bytes);
/// The same, with the checksum added.
std::string exchange_text(std::string bytes);
/// Version 2.0, with every map setting absent.
std::string sample_exchange_bytes();

}  // namespace urtext::testing
