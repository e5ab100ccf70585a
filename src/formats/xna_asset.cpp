#include <algorithm>

#include "core/hash.hpp"
#include "formats/exporter.hpp"
#include "formats/scenes.hpp"
#include "formats/xna_summary.hpp"
#include "formats/xna_target.hpp"
#include "report/json_writer.hpp"
#include "report/value_records.hpp"
#include "urtext/xna/media.hpp"
#include "urtext/xna/model.hpp"
#include "xna/describe/describe.hpp"
#include "xna/effect/effect_parser.hpp"

namespace urtext::formats {
namespace {

Summary summarise_xnb(const Target& target) {
    const xna::Container container = unwrap(xna::parse_container(target.content, target.name));
    const xna::Outline outline = unwrap(outline_of(container, target.name));
    Summary summary{{{"platform", std::string(1, container.header.platform)},
                     {"version", container.header.version},
                     {"flags", fmt::format("{:#04x}", container.header.flags)},
                     {"payload_bytes", container.payload.size()},
                     {"payload_sha256", sha256(container.payload.bytes())},
                     {"readers", outline.readers.size()},
                     {"shared", outline.shared_count},
                     {"root_reader", outline.root_reader}},
                    container.warnings};
    Result<xna::Asset> asset = parse_asset(container, target.name, {target.name_in_game, target.types});
    // That much can be said without a schema.
    if (!asset && asset.error().code == ErrorCode::unsupported) {
        summary.warnings.push_back(as_warning(asset.error()));
        return summary;
    }
    const xna::Asset read = unwrap(std::move(asset));
    List references;
    for (const auto& reference : read.references) references.emplace_back(reference->name);
    summary.fields.insert(summary.fields.end(),
                          {{"content", content_summary(read)}, {"references", std::move(references)}});
    summary.warnings = read.warnings;
    return summary;
}

Summary summarise_effect(const Target& target) {
    const xna::Effect effect = unwrap(xna::parse_effect(target.content, target.name));
    List techniques;
    for (const xna::EffectTechnique& technique : effect.techniques) techniques.emplace_back(technique.name);
    return {
        {{"sha256", sha256(target.content.bytes())},
         {"parameters", effect.parameters.size()},
         {"public_parameters", std::ranges::count_if(effect.parameters, &xna::EffectParameter::is_public)},
         {"objects", effect.objects.size()},
         {"techniques", std::move(techniques)}}};
}

Warnings report_asset(const Target& target, const ReportOptions& /*options*/, Report& report) {
    XnaTarget loaded = load_xna_target(target);
    if (const auto* model = loaded.asset->root.get<xna::Model>()) {
        report_model(*model, loaded.asset_name, report);
    } else if (const auto* effect = loaded.asset->root.get<xna::Effect>()) {
        report_effect(*effect, report);
    } else {
        report_summary(content_summary(*loaded.asset), report);
        ValueRecords records(report);
        describe_asset(*loaded.asset, records);
    }
    return std::move(loaded.warnings);
}

Export export_asset(const Target& target, const ExportOptions& options) {
    const xna::Asset asset =
        unwrap(xna::parse_content_file(target.content, target.name, {target.name_in_game, target.types}));
    Exporter exporter(target, options);
    const bool is_one_medium =
        asset.root.get<Texture>() != nullptr || asset.root.get<xna::SoundEffect>() != nullptr;
    const bool has_json = is_one_medium ? exporter.is_asked_for(".json") : exporter.wants(".json");
    JsonWriter json(JsonWriter::Layout::indented);
    ValueSink nowhere;
    const xna::ObjectList media = describe_asset(asset, has_json ? json : nowhere);
    for (std::size_t i = 0; i < media.size(); ++i) {
        const xna::Object& medium = media[i];
        const std::string label = media.size() == 1 ? "" : std::to_string(i);
        if (const auto* texture = medium.get<Texture>()) exporter.add_picture(label, *texture);
        if (const auto* effect = medium.get<xna::SoundEffect>()) exporter.add_sound(label, effect->sound);
        if (const auto* effect = medium.get<xna::Effect>()) exporter.add_effect(label, effect->code);
    }
    if (has_json) exporter.add_json_text(std::move(json).finish());
    // A scene has the asset's warnings among its own.
    const bool is_scene = asset.root.get<xna::Model>() != nullptr && exporter.wants(".glb");
    if (is_scene) exporter.add_scene();
    return exporter.finish(is_scene ? Warnings() : asset.warnings);
}

}  // namespace

const Format xna_asset{
    "xnb",         ".xnb",       [](std::string_view content) { return content.starts_with("XNB"); },
    summarise_xnb, report_asset, export_asset,
    xna_scene};
const Format xna_effect{"effect",
                        ".fxb .fxo",
                        [](std::string_view content) { return xna::has_effect_signature(as_bytes(content)); },
                        summarise_effect,
                        report_asset,
                        export_asset};

}  // namespace urtext::formats
