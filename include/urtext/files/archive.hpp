// Zip archives. Sizes and offsets are in bytes. An Archive and its copies keep the file's content alive, as
// do the Blobs that they give. A broken directory fails the whole, and a broken member only its own read().
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext {

/// A file of which only the parts that are needed are read.
struct PartedFile {
    static PartedFile of(Blob whole);

    std::uint64_t size = 0;
    /// Is asked only for bytes that the file has, and on any thread.
    std::function<Result<Blob>(std::uint64_t offset, std::size_t count)> read;
};

/// A zip archive, such as a pk3: stored and deflated members, with or without zip64.
/// It is constant once opened, and any number of threads may read from it.
class Archive {
public:
    struct Member {
        std::string_view name;  ///< As stored, in no known encoding. It lives as long as members().
        std::uint64_t size = 0;
        std::uint64_t packed_size = 0;
        std::uint64_t header_offset = 0;
        std::uint32_t crc32 = 0;
        std::uint16_t method = 0;  ///< 0 stored, 8 deflated.
        bool encrypted = false;
    };

    /// Maps the file and reads its directory only.
    [[nodiscard]] static Result<Archive> open(const std::filesystem::path& path);
    /// `name` is for messages.
    [[nodiscard]] static Result<Archive> parse(Blob content, std::string name);
    [[nodiscard]] static Result<Archive> parse(PartedFile file, std::string name);

    /// In the order of the directory, with folders and repeated names.
    Array<Member> members() const { return members_; }
    /// The content of one of members(), checked against its size and CRC. A stored member is not copied.
    [[nodiscard]] Result<Blob> read(const Member& member) const;
    /// Its bytes as they lie in the archive: compressed, and not checked.
    [[nodiscard]] Result<Blob> stored_bytes(const Member& member) const;

private:
    friend struct ArchiveAccess;
    Archive(PartedFile file, std::string name, Array<Member> members);
    /// With `faults`, a wrong CRC goes there and is no error.
    Result<Blob> read(const Member& member, Warnings* faults) const;

    PartedFile file_;
    std::string name_;
    Array<Member> members_;
};

}  // namespace urtext
