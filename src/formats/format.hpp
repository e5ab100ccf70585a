// What a format is: a Document that answers for one file, and a row in table.cpp. All here throws a Failure.
#pragma once

#include "core/failure.hpp"
#include "formats/exporter.hpp"
#include "idtech4/drawing/standalone_model.hpp"
#include "quake3/replay/playback.hpp"
#include "report/writer.hpp"
#include "urtext/formats/arrays.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/formats/report.hpp"

namespace urtext::formats {

class Document;

/// The first two can be drawn, and the first four exported.
enum class Category {
    level,
    model,
    image,
    media,
    recording,    ///< Of a game, which is drawn like a level.
    definitions,  ///< Of materials and the like, by name.
    archive,
    other,
};

struct Format {
    std::string_view name;
    /// Between spaces. They choose among formats with one signature, and claim a file that no signature does,
    /// so that a damaged one gets its own format's error.
    std::string_view extensions;
    /// Those that load it, between spaces. In a game of another engine, the rules of the first apply.
    std::string_view engines;
    Category category;
    bool (*has_signature)(std::string_view content);  ///< May be null.
    std::unique_ptr<Document> (*open)(const Format& format, const Target& target);
    /// Above 0 if load_level() takes it. Of the files of one level, the lowest stands for all.
    int level_rank = 0;
    /// In a file that has one of its extensions, this counts as a signature. It may be null.
    bool (*has_form)(std::string_view content) = nullptr;
};

/// An XNA asset with all that it refers to.
struct LinkedAsset {
    std::string name;
    std::shared_ptr<const xna::Asset> asset;
    Game game;
    Warnings warnings;
};

/// What `draw` has a renderer for. A plain scene is shown without materials.
using Drawable = std::variant<AnyLevel, quake3::Figure, quake3::Replay, idtech4::StandaloneModel, LinkedAsset,
                              scene::Scene>;

/// What a file is checked as a part of.
enum class Extent { whole_game, pattern, itself };

/// One file, which it parses once. Only summary() is required. For one thread at a time.
class Document {
public:
    /// Refuses a file of a known other kind that has this format's name.
    Document(const Format& own_format, Target own_target);
    virtual ~Document() = default;

    virtual Record summary() = 0;
    /// By default the summary, as one record.
    virtual void report(const ReportOptions& options, Report& report);
    virtual bool has_native_report() const { return false; }
    /// The files that it names, or nothing if that is not known. Those that are not `is_followed` are asked
    /// in turn.
    virtual std::optional<std::vector<Dependency>> dependencies() { return std::nullopt; }
    /// Adds to `warnings` what parsing has not found: by default the dependencies that are missing. Gives
    /// whether a level was followed to what it needs.
    virtual bool check(Extent extent);
    /// By default its scene, as a .glb.
    virtual void export_to(Exporter& exporter);
    virtual scene::Scene scene(const SceneOptions& options);
    virtual Drawable drawable(const SceneOptions& options) { return scene(options); }
    /// Its warnings are added to `warnings`.
    virtual Arrays arrays();
    virtual Texture first_texture();
    virtual AnyCollision collision(const CollisionRequest& request);
    virtual idtech4::Cm built_cm(unsigned jobs);
    /// As the engine holds it after loading.
    virtual idtech4::FinishedModels finished();

    /// dependencies(), unless the system refuses to tell whether one exists.
    std::optional<std::vector<Dependency>> verified_dependencies();
    /// The target with a name in a game, where it finds what it refers to.
    const Target& placed();

    const Format& format;
    const Target target;
    Warnings warnings;

protected:
    /// For a file on disk: the game folder that it seems to belong to.
    virtual std::filesystem::path game_folder(const std::filesystem::path& file);
    void add_missing(const Dependency& need, Code code = Code::missing_dependency);

private:
    std::optional<Target> placed_;
};

/// A level is shown as load_level() gives it, so its constructor must not parse the file as well.
class LevelDocument : public Document {
public:
    using Document::Document;
    scene::Scene scene(const SceneOptions& options) override;
    Drawable drawable(const SceneOptions& options) override { return loaded(options); }

private:
    const AnyLevel& loaded(const SceneOptions& options);

    std::optional<AnyLevel> level_;
};

/// For a row's `open`.
template <class Kind>
std::unique_ptr<Document> open_as(const Format& format, const Target& target) {
    return std::make_unique<Kind>(format, target);
}

std::span<const Format* const> all_formats();
/// By its signature, and otherwise by its extension. A known kind that has no format is refused by name.
const Format& recognise(const Target& target);
/// Null if none has it.
const Format* format_by_extension(std::string_view name);
std::unique_ptr<Document> open_document(const Target& target);

/// The name that has its extension: that in the game, if it has one.
const std::string& file_name(const Target& target);
/// Nothing unless it is a file on disk that was named by its path.
std::optional<std::filesystem::path> path_on_disk(const Target& target);
/// The nearest folder above `file` that holds it in one of `subfolders`, or else its own.
std::filesystem::path folder_above(const std::filesystem::path& file, std::string_view subfolders);
/// `files`, in which the target is found as `name`.
SearchPath with_target(const SearchPath& files, const std::string& name, const Target& target);
/// A game in which the engine finds the document as a level's file, and that file's name.
std::pair<Game, std::string> game_with_level(Document& document);
scene::Scene scene_of_asset(const xna::Asset& asset, bool collision);
scene::Scene scene_of_level(const AnyLevel& level, const SearchPath& files, std::string_view entity_filter,
                            const SceneOptions& options);

/// Throws if the system refused to tell whether the file exists.
void require_findable(const std::optional<FoundFile>& file);

/// As the caller gets them: each has a name, and a failure of the system is thrown.
Warnings finished_warnings(Warnings warnings, const Target& target);
scene::Scene finished_scene(scene::Scene scene, const Target& target);

Record finished_fields(const idtech4::FinishedModels& finished);

/// The least three coordinates and then the greatest, or none.
List bounds_list(const std::optional<Bounds>& bounds);
void report_triangles(std::span<const std::uint32_t> indices, Report& report);

/// As one record of the kind SUMMARY.
void report_summary(const Record& fields, Report& report);

/// Calls `add_fields(item)` after starting a record for each item, with its number as "index".
void report_each(Report& report, std::string_view kind, const auto& items, const auto& add_fields) {
    for (std::size_t index = 0; const auto& item : items) {
        report.record(kind).number("index", index++);
        add_fields(item);
    }
}

}  // namespace urtext::formats
