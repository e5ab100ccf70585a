#include "idtech4/level/sources.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"
#include "idtech4/map/overlay.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {

std::optional<FoundFile> find_source(const SearchPath& files, std::string_view name,
                                     const DialectRules& rules) {
    if (const std::string compiled = fmt::format("{}c", name);
        rules.compiled_text && is_compiled_name(compiled)) {
        if (std::optional<FoundFile> file = files.find_if_any(compiled)) return file;
    }
    return files.find_if_any(name);
}

Result<LevelSources> find_level(const SearchPath& files, std::string_view level, const DialectRules& rules) {
    const std::string_view bare = without_extension(level);
    for (const std::string& name : {std::string(bare), fmt::format("maps/{}", bare), std::string(level),
                                    fmt::format("maps/{}", level)}) {
        const auto with = [&](std::string_view extension) {
            return find_source(files, name + std::string(extension), rules);
        };
        LevelSources sources{
            .name = name, .map = rules.regions ? with(".reg") : std::nullopt, .collision = with(".cm")};
        if (!sources.map) sources.map = with(".map");
        if (rules.overlays) sources.overlay = with(overlay_ending);
        if (auto packed = rules.packed_worlds ? with(".MD5RProc") : std::nullopt)
            sources.worlds.push_back(std::move(*packed));
        if (auto world = with(".proc")) sources.worlds.push_back(std::move(*world));
        if (std::optional<FoundFile> named =
                files.find_if_any(name + std::string(level.substr(bare.size())))) {
            if (has_extension_among(named->name, ".map .mapc .reg")) sources.map = named;
            if (has_extension_among(named->name, ".proc .procc .MD5RProc .MD5RProcc"))
                sources.worlds = {*named};
        }
        if (sources.map || !sources.worlds.empty()) return sources;
    }
    return tl::unexpected(
        Error{ErrorCode::not_found, Place{std::string(level)}, "the game has no .map or .proc of that name"});
}

}  // namespace urtext::idtech4
