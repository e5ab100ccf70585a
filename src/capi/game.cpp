// Mounting a game, and the questions that the command's verbs ask of it.
#include "capi/game.hpp"

#include "capi/monitor.hpp"
#include "urtext/check/check.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

GameOptions game_options(const urtext_game_options* options) {
    const urtext_game_options given = options_at("options", options, offsetof(urtext_game_options, module));
    const std::span pure = list_at("pure", given.pure, given.pure_count);
    const std::span addons = list_at("addons", given.addons, given.addon_count);
    GameOptions made;
    made.engine = name_at("engine", given.engine);
    made.dialect = name_at("dialect", given.dialect);
    made.entity_filter = name_at("entity_filter", given.entity_filter);
    made.pure_checksums.assign(pure.begin(), pure.end());
    made.addons.assign(addons.begin(), addons.end());
    made.module = path_at("module", given.module);
    made.all_addons = given.all_addons != 0;
    unwrap(made.types.add_all(type_sources_at("schemas", "schema", given.schemas, given.schema_count)));
    return made;
}

/// For an answer that would be wrong without a file that the system refused.
Answer complete_answer(Value json, Warnings warnings) {
    require_readable(warnings);
    return {std::move(json), std::move(warnings)};
}

Answer needs_answer(const std::vector<Dependency>& needs, Warnings warnings) {
    List records;
    for (const Dependency& need : needs) {
        Record record = to_record(need);
        record.push_back({"followed", need.is_followed});
        records.emplace_back(std::move(record));
    }
    return complete_answer(std::move(records), std::move(warnings));
}

}  // namespace

urtext_status urtext_game_mount(const urtext_text* paths, size_t path_count,
                                const urtext_game_options* options, urtext_game** game,
                                urtext_error** error) {
    return make(game, error, [&] {
        std::vector<std::filesystem::path> places;
        for (const urtext_text& path : list_at("paths", paths, path_count))
            places.push_back(path_at("paths", path));
        return unwrap(Game::mount(places, game_options(options)));
    });
}

urtext_status urtext_game_from_sources(urtext_source* const* sources, size_t source_count,
                                       const urtext_game_options* options, urtext_game** game,
                                       urtext_error** error) {
    return make(game, error, [&] {
        std::vector<SourcePtr> all;
        for (const urtext_source* source : list_at("sources", sources, source_count))
            all.push_back(use(source).source);
        return unwrap(Game::from_sources(std::move(all), game_options(options)));
    });
}

urtext_status urtext_game_about(const urtext_game* game, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Game& own = use(game).game;
        return Answer{Record{Field{"engine", own.engine()}, Field{"dialect", own.dialect()}}, own.warnings()};
    });
}

urtext_status urtext_game_ls(const urtext_game* game, const char* pattern, size_t pattern_size,
                             urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const std::string glob = name_at("pattern", pattern, pattern_size);
        const Listing files = use(game).game.files().list(glob.empty() ? "*" : glob);
        return complete_answer(records_of(files), files.warnings);
    });
}

urtext_status urtext_game_read(const urtext_game* game, const char* name, size_t name_size,
                               urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Game& own = use(game).game;
        const FoundFile file = unwrap(own.find(name_at("name", name, name_size)));
        Answer answer{to_record(file)};
        answer.add_bytes("bytes", unwrap(read_file(file)));
        return answer;
    });
}

urtext_status urtext_game_which(const urtext_game* game, const char* name, size_t name_size,
                                urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        Warnings warnings;
        const std::vector<Origin> origins = use(game).game.which(name_at("name", name, name_size), warnings);
        return complete_answer(records_of(origins), std::move(warnings));
    });
}

urtext_status urtext_game_info(const urtext_game* game, const char* target, size_t target_size,
                               urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        Summary summary;
        if (text_at("target", target, target_size).empty()) {
            summary.fields = use(game).game.summary(summary.warnings);
        } else {
            summary = unwrap(summary_of(target_at(game, target, target_size)));
        }
        return complete_answer(std::move(summary.fields), std::move(summary.warnings));
    });
}

urtext_status urtext_game_report(const urtext_game* game, const char* target, size_t target_size,
                                 const urtext_report_options* options, urtext_result** result,
                                 urtext_error** error) {
    return make(result, error, [&] {
        const urtext_report_options given = options_at("options", options);
        TargetReport report =
            unwrap(report_of(target_at(game, target, target_size), {given.native != 0, given.json != 0}));
        Answer answer{.warnings = std::move(report.warnings)};
        answer.add_text("bytes", std::move(report.text));
        return answer;
    });
}

urtext_status urtext_game_check(const urtext_game* game, const char* target, size_t target_size,
                                const urtext_check_options* options, urtext_monitor* monitor,
                                urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Game& own = use(game).game;
        const std::string word = name_at("target", target, target_size);
        const urtext_check_options given = options_at("options", options);
        const std::string_view baseline = text_at("baseline", given.baseline);
        const auto drop_known = [&](std::vector<check::Finding> findings) {
            if (!baseline.empty()) unwrap(check::drop_known(findings, baseline, "the baseline"));
            return findings;
        };
        drop_known({});  // So that a mistake in it shows at once.

        check::Options how;
        how.jobs = bounded_jobs(given.jobs);
        how.progress = sink_for(monitor);
        how.lists_each_missing = given.all != 0;
        constexpr ResolveOptions any_target{.folders = true, .patterns = ResolveOptions::Patterns::all};
        check::Outcome outcome =
            unwrap(word.empty() ? check::check_game(own, how)
                                : check::check_resolved(own, unwrap(own.resolve(word, any_target)), how));
        return Answer{Record{Field{"findings", records_of(drop_known(std::move(outcome.findings)))},
                             Field{"files", outcome.files}, Field{"levels", outcome.levels},
                             Field{"dialect", outcome.dialect}}};
    });
}

urtext_status urtext_game_needs(const urtext_game* game, const char* name, size_t name_size,
                                urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        Warnings warnings;
        const std::vector<Dependency> needs =
            unwrap(use(game).game.dependencies(name_at("name", name, name_size), warnings));
        return needs_answer(needs, std::move(warnings));
    });
}

urtext_status urtext_game_pack(const urtext_game* game, const char* name, size_t name_size,
                               const urtext_game* base, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Game& own = use(game).game;
        const Game* const known = base == nullptr ? nullptr : &use(base).game;
        Warnings warnings;
        std::vector<Dependency> needs = unwrap(own.dependencies(name_at("name", name, name_size), warnings));
        Blob archive = unwrap(own.pack(needs, known));
        Answer answer = needs_answer(needs, std::move(warnings));
        answer.add_bytes("bytes", std::move(archive));
        return answer;
    });
}
