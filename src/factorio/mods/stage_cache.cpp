#include "factorio/mods/stage_cache.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "level/cache/format.hpp"

namespace urtext::factorio {

StageCache::StageCache(const ModSet& set, level::CacheOptions options)
    : set_(set), options_(std::move(options)) {
    if (options_.folder.empty()) options_.folder = level::default_cache_folder();
    if (!options_.enabled || options_.folder.empty()) options_.read = options_.write = false;
    const std::string settings = json_of(set.saved_settings["startup"]);
    level::RecordWriter key;
    key.put(set.game_version);
    key.put(settings);
    for (const Mod& mod : set.mods) {
        key.put(mod.info.name);
        key.put(mod.info.version);
        key.put(mod.info.features);
        key.put(mod.lacks_media);
    }
    key_ = fast_hash(key.pieces());
}

std::optional<StageResult> StageCache::read() const {
    const std::filesystem::path path = level::cache_path(options_.folder, key_, "pack");
    level::Pack pack;
    level::VerifiedPayload payload;
    if (!options_.read || level::read_pack(path, pack) != level::RecordStatus::good ||
        pack.directory.slots.size() != 1 ||
        level::verify_record(pack.record(pack.directory.slots[0]), {key_}, payload) !=
            level::RecordStatus::good)
        return std::nullopt;
    level::RecordReader reader(payload.content);
    StageResult result;
    reader.get(result);
    // A file that cannot be read now is reported by the run, with the line that asks for it.
    const auto is_current = [&](const ScriptUse& use) {
        return guarded({}, [&] { return is_unchanged(set_, use); }).value_or(false);
    };
    if (!reader.is_whole() || !std::ranges::all_of(result.uses, is_current)) return std::nullopt;
    if (options_.write) platform::touch(path);
    return result;
}

void StageCache::write(const StageResult& result, const std::vector<std::string>& mods,
                       Warnings& warnings) const {
    if (!options_.write) return;
    const std::string game = "Factorio " + text_of(set_.game_version);
    const level::RecordLabel label{"prototypes", game};
    level::NewPayload payload;
    payload.content.put(result);
    payload.label.put(label);
    const Result<void> written = guarded({}, [&] {
        OutputFile file(level::cache_path(options_.folder, key_, "pack"), true);
        level::write_pack(file, {.level = game, .role = "data stage", .search_path = mods},
                          std::array{level::PackEntry{{key_}, payload}}, [] { return true; });
        file.commit();
        level::evict(options_.folder, options_.most_bytes);
    });
    if (!written)
        warnings.emplace_back(as_warning(written.error())).message += ", so the result is not cached";
}

}  // namespace urtext::factorio
