#include "quake3/dialects.hpp"

#include <array>

#include "core/reader.hpp"
#include "core/unless_broken.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {

std::span<const DialectRules> all_dialects() {
    static constexpr std::array table{
        DialectRules{.dialect = Dialect::ioquake3,
                     .name = "ioquake3",
                     .image_extensions = ".png .tga .jpg .jpeg .pcx .bmp .pvr .dds",
                     .image_companions = "_nh _n _s",
                     .script_override = ".mtr",
                     .has_lighting_stages = true,
                     .longest_drawn_patch_side = 32,
                     .zone_megabytes = 48},
        DialectRules{.dialect = Dialect::ioquake3_opengl1,
                     .name = "ioquake3-opengl1",
                     .image_extensions = ".tga .jpg .jpeg .png .pcx .bmp .pvr",
                     .zone_megabytes = 48},
        DialectRules{.dialect = Dialect::quake3e,
                     .name = "quake3e",
                     .image_extensions = ".png .tga .jpg .jpeg .pcx .bmp",
                     .has_first_person_environment = true},
        DialectRules{.dialect = Dialect::quakelive,
                     .name = "quakelive",
                     .telling_files = "scripts/factories.txt",
                     .shares_servers = false,
                     .is_open_source = false,
                     .image_extensions = ".tga .jpg .jpeg .png .pcx .bmp",
                     .material_keywords = "novlcollapse",
                     .last_map_version = 47},
        DialectRules{.dialect = Dialect::darkplaces,
                     .name = "darkplaces",
                     .telling_files = "progs.dat csprogs.dat effectinfo.txt",
                     .telling_companions = ".mapinfo .waypoints",
                     .shares_servers = false,
                     .image_extensions = ".tga .png .jpg .pcx",
                     .sound_extensions = ".wav .ogg",
                     .model_extensions = ".iqm .md3 .dpm .zym .psk .md2 .mdl .obj",
                     .image_companions = "_norm _bump _gloss _glow _luma _reflect",
                     .map_companions = ".mapinfo .waypoints .rtlights .ent",
                     .loads_external_lightmaps = true,
                     .is_ids = false,
                     .last_map_version = 47}};
    return table;
}

const DialectRules& rules_of(Dialect dialect) {
    return all_dialects()[static_cast<std::size_t>(dialect)];
}

std::optional<Dialect> dialect_by_names(const SearchPath& files, std::string_view map) {
    const auto exists = [&](std::string_view name) { return !files.find_all(name).empty(); };
    const auto lies_beside = [&](std::string_view extension) {
        return exists(std::string(without_extension(map)).append(extension));
    };
    for (const DialectRules& rules : all_dialects()) {
        if (std::ranges::any_of(split_words(rules.telling_files), exists) ||
            (!map.empty() && std::ranges::any_of(split_words(rules.telling_companions), lies_beside)))
            return rules.dialect;
    }
    return std::nullopt;
}

std::optional<Dialect> dialect_by_map_version(std::int32_t version) {
    const auto found = std::ranges::find_if(
        all_dialects(), [&](const DialectRules& rules) { return rules.takes_map_version(version); });
    return found == all_dialects().end() ? std::nullopt : std::optional(found->dialect);
}

Dialect dialect_of(const SearchPath& files) {
    if (const std::optional<Dialect> named = dialect_by_names(files, {})) return *named;
    // A map is inflated whole to see its version, and in most games the first one settles it.
    Listing maps = files.list_copies("maps/*.bsp");
    std::ranges::sort(maps, {}, [](const FoundFile& map) { return std::tie(map.size, map.name); });
    std::optional<Dialect> told;
    for (const FoundFile& map : maps) {
        std::optional<Dialect> own = dialect_by_names(files, map.name);
        if (const Blob content = own ? Blob() : unless_broken(read_file(map)).value_or(Blob());
            content.size() >= 8)
            own = dialect_by_map_version(load_unaligned<std::int32_t>(&content.bytes()[4]));
        if (own == Dialect::ioquake3 || (own && told && own != told)) return Dialect::ioquake3;
        if (own) told = own;
    }
    return told.value_or(Dialect::ioquake3);
}

}  // namespace urtext::quake3
