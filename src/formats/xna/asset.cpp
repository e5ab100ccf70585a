#include "core/hash.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "formats/format.hpp"
#include "formats/xna/content_folder.hpp"
#include "formats/xna/content_summary.hpp"
#include "formats/xna/game_assemblies.hpp"
#include "formats/xna/shader_files.hpp"
#include "report/json_writer.hpp"
#include "report/value_records.hpp"
#include "urtext/core/text.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/media.hpp"
#include "xna/content/decoder.hpp"
#include "xna/describe/describe.hpp"
#include "xna/effect/effect_parser.hpp"

namespace urtext::formats {
namespace {

void export_medium(const xna::Object& medium, const std::string& label, Exporter& exporter) {
    if (const auto* texture = medium.get<Texture>()) exporter.add_image(label, *texture);
    if (const auto* effect = medium.get<xna::SoundEffect>()) exporter.add_sound(label, effect->sound);
    if (const auto* file = medium.get<xna::EmbeddedFile>())
        exporter.add(label, file->extension, [&] { return file->content; });
    const auto add_effect = [&](const auto* effect, std::string_view extension) {
        if (effect == nullptr) return;
        exporter.add(label, extension, [&] { return effect->code; });
        add_shader_files(exporter, label, *effect);
    };
    add_effect(medium.get<xna::Effect>(), ".fxb");
    add_effect(medium.get<xna::MonoGameEffect>(), ".mgfxo");
}

/// XNA's successors play other kinds of file, and look for those under the same name.
std::optional<FoundFile> find_streamed(const SearchPath& files, const std::string& name,
                                       std::string_view other_extensions) {
    std::optional<FoundFile> file = files.find_if_any(name);
    for (const std::string_view extension : split_words(other_extensions)) {
        if (!file) file = files.find_if_any(with_extension(name, extension));
    }
    return file;
}

class AssetFile : public Document {
public:
    using Document::Document;

    void report(const ReportOptions& /*options*/, Report& report) override {
        const LinkedAsset loaded = linked();
        warnings = loaded.warnings;
        if (const auto* model = loaded.asset->root.get<xna::Model>())
            return report_model(*model, loaded.name, report);
        if (const auto* effect = loaded.asset->root.get<xna::Effect>()) return report_effect(*effect, report);
        if (const auto* effect = loaded.asset->root.get<xna::MonoGameEffect>())
            return report_effect(outline_of(*effect), report);
        report_summary(content_summary(*loaded.asset), report);
        ValueRecords records(report);
        describe_asset(*loaded.asset, records);
    }

    std::optional<std::vector<Dependency>> dependencies() override {
        if (!parsed().is_whole)
            fail(ErrorCode::unsupported, parsed().warnings.back().place, "{}",
                 parsed().warnings.back().message);
        return known_needs();
    }

    bool check(Extent /*extent*/) override {
        warnings = parsed().warnings;
        if (parsed().references.empty() && streamed_file() == nullptr) return false;
        for (const std::vector<Dependency> needs = known_needs();
             const Dependency& need : std::span(needs).subspan(1)) {
            require_findable(need.file);
            if (!need.file) add_missing({need.kind, need.name});
            if (need.file && need.file->member == nullptr &&
                !need.file->name.starts_with(need.kind == "asset" ? need.name
                                                                  : with_extension(need.name, "")))
                warnings.push_back(
                    {Place{target.name},
                     fmt::format("it refers to {}, but the file is {}, which on Linux is another name",
                                 quote(need.name), quote(need.file->name)),
                     Code::wrong_case, need.name});
        }
        return false;
    }

    void export_to(Exporter& exporter) override {
        const xna::Asset& asset = parsed();
        const bool is_one_medium = asset.root.get<Texture>() != nullptr ||
                                   asset.root.get<xna::SoundEffect>() != nullptr ||
                                   asset.root.get<xna::EmbeddedFile>() != nullptr;
        const bool has_json = exporter.wants(".json", is_one_medium);
        JsonWriter json(JsonWriter::Layout::indented);
        ValueSink nowhere;
        const xna::ObjectList media = describe_asset(asset, has_json ? json : nowhere);
        for (std::size_t i = 0; i < media.size(); ++i)
            export_medium(media[i], media.size() == 1 ? "" : std::to_string(i), exporter);
        if (has_json) exporter.add_json(std::move(json).finish());
        // A scene has the asset's warnings among its own.
        if (asset.root.get<xna::Model>() != nullptr && (exporter.wants(".glb") || exporter.wants(".gltf")))
            return Document::export_to(exporter);
        warnings = asset.warnings;
    }

    scene::Scene scene(const SceneOptions& options) override {
        LinkedAsset loaded = linked();
        scene::Scene made = scene_of_asset(*loaded.asset, options.collision);
        for (Warning& warning : made.warnings)
            loaded.warnings.push_back(
                {Place{target.name}, std::move(warning.message), warning.code, warning.name});
        made.warnings = std::move(loaded.warnings);
        return made;
    }

    Texture first_texture() override {
        warnings = parsed().warnings;
        ValueSink nowhere;
        for (const xna::Object& medium : describe_asset(parsed(), nowhere)) {
            if (const auto* texture = medium.get<Texture>()) return *texture;
        }
        fail(ErrorCode::unsupported, {}, "this asset holds no texture");
    }

    Drawable drawable(const SceneOptions& /*options*/) override { return linked(); }

protected:
    /// References are relative to the folder of `name`.
    virtual Result<xna::Asset> parse_as(const std::string& name) = 0;

    const xna::Asset& parsed() {
        if (!asset_) asset_ = unwrap(parse_as(target.name_in_game));
        return *asset_;
    }

private:
    std::string asset_name() { return with_extension(placed().name_in_game, ""); }

    /// A song or a video is only the name of a file beside it.
    const std::string* streamed_file() {
        if (const auto* song = parsed().root.get<xna::Song>()) return &song->file;
        const auto* video = parsed().root.get<xna::Video>();
        return video != nullptr ? &video->file : nullptr;
    }

    /// The asset itself comes first.
    std::vector<Dependency> known_needs() {
        const SearchPath& files = placed().game.files();
        const std::optional<FoundFile> own = files.find_if_any(placed().name_in_game);
        std::vector<Dependency> needs{{"asset", asset_name(), asset_name(), own, own ? own->name : ""}};
        for (const xna::Asset asset = in_place(); const auto& reference : asset.references) {
            const std::optional<FoundFile> file = xna::find_asset(files, reference->name);
            needs.push_back(
                {"asset", reference->name, "asset " + asset_name(), file, file ? file->name : "", !file});
        }
        if (const std::string* const streamed = streamed_file()) {
            const bool is_song = parsed().root.get<xna::Song>() != nullptr;
            const std::string name = xna::clean_asset_name(asset_name() + "/../" + *streamed);
            const std::optional<FoundFile> file =
                find_streamed(files, name, is_song ? ".ogg .oga .qoa" : ".ogv .ogg");
            needs.push_back(
                {is_song ? "song" : "video", name, "asset " + asset_name(), file, file ? file->name : ""});
        }
        return needs;
    }

    // The folder of a file on disk is known only from its references, which must then be read again.
    xna::Asset in_place() {
        return target.name_in_game.empty() && !parsed().references.empty() ? unwrap(parse_as(asset_name()))
                                                                           : parsed();
    }

    LinkedAsset linked() {
        xna::ContentManager content(placed().game.files(), types_for(target));
        auto asset = unwrap(content.link(asset_name(), in_place(), target.name));
        return {asset_name(), std::move(asset), placed().game, content.take_warnings()};
    }

    // Without a content folder, one that its references stay within, and that is not itself "Models".
    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        if (const std::optional<std::filesystem::path> folder = content_folder(file, target.game))
            return *folder;
        std::filesystem::path root = file.parent_path();
        std::ptrdiff_t reach = is_named(root, "Models") ? 1 : 0;
        for (const auto& reference : parsed().references)
            reach = std::max(reach, std::ranges::count(parts_of(reference->name), ".."));
        for (; reach > 0; --reach) root = root.parent_path();
        return root;
    }

    std::optional<xna::Asset> asset_;
};

class XnbFile : public AssetFile {
public:
    using AssetFile::AssetFile;

    Record summary() override {
        const xna::Outline outline = unwrap(outline_of(container_, target.name));
        Record fields{{"platform", std::string(1, container_.header.platform)},
                      {"version", container_.header.version},
                      {"flags", fmt::format("{:#04x}", container_.header.flags)},
                      {"payload_bytes", container_.payload.size()},
                      {"payload_sha256", sha256(container_.payload.bytes())},
                      {"readers", outline.readers.size()},
                      {"shared", outline.shared_count},
                      {"root_reader", outline.root_reader}};
        Result<xna::Asset> asset = parse_as(target.name_in_game);
        // That much can be said without a schema.
        if (!asset && asset.error().code == ErrorCode::unsupported) {
            warnings = container_.warnings;
            warnings.push_back(as_warning(asset.error()));
            return fields;
        }
        const xna::Asset read = unwrap(std::move(asset));
        List references;
        for (const auto& reference : read.references) references.emplace_back(reference->name);
        fields.insert(fields.end(),
                      {{"content", content_summary(read)}, {"references", std::move(references)}});
        warnings = read.warnings;
        return fields;
    }

private:
    Result<xna::Asset> parse_as(const std::string& name) override {
        return parse_asset(container_, target.name, {name, types_for(target)});
    }

    const xna::Container container_ = unwrap(xna::parse_container(target.content, target.name));
};

struct EffectFile : AssetFile {
    using AssetFile::AssetFile;

    Record summary() override {
        const auto* const of_monogame = parsed().root.get<xna::MonoGameEffect>();
        const xna::Effect effect =
            of_monogame != nullptr ? outline_of(*of_monogame) : *parsed().root.get<xna::Effect>();
        List techniques;
        for (const xna::EffectTechnique& technique : effect.techniques)
            techniques.emplace_back(technique.name);
        return {
            {"sha256", sha256(target.content.bytes())},
            {"parameters", effect.parameters.size()},
            {"public_parameters", std::ranges::count_if(effect.parameters, &xna::EffectParameter::is_public)},
            of_monogame != nullptr ? Field{"version", of_monogame->version}
                                   : Field{"objects", effect.objects.size()},
            {"techniques", std::move(techniques)}};
    }

    Result<xna::Asset> parse_as(const std::string& /*name*/) override {
        const auto as_asset = [](auto effect) { return xna::Asset{xna::Object::of(std::move(effect))}; };
        return format.name == "mgfx" ? xna::parse_monogame_effect(target.content, target.name).map(as_asset)
                                     : xna::parse_effect(target.content, target.name).map(as_asset);
    }
};

}  // namespace

extern const Format xna_asset{"xnb",
                              ".xnb",
                              "xna",
                              Category::model,
                              [](std::string_view content) { return content.starts_with("XNB"); },
                              open_as<XnbFile>,
                              1};
extern const Format xna_effect{
    "effect",
    ".fxb .fxo",
    "xna",
    Category::media,
    [](std::string_view content) { return xna::has_effect_signature(as_bytes(content)); },
    open_as<EffectFile>};
extern const Format xna_monogame_effect{
    "mgfx",
    ".mgfxo .mgfx",
    "xna",
    Category::media,
    [](std::string_view content) { return xna::has_monogame_signature(as_bytes(content)); },
    open_as<EffectFile>};

}  // namespace urtext::formats
