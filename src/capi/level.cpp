// Levels through the cache.
#include <chrono>

#include "capi/game.hpp"
#include "capi/monitor.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

level::Options level_options(const urtext_level_options& given, urtext_monitor* monitor) {
    using enum level::Role;
    level::Options options;
    options.role = chosen("role", given.role, std::array{singleplayer, multiplayer, dedicated});
    options.settings = pairs_at("settings", given.settings, given.setting_count);
    options.cache.enabled = chosen("cache", given.cache, std::array{true, true, true, false});
    options.cache.read = given.cache != URTEXT_CACHE_WRITE_ONLY;
    options.cache.write = given.cache != URTEXT_CACHE_READ_ONLY;
    options.cache.folder = path_at("cache_folder", given.cache_folder);
    if (given.cache_bytes != 0) options.cache.most_bytes = given.cache_bytes;
    options.jobs = bounded_jobs(given.jobs);
    options.progress = sink_for(monitor);
    return options;
}

}  // namespace

struct urtext_level final : Handle {
    static constexpr std::string_view type_name = "urtext_level";

    /// Its generation is closed, so it has no threads and calls no monitor.
    struct Load {
        LoadedLevel level;
        double ready_ms = 0;
        Record explanation = {};
        level::LoadStats stats = {};
    };

    explicit urtext_level(Load own) : Handle(type_name), load(std::move(own)) {}

    const Load load;
};

const LoadedLevel& capi::loaded_level(const urtext_level* level) {
    return use(level).load.level;
}

urtext_status urtext_game_load(const urtext_game* game, const char* target, size_t target_size,
                               const urtext_level_options* options, urtext_monitor* monitor,
                               urtext_level** level, urtext_error** error) {
    return make(level, error, [&] {
        using Clock = std::chrono::steady_clock;
        const urtext_level_options given = options_at("options", options);
        const Clock::time_point start = Clock::now();
        urtext_level::Load load{unwrap(load_level(use(game).game, name_at("target", target, target_size),
                                                  level_options(given, monitor)))};
        load.ready_ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        if (given.explain != 0) load.explanation = to_record(load.level.generation.explain());
        load.stats = load.level.generation.close();
        return load;
    });
}

urtext_status urtext_level_info(const urtext_level* level, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const urtext_level::Load& load = use(level).load;
        Record fields = to_record(load.level, load.ready_ms);
        std::ranges::copy(load.explanation, std::back_inserter(fields));
        std::ranges::move(to_record(load.stats.counters), std::back_inserter(fields));
        Answer answer{std::move(fields), load.level.warnings()};
        std::ranges::copy(load.stats.warnings, std::back_inserter(answer.warnings));
        return answer;
    });
}

urtext_status urtext_level_arrays(const urtext_level* level, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] { return answer_of(unwrap(arrays_of(use(level).load.level.content))); });
}

urtext_status urtext_level_scene(const urtext_level* level, uint32_t collision, urtext_result** result,
                                 urtext_error** error) {
    return make(result, error,
                [&] { return answer_of(unwrap(scene_of(use(level).load.level, collision != 0))); });
}

urtext_status urtext_level_texture(const urtext_level* level, const char* name, size_t name_size,
                                   int32_t mip_level, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const std::map<std::string, const Texture*> textures = textures_of(use(level).load.level.content);
        const std::string wanted = name_at("name", name, name_size);
        if (!textures.contains(wanted))
            fail(ErrorCode::not_found, Place{wanted}, "the level has loaded no such image");
        return answer_of(*textures.at(wanted), mip_level);
    });
}

urtext_status urtext_level_texture_names(const urtext_level* level, urtext_result** result,
                                         urtext_error** error) {
    return make(result, error, [&] {
        List names;
        for (const auto& [name, texture] : textures_of(use(level).load.level.content))
            names.emplace_back(name);
        return Answer{std::move(names)};
    });
}
