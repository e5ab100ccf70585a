#pragma once

#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

/// Turns the order of search into that of a pure server's client.
std::vector<Mount> restrict_to_pure(std::vector<Mount> mounts, std::span<const std::int32_t> checksums,
                                    Dialect dialect, Warnings& warnings);

/// As the engine prints it.
std::string checksum_text(std::int32_t checksum);
/// `reason` says where the checksum comes from.
Warning missing_pk4(std::int32_t checksum, std::string_view reason);

enum class Purity {
    never,    ///< It holds only what players may change, such as fonts and speech.
    neutral,  ///< It is on a server's list once a file has been read from it.
    always,
};

/// `pk4` must have an archive.
Purity purity_of(const Source& pk4, Dialect dialect);

}  // namespace urtext::idtech4
