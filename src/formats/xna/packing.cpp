#include "urtext/formats/packing.hpp"

#include "core/slashed_names.hpp"
#include "files/output_file.hpp"
#include "formats/engine.hpp"
#include "formats/xna/game_assemblies.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

/// A stranger's folder must not bring a file from elsewhere into an asset, so no link is followed.
Blob read_within(const std::filesystem::path& folder, const std::string& name, const Game& game) {
    const std::filesystem::path path = unwrap(path_inside(folder, name));
    if (std::error_code absent; !is_regular_file(path, absent) && exists(path, absent))
        fail(ErrorCode::malformed, {}, "it is no plain file");
    if (game.options().on_use) game.options().on_use(path);
    return unwrap(read_file(path));
}

/// The mounted folder that holds it. Nothing for a file of an archive or of a program's own source.
std::optional<std::filesystem::path> folder_on_disk(const FoundFile& file, const Game& game) {
    const std::filesystem::path folder = platform::to_path(file.source->name());
    std::error_code absent;
    const bool is_on_disk =
        formats::GameState::of(game).reads_disk && file.member == nullptr && is_directory(folder, absent);
    return is_on_disk ? std::optional(folder) : std::nullopt;
}

Blob read_beside(const Target& target, const std::string& name, std::vector<std::string>& used) {
    if (const std::optional<std::filesystem::path> file = formats::path_on_disk(target)) {
        used.push_back(platform::to_utf8(file->parent_path() / platform::to_path(name)));
        return read_within(file->parent_path(), name, target.game);
    }
    const std::string in_game = std::string(folders_of(target.name_in_game)) + name;
    const FoundFile file = unwrap(target.game.files().find(in_game));
    used.push_back(file.name);
    const std::optional<std::filesystem::path> folder = folder_on_disk(file, target.game);
    return folder ? read_within(*folder, file.name, target.game) : unwrap(read_file(file));
}

}  // namespace

Result<xna::Unpacked> unpack_target(const Target& target, std::string_view stem) {
    return guarded(target.name, [&] {
        if (!target.content.text().starts_with("XNB")) {
            if (const formats::Format& format = formats::recognise(target); format.name != "xnb")
                fail(ErrorCode::unsupported, {}, "found the format {}, expected an XNB", format.name);
            formats::open_document(target);
        }
        const std::string own_stem(stem.empty() ? stem_of(formats::file_name(target)) : stem);
        xna::Unpacked made = unwrap(xna::unpack(unwrap(xna::parse_container(target.content, target.name)),
                                                target.name, {own_stem, formats::types_for(target)}));
        made.warnings = formats::finished_warnings(std::move(made.warnings), target);
        return made;
    });
}

Result<PackedTarget> pack_target(const Target& target, xna::Compression compression,
                                 const xna::Header& header) {
    return guarded(target.name, [&] {
        const std::optional<FoundFile> own = target.game.files().find_if_any(target.name_in_game);
        if (const auto folder = own ? folder_on_disk(*own, target.game) : std::nullopt)
            unwrap(path_inside(*folder, own->name));
        std::vector<std::string> used;
        const auto beside = [&](const std::string& name) {
            return guarded(name, [&] { return read_beside(target, name, used); });
        };
        Result<xna::Packed> made = xna::pack(target.content, formats::file_name(target), beside,
                                             {compression, header, formats::types_for(target)});
        if (!made && made.error().place.file == formats::file_name(target))
            made.error().place.file = target.name;
        PackedTarget packed{unwrap(std::move(made)), std::move(used)};
        for (Warning& warning : packed.warnings) warning.place.file = target.name;
        packed.warnings = formats::finished_warnings(std::move(packed.warnings), target);
        return packed;
    });
}

}  // namespace urtext
