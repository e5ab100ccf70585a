// Quake 3's models, their skins, and the animations of its players.
#include "quake3/model/md3.hpp"

#include "core/columns.hpp"
#include "core/value_crc.hpp"
#include "core/vector_math.hpp"
#include "files/names.hpp"
#include "formats/quake3/showing.hpp"
#include "quake3/scene/model_scene.hpp"

namespace urtext::formats {
namespace {

using quake3::Md3;

List name_list(const Names& names) {
    List list;
    for (std::size_t i = 0; i < names.size(); ++i) list.emplace_back(names[i]);
    return list;
}

List first_materials(const Md3& model) {
    List list;
    for (const Md3::Surface& surface : model.surfaces) list.emplace_back(material_of(model, surface));
    return list;
}

List first_frame_bounds(const Md3& model) {
    std::optional<Bounds> bounds;
    for (const Md3::Surface& surface : model.surfaces) {
        for (const Md3::Vertex& vertex : model.vertices_of(surface, 0)) {
            const Bounds point{position_of(vertex), position_of(vertex)};
            include(bounds ? *bounds : bounds.emplace(point), point);
        }
    }
    return bounds_list(bounds);
}

/// What is shown as a Figure, and needs what that does.
class FigureFile : public Document {
public:
    using Document::Document;

    scene::Scene scene(const SceneOptions& options) override {
        return to_scene(figure(options), placed().game.files());
    }
    Drawable drawable(const SceneOptions& options) override { return figure(options); }
    void export_to(Exporter& exporter) override {
        exporter.add_scene([&](const SceneOptions& options) { return scene(options); });
    }

protected:
    virtual quake3::Figure figure(const SceneOptions& options) = 0;

    std::vector<Dependency> needs_by(const auto& walk) {
        const Target& file = placed();
        require_readable(materials_of(file.game).warnings());
        const bool is_in_game = file.game.files().find_if_any(file.name_in_game).has_value();
        return walk(is_in_game ? file.game.files() : with_target(file.game.files(), file.name_in_game, file),
                    materials_of(file.game), quake3_rules(file.game), file.name_in_game)
            .files;
    }

    /// In a whole game, each other model and skin is checked by itself.
    void add_gaps(Extent extent, std::string_view kind) {
        std::vector<Dependency> needs = *verified_dependencies();
        for (Dependency& need : needs) {
            if (need.needed_by == std::string(kind) + placed().name_in_game) need.needed_by.clear();
            const bool is_anothers =
                need.needed_by.starts_with("skin ") || need.needed_by.starts_with("model ");
            if (!need.file && (extent != Extent::whole_game || !is_anothers)) add_missing(need);
        }
    }
};

class Md3File : public FigureFile {
public:
    using FigureFile::FigureFile;

    Record summary() override {
        const std::optional<Warning> refusal = refusal_of(model_, target.name);
        if (refusal) warnings.push_back(*refusal);
        return {
            {"frames", model_.frames.size()},
            {"tags", model_.tag_names.size()},
            {"surfaces", model_.surfaces.size()},
            {"vertices", model_.st.size()},
            {"triangles", model_.indices.size() / 3},
            {"xyz_crc", ValueCrc::of(model_.vertices, quake3::position_of)},
            {"normal_crc", ValueCrc::of(model_.vertices, quake3::normal_of)},
            {"st_crc", ValueCrc::of(model_.st, std::identity())},
            {"index_crc", ValueCrc::of(model_.indices, std::identity())},
            {"tag_crc", ValueCrc::of(model_.tags, std::identity())},
            {"bounds", first_frame_bounds(model_)},
            {"tag_names", name_list(model_.tag_names)},
            {"surface_names", name_list(model_.surface_names)},
            {"materials", first_materials(model_)},
            {"engine_accepts", refusal ? 0 : 1},
            {"levels_of_detail", quake3::detail_files(placed().game.files(), placed().name_in_game).size()}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("MODEL")
            .number("frames", model_.frames.size())
            .number("tags", model_.tag_names.size())
            .number("surfaces", model_.surfaces.size());
        std::size_t tag = 0;
        report_each(report, "FRAME", model_.frames, [&](const Md3::Frame& frame) {
            report.number("mins", frame.bounds.mins)
                .number("maxs", frame.bounds.maxs)
                .number("center", frame.center)
                .number("radius", frame.radius);
            for (std::size_t i = 0; i < model_.tag_names.size(); ++i, ++tag)
                report.record("TAG")
                    .text("name", model_.tag_names[i])
                    .number("origin", model_.tags[tag].origin)
                    .number("axes", model_.tags[tag].axes);
        });
        for (std::size_t i = 0; i < model_.surfaces.size(); ++i) report_surface(i, report);
    }

    Arrays arrays() override {
        struct Decoded {
            Md3 model;
            std::vector<Vec3> positions = {}, normals = {};
        };
        const auto decoded = std::make_shared<Decoded>(Decoded{model_});
        std::ranges::transform(model_.vertices, std::back_inserter(decoded->positions), quake3::position_of);
        std::ranges::transform(model_.vertices, std::back_inserter(decoded->normals), quake3::normal_of);
        Arrays arrays{Record{Field{"tags", name_list(model_.tag_names)},
                             Field{"surfaces", name_list(model_.surface_names)},
                             Field{"materials", first_materials(model_)}}};
        const ColumnAdder add(arrays.columns, decoded);
        add("frames.bounds", model_.frames, &Md3::Frame::bounds);
        add("frames.center", model_.frames, &Md3::Frame::center);
        add("frames.radius", model_.frames, &Md3::Frame::radius);
        add("tags.origin", model_.tags, &quake3::Pose::origin);
        add("tags.axes", model_.tags, &quake3::Pose::axes);
        add("surfaces.st", model_.surfaces, &Md3::Surface::st);
        add("surfaces.first_vertex", model_.surfaces, &Md3::Surface::first_vertex);
        add("surfaces.indices", model_.surfaces, &Md3::Surface::indices);
        add("st", model_.st);
        add("vertices.position", decoded->positions);
        add("vertices.normal", decoded->normals);
        add("indices", model_.indices);
        return arrays;
    }

    std::optional<std::vector<Dependency>> dependencies() override { return needs_by(quake3::model_needs); }

    bool check(Extent extent) override {
        if (const auto refusal = refusal_of(model_, target.name); refusal && quake3_rules(target.game).is_ids)
            warnings.push_back(*refusal);
        add_gaps(extent, "model ");
        return false;
    }

private:
    quake3::Figure figure(const SceneOptions& options) override {
        return figure_of(placed(), options,
                         quake3::with_default_skin(placed().game.files(), placed().name_in_game));
    }

    void report_surface(std::size_t index, Report& report) const {
        const Md3::Surface& surface = model_.surfaces[index];
        report.record("SURFACE").number("index", index).text("name", model_.surface_names[index]);
        for (std::int32_t i = 0; i < surface.materials.count; ++i)
            report.record("SHADER").text("name", model_.materials[surface.materials.first + i]);
        report_triangles(surface.indices.of(model_.indices), report);
        report_each(report, "ST", surface.st.of(model_.st), [&](const Vec2& st) { report.number("st", st); });
        for (std::int32_t frame = 0; surface.st.count > 0 && frame < std::ssize(model_.frames); ++frame) {
            report_each(report, "VERTEX", model_.vertices_of(surface, frame), [&](const Md3::Vertex& vertex) {
                report.number("frame", frame)
                    .number("xyz", position_of(vertex))
                    .number("normal", normal_of(vertex));
            });
        }
    }

    const Md3 model_ = unwrap(quake3::parse_md3(target.content.bytes(), target.name));
};

class SkinFile : public FigureFile {
public:
    using FigureFile::FigureFile;

    Record summary() override {
        List pairs;
        for (const auto& [surface, material] : entries_)
            pairs.emplace_back(Record{Field{"surface", surface}, Field{"material", material}});
        Record fields;
        fields.push_back({"pairs", std::move(pairs)});
        return fields;
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report_each(report, "PAIR", entries_, [&](const quake3::SkinEntry& entry) {
            report.text("surface", entry.surface).text("material", entry.material);
        });
    }

    std::optional<std::vector<Dependency>> dependencies() override { return needs_by(quake3::skin_needs); }

    bool check(Extent extent) override {
        add_gaps(extent, "skin ");
        return false;
    }

private:
    quake3::Figure figure(const SceneOptions& options) override {
        const Target& file = placed();
        if (const std::optional<std::string> player = quake3::player_of_skin(file.name_in_game))
            return player_figure_of(file, options, *player);
        const std::optional<quake3::SkinnedFile> wearer =
            quake3::wearer_of(file.game.files(), file.name_in_game);
        if (!wearer)
            fail(ErrorCode::not_found, {},
                 "no model lies beside this skin: MODEL_NAME.skin is shown on MODEL.md3");
        return figure_of(file, options, *wearer);
    }

    const std::vector<quake3::SkinEntry> entries_ =
        unwrap(quake3::parse_skin(target.content.text(), target.name));
};

struct AnimationsFile : Document {
    using Document::Document;

    Record summary() override {
        const quake3::PlayerAnimations player =
            unwrap(quake3::parse_player_animations(target.content.text(), target.name));
        List rows;
        for (const auto& [first, count, looping, frame_time, is_backward] : player.animations)
            rows.emplace_back(Record{Field{"name", quake3::animation_name(rows.size())},
                                     Field{"first", first},
                                     Field{"count", is_backward ? -std::int64_t{count} : count},
                                     Field{"looping", looping}, Field{"frame_time", frame_time}});
        return {Field{"sex", std::string(1, player.sex)},          Field{"footsteps", player.footsteps},
                Field{"head_offset", to_list(player.head_offset)}, Field{"fixed_legs", player.has_fixed_legs},
                Field{"fixed_torso", player.has_fixed_torso},      Field{"animations", std::move(rows)}};
    }

    std::optional<std::vector<Dependency>> dependencies() override { return std::vector<Dependency>(); }

    // Mods keep files of this name and of other forms elsewhere.
    bool check(Extent extent) override {
        if (extent != Extent::itself && !starts_without_case(target.name_in_game, "models/players/"))
            return false;
        if (const auto player = quake3::parse_player_animations(target.content.text(), target.name); !player)
            warnings.push_back(as_warning(player.error(), Code::flawed_file, {},
                                          ", so the stock game shows its default player"));
        return false;
    }
};

// Lines of a surface and its material, where id Tech 4's has blocks.
bool has_pairs(std::string_view content) {
    return content.find(',') != std::string_view::npos && content.find('{') == std::string_view::npos &&
           content.find("/*") > content.find(',');
}

}  // namespace

extern const Format quake3_md3{"md3",
                               ".md3",
                               "quake3",
                               Category::model,
                               [](std::string_view content) { return content.starts_with("IDP3"); },
                               open_as<Md3File>};
extern const Format quake3_skin{.name = "quake3-skin",
                                .extensions = ".skin",
                                .engines = "quake3",
                                .category = Category::other,
                                .open = open_as<SkinFile>,
                                .has_form = has_pairs};
extern const Format quake3_animations{.name = "quake3-animations",
                                      .extensions = "animation.cfg",
                                      .engines = "quake3",
                                      .category = Category::other,
                                      .open = open_as<AnimationsFile>,
                                      .has_form = [](std::string_view /*content*/) { return true; }};

}  // namespace urtext::formats
