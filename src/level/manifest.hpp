// What an earlier load of a level opened. It is only ever a hint, and grants no access.
#pragma once

#include <filesystem>

#include "level/envelope.hpp"
#include "level/grant.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

struct ManifestEntry {
    std::string name;  ///< As it was asked for.
    std::string kind;
    Hash128 key{};  ///< That its record has or would have, which covers its owner's settings.
    Priority priority = Priority::normal;
    std::uint64_t first_use = 0;
    std::uint64_t uses = 0;
    std::uint64_t size = 0;
    Stamp stamp;
    std::optional<Hash128> content;  ///< Only if that stamp can be trusted to mean it.

    friend bool operator==(const ManifestEntry&, const ManifestEntry&) = default;
};

struct Manifest {
    std::string key;  ///< CacheKeys::manifest.
    std::string level;
    std::vector<ManifestEntry> entries;  ///< By priority, then by first use.

    friend bool operator==(const Manifest&, const Manifest&) = default;
};

void put_in_canonical_order(Manifest& manifest);

Verdict read_manifest(const Blob& file, std::string_view key, Manifest& manifest);
/// Throws a Failure.
void write_manifest(const std::filesystem::path& path, const Manifest& manifest);

}  // namespace urtext::level
