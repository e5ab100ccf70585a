// Reading an archive's members as id's engines do, which is both more and less than Archive::read() takes.
#pragma once

#include "urtext/files/search_path.hpp"

namespace urtext {

/// read_file(), but a wrong CRC is only added to `faults`, since the engines never look at it. What copies a
/// file must not use this: under a new CRC the damage could no longer be told.
[[nodiscard]] Result<Blob> read_as_engine(const FoundFile& file, Warnings* faults = nullptr);

/// What the engines' unzip, which is older than zip64, cannot find or open in an archive that we can read.
Warnings old_unzip_faults(const Source& archive);

/// Their way to what an Archive keeps to itself.
struct ArchiveAccess {
    static const PartedFile& file(const Archive& archive) { return archive.file_; }
    static Result<Blob> read(const Archive& archive, const Archive::Member& member, Warnings* faults) {
        return archive.read(member, faults);
    }
};

}  // namespace urtext
