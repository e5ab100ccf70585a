// Recognising a file, and what a Document does unless its format says otherwise.
#include "core/foreign_files.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "formats/engine.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::formats {

namespace fs = std::filesystem;

namespace {

/// Empty unless the target is a file on disk that the game may look around.
/// Whether that is the engine of the target's game, or the target lies on disk among that engine's files.
bool belongs_to_game_of(const Engine& engine, const Target& target) {
    if (target.game.engine() == engine.name) return true;
    const std::optional<fs::path> path = path_on_disk(target);
    if (!path) return false;
    const SearchPath files =
        GameState::of(target.game).behind(engine, folder_above(*path, "maps"), {}).files();
    const auto matches = [&](std::string_view glob) { return !files.list_copies(glob).empty(); };
    if (std::ranges::any_of(split_words(engine.telling_files), matches)) return true;

    constexpr std::size_t most_examined = 16;
    const Listing others = files.list("maps/*" + platform::to_utf8(path->extension()));
    return std::ranges::any_of(
        std::span(others).first(std::min(others.size(), most_examined)), [&](const FoundFile& file) {
            const Format* const format = format_by_extension(file.name);
            return format != nullptr && loads(engine, *format) && format->has_signature != nullptr &&
                   format->has_signature(unless_broken(read_file(file)).value_or(Blob()).text());
        });
}

}  // namespace

Document::Document(const Format& own_format, Target own_target)
    : format(own_format), target(std::move(own_target)) {
    refuse_misnamed(target.content.bytes(), file_name(target));
}

const std::string& file_name(const Target& target) {
    return target.name_in_game.empty() ? target.name : target.name_in_game;
}

const Format& recognise(const Target& target) {
    refuse_misnamed(target.content.bytes(), file_name(target));
    const std::string_view content = target.content.text();
    const auto fit = [&](const Format* format) {
        const bool is_named = has_extension_among(file_name(target), format->extensions);
        const bool is_signed = (format->has_signature != nullptr && format->has_signature(content)) ||
                               (is_named && format->has_form != nullptr && format->has_form(content));
        const bool is_games = is_named && !target.game.files().mounts().empty() &&
                              loads(*GameState::of(target.game).engine, *format);
        return std::tuple(is_signed, is_named, is_games);
    };
    const Format* best = std::ranges::max(all_formats(), {}, fit);
    const auto [has_signature, has_extension, is_games] = fit(best);
    if (has_signature) return *best;
    const ForeignKind* const kind = named_kind(target.content.bytes(), file_name(target));
    if (kind != nullptr && (kind->engine.empty() || !belongs_to_game_of(engine_named(kind->engine), target)))
        refuse_kind(*kind);
    if (has_extension) return *best;

    std::string extensions;
    for (const Format* format : all_formats())
        extensions += fmt::format(" {}", split_words(format->extensions)[0]);
    fail(ErrorCode::unsupported, {}, "unknown format: {}; Urtext reads{}",
         target.content.size() == 0 ? "the file is empty"
                                    : "it starts with " + quote(target.content.text().substr(0, 8)),
         extensions);
}

const Format* format_by_extension(std::string_view name) {
    const auto found = std::ranges::find_if(
        all_formats(), [&](const Format* format) { return has_extension_among(name, format->extensions); });
    return found == all_formats().end() ? nullptr : *found;
}

std::unique_ptr<Document> open_document(const Target& target) {
    const Format& format = recognise(target);
    return format.open(format, target);
}

bool loads(const Engine& engine, const Format& format) {
    return std::ranges::count(split_words(format.engines), engine.name) > 0;
}

const Engine& engine_for(const Format& format, const Game& game) {
    const Engine& own = *GameState::of(game).engine;
    const bool is_meant =
        !game.files().mounts().empty() || !game.options().engine.empty() || !game.options().dialect.empty();
    return format.engines.empty() || (is_meant && loads(own, format))
               ? own
               : engine_named(split_words(format.engines)[0]);
}

std::optional<fs::path> path_on_disk(const Target& target) {
    std::error_code absent;
    if (!target.name_in_game.empty() || !GameState::of(target.game).reads_disk) return std::nullopt;
    const fs::path path = platform::to_path(target.name);
    if (platform::descriptor_named(path) || !fs::is_regular_file(path, absent)) return std::nullopt;
    return platform::whole_path(path);
}

fs::path folder_above(const fs::path& file, std::string_view subfolders) {
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (std::ranges::count(split_words(subfolders), lower_case(platform::to_utf8(folder.filename()))) > 0)
            return folder.parent_path();
    }
    return file.parent_path();
}

fs::path Document::game_folder(const fs::path& file) {
    return folder_above(file, "maps models");
}

SearchPath with_target(const SearchPath& files, const std::string& name, const Target& target) {
    std::vector<Mount> mounts{
        {.source = single_file_source(name, target.content, target.name), .ignores_case = true}};
    std::ranges::copy(files.mounts(), std::back_inserter(mounts));
    return SearchPath(std::move(mounts));
}

const Target& Document::placed() {
    if (placed_ || !target.name_in_game.empty()) return placed_ ? *placed_ : target;
    const std::optional<fs::path> file = path_on_disk(target);
    if (!file)
        return placed_.emplace(
            Target{target.name, target.content, std::string(last_part_of(target.name)), target.game});

    const GameState& game = GameState::of(target.game);
    const fs::path folder = game_folder(*file);
    const std::string name = platform::to_utf8(file->lexically_relative(folder));
    return placed_.emplace(
        Target{target.name, target.content, name,
               game.behind(engine_for(format, target.game), folder, with_extension(name, ""))});
}

List bounds_list(const std::optional<Bounds>& bounds) {
    if (!bounds) return {};
    const auto& [mins, maxs] = *bounds;
    return {mins[0], mins[1], mins[2], maxs[0], maxs[1], maxs[2]};
}

void report_triangles(std::span<const std::uint32_t> indices, Report& report) {
    for (std::size_t i = 0; i < indices.size(); i += 3)
        report.record("TRIANGLE").number("index", i / 3).number("vertices", indices.subspan(i, 3));
}

void report_summary(const Record& fields, Report& report) {
    report.record("SUMMARY");
    for (const auto& [name, value] : fields) report.value(name, value);
}

void Document::report(const ReportOptions& /*options*/, Report& report) {
    report_summary(summary(), report);
}

void Document::add_missing(const Dependency& need, Code code) {
    const bool is_direct = need.needed_by.starts_with("level ") || need.needed_by.empty();
    warnings.push_back({Place{target.name},
                        fmt::format("the game lacks the {} {}{}", need.kind, quote(need.name),
                                    is_direct ? "" : ", for " + need.needed_by),
                        code, need.name});
}

// That is how SearchPath::find_if_any() passes on a refusal.
void require_findable(const std::optional<FoundFile>& file) {
    if (file && file->member == nullptr && file->size == 0) unwrap(read_file(*file));
}

std::optional<std::vector<Dependency>> Document::verified_dependencies() {
    std::optional<std::vector<Dependency>> needs = dependencies();
    for (std::size_t i = 0; needs && i < needs->size(); ++i) require_findable((*needs)[i].file);
    return needs;
}

bool Document::check(Extent /*extent*/) {
    for (const Dependency& need : verified_dependencies().value_or(std::vector<Dependency>())) {
        if (!need.file) add_missing(need);
    }
    return false;
}

void Document::export_to(Exporter& exporter) {
    if (format.category != Category::level && format.category != Category::model)
        fail(ErrorCode::unsupported, {}, "the format {} cannot be exported", format.name);
    exporter.add_scene([&](const SceneOptions& options) { return scene(options); });
}

scene::Scene Document::scene(const SceneOptions& /*options*/) {
    fail(ErrorCode::unsupported, {}, "the format {} is no level and no model", format.name);
}

Arrays Document::arrays() {
    fail(ErrorCode::unsupported, {}, "the format {} has no arrays of its own", format.name);
}

Texture Document::first_texture() {
    fail(ErrorCode::unsupported, {}, "the format {} is no image", format.name);
}

AnyCollision Document::collision(const CollisionRequest& /*request*/) {
    fail(ErrorCode::unsupported, {}, "found the format {}, expected a level, a .cm or a static model",
         format.name);
}

idtech4::Cm Document::built_cm(unsigned /*jobs*/) {
    fail(ErrorCode::unsupported, {}, "found the format {}, expected an id Tech 4 map or static model",
         format.name);
}

idtech4::FinishedModels Document::finished() {
    fail(ErrorCode::unsupported, {}, "found the format {}, expected a .proc or a static model of id Tech 4",
         format.name);
}

Warnings finished_warnings(Warnings warnings, const Target& target) {
    require_readable(warnings);
    warnings.insert(warnings.begin(), target.warnings.begin(), target.warnings.end());
    for (Warning& warning : warnings) {
        if (warning.name.empty())
            warning.name = warning.place.file == target.name ? file_name(target) : warning.place.file;
    }
    return warnings;
}

scene::Scene finished_scene(scene::Scene scene, const Target& target) {
    scene.name = target.definition.empty() ? stem_of(file_name(target)) : last_part_of(target.definition);
    scene.warnings = finished_warnings(std::move(scene.warnings), target);
    return scene;
}

}  // namespace urtext::formats

namespace urtext {

namespace {

std::optional<formats::Category> category_of(const Target& target) {
    return unless_broken(guarded({}, [&] { return formats::recognise(target).category; }));
}

Result<Summary> summary_by(const Target& target, const auto& own_fields) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        Record fields{
            {"file", target.name}, {"format", document->format.name}, {"bytes", target.content.size()}};
        std::ranges::move(std::invoke(own_fields, *document), std::back_inserter(fields));
        return Summary{std::move(fields), formats::finished_warnings(std::move(document->warnings), target)};
    });
}

}  // namespace

Result<Summary> summary_of(const Target& target) {
    return summary_by(target, &formats::Document::summary);
}

Result<Summary> finished_summary_of(const Target& target) {
    return summary_by(
        target, [](formats::Document& document) { return formats::finished_fields(document.finished()); });
}

Result<TargetReport> report_of(const Target& target, const ReportOptions& options) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        if (options.native && !document->has_native_report())
            fail(ErrorCode::invalid_argument, {}, "only a Quake 3 map has a native report");
        Report report(options.json);
        document->report(options, report);
        return TargetReport{std::move(report).finish(),
                            formats::finished_warnings(std::move(document->warnings), target)};
    });
}

bool is_level(const Target& target) {
    return category_of(target) == formats::Category::level;
}

bool is_demo(const Target& target) {
    return category_of(target) == formats::Category::recording;
}

Result<scene::Scene> scene_of(const Target& target, const SceneOptions& options) {
    return guarded(target.name, [&] {
        return formats::finished_scene(formats::open_document(target)->scene(options), target);
    });
}

}  // namespace urtext
