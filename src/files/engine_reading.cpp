#include "files/engine_reading.hpp"

#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "files/zip_directory.hpp"

namespace urtext {

Result<Blob> read_as_engine(const FoundFile& file, Warnings* faults) {
    Warnings unheard;
    return file.member == nullptr
               ? read_file(file)
               : ArchiveAccess::read(*file.source->archive(), *file.member, faults ? faults : &unheard);
}

Warnings old_unzip_faults(const Source& archive) {
    const PartedFile& zip = ArchiveAccess::file(*archive.archive());
    const Array<Archive::Member> members = archive.archive()->members();
    const auto whole = [&](std::string message) {
        return Warnings{{Place{archive.name()}, std::move(message), Code::refused_archive, archive.name()}};
    };
    constexpr std::size_t longest_name = 255;
    const std::optional<std::uint64_t> counted = members_without_zip64(zip);
    if (!counted) return whole("it is a zip64 archive, in which the engine finds no file");
    if (members.size() > *counted)
        return whole(
            fmt::format("it has {} members, of which the engine finds {}", members.size(), *counted));
    Warnings faults;
    for (const Archive::Member& member : members) {
        if (member.name.size() > longest_name)
            faults.push_back(
                {Place{archive.location(member.name)},
                 fmt::format("its name has more than {} bytes, on which the engine crashes", longest_name),
                 Code::refused_name, std::string(member.name)});
        // A header that cannot be read at all is reported when the member is.
        const std::string_view field =
            unless_broken(guarded({}, [&] { return field_unlike_directory(zip, member); })).value_or("");
        if (!field.empty() && member.size > 0)
            faults.push_back({Place{archive.location(member.name), member.header_offset},
                              fmt::format("its header and the directory disagree on its {}, so the engine "
                                          "cannot open it",
                                          field),
                              Code::refused_archive, std::string(member.name)});
    }
    return faults;
}

}  // namespace urtext
