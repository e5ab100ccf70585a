#include "core/failure.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/mods/stage_cache.hpp"
#include "urtext/factorio/definitions.hpp"

namespace urtext::factorio {

Result<Definitions> Definitions::from_game(const std::filesystem::path& game, const GameOptions& options,
                                           GameReport* report) {
    GameReport unwanted;
    GameReport& told = report ? *report : unwanted;
    told = {};
    return guarded({}, [&] {
        const ModSet set = find_mods(game, options);
        told.warnings = set.warnings;
        for (const Mod& mod : std::span(set.mods).subspan(1))
            told.mods.push_back(fmt::format("{} {}", mod.info.name, text_of(mod.info.version)));

        const StageCache cache(set, options.cache);
        std::optional<StageResult> result = cache.read();
        told.was_cached = result.has_value();
        if (!result) {
            result = run_stages(set, options);
            cache.write(*result, told.mods, told.warnings);
        }
        for (const Warning& warning : result->warnings)
            told.warnings.emplace_back(warning).place.file = set.settings_file;

        constexpr std::string_view name = "data.raw";
        auto catalog =
            std::make_shared<Catalog>(unwrap(guarded(name, [&] { return read_dump(result->json, name); })));
        catalog->version = set.game_version;
        return Definitions(std::move(catalog));
    });
}

}  // namespace urtext::factorio
