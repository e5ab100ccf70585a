#include <array>
#include <map>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "formats/exporter.hpp"
#include "formats/scenes.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using namespace formats;

constexpr std::array table{
    &quake3_map,  &quake3_module, &quake3_pk3,    &urt_position,      &idtech4_pk4,
    &idtech4_map, &idtech4_proc,  &idtech4_cm,    &idtech4_md5mesh,   &idtech4_md5anim,
    &idtech4_ase, &idtech4_lwo,   &idtech4_md5r,  &idtech4_md5r_proc, &idtech4_declarations,
    &xna_asset,   &xna_effect,    &xna_wave_bank, &xna_sound_bank,    &xna_audio_settings,
    &image_dds,   &image_png,     &image_jpeg,    &image_tga,         &quake3_script};

bool has_extension_of(const Format& format, std::string_view name) {
    return has_extension_among(name, format.extensions);
}

}  // namespace

const Format& formats::recognise(const Target& target) {
    const auto fit = [&](const Format* format) {
        return std::pair(format->has_signature != nullptr && format->has_signature(target.content.text()),
                         has_extension_of(*format, file_name(target)));
    };
    const Format* best = std::ranges::max(table, {}, fit);
    if (fit(best) != std::pair(false, false)) return *best;

    std::string extensions;
    for (const Format* format : table) extensions += fmt::format(" {}", split_words(format->extensions)[0]);
    fail(ErrorCode::unsupported, {}, "unknown format: {}; Urtext reads{}",
         target.content.size() == 0 ? "the file is empty"
                                    : "it starts with " + quote(target.content.text().substr(0, 8)),
         extensions);
}

const Format* formats::format_by_extension(std::string_view name) {
    const auto* const found =
        std::ranges::find_if(table, [&](const Format* format) { return has_extension_of(*format, name); });
    return found == table.end() ? nullptr : *found;
}

std::string_view formats::file_name(const Target& target) {
    return std::string_view(target.name).substr(0, target.name.size() - (target.name.ends_with(')') ? 1 : 0));
}

bool formats::is_zip(std::string_view content) {
    return content.starts_with("PK\x03\x04") || content.starts_with("PK\x05\x06");
}

Result<Summary> summary_of(const Target& target) {
    return guarded(target.name, [&] {
        const formats::Format& format = recognise(target);
        Summary summary = format.summary_of(target);
        summary.fields.insert(
            summary.fields.begin(),
            {{"file", target.name}, {"format", format.name}, {"bytes", target.content.size()}});
        return summary;
    });
}

Result<TargetReport> report_of(const Target& target, const ReportOptions& options) {
    return guarded(target.name, [&] {
        const Format& format = recognise(target);
        if (options.native && &format != &quake3_map)
            fail(ErrorCode::invalid_argument, {}, "only a Quake 3 map has a native report");
        Report report;
        Warnings warnings;
        if (format.report) {
            warnings = format.report(target, options, report);
        } else {
            Summary summary = format.summary_of(target);
            report_summary(summary.fields, report);
            warnings = std::move(summary.warnings);
        }
        return TargetReport{std::move(report).finish(), std::move(warnings)};
    });
}

std::vector<FoundFile> exportable_files(const SearchPath& files, std::string_view glob) {
    const auto rank_in_level = [](const FoundFile& file) {
        constexpr std::array parts{&idtech4_map, &idtech4_md5r_proc, &idtech4_proc, &idtech4_cm};
        const auto* const part =
            std::ranges::find_if(parts, [&](const Format* one) { return has_extension_of(*one, file.name); });
        return part == parts.end() ? std::nullopt : std::optional(part - parts.begin());
    };
    std::vector<FoundFile> kept;
    std::map<std::string, std::size_t> levels;
    for (FoundFile& file : files.list(glob)) {
        const Format* const format = format_by_extension(file.name);
        if (format == nullptr || (format->convert == nullptr && format->to_scene == nullptr)) continue;
        const std::string stem = lower_case(file.name.substr(0, file.name.rfind('.')));
        const std::size_t place =
            rank_in_level(file) ? levels.try_emplace(stem, kept.size()).first->second : kept.size();
        if (place == kept.size()) {
            kept.push_back(std::move(file));
        } else if (rank_in_level(file) < rank_in_level(kept[place])) {
            kept[place] = std::move(file);
        }
    }
    return kept;
}

bool is_level(const Target& target) {
    const Format* const format =
        unless_broken(guarded({}, [&] { return &recognise(target); })).value_or(nullptr);
    return format == &quake3_map || format == &idtech4_map || format == &idtech4_proc ||
           format == &idtech4_md5r_proc;
}

Result<scene::Scene> scene_of(const Target& target, const SceneOptions& options) {
    return guarded(target.name, [&] {
        const Format& format = recognise(target);
        if (!format.to_scene)
            fail(ErrorCode::unsupported, {}, "the format {} is no level and no model", format.name);
        scene::Scene made = format.to_scene(target, options);
        made.name = stem_of(target);
        return made;
    });
}

Result<Export> export_target(const Target& target, const ExportOptions& options) {
    return guarded(target.name, [&] {
        const Format& format = recognise(target);
        if (format.convert == nullptr && format.to_scene == nullptr)
            fail(ErrorCode::unsupported, {}, "the format {} cannot be exported", format.name);
        Export made = (format.convert ? format.convert : export_scene)(target, options);
        if (made.files.empty() && !options.extension.empty())
            fail(ErrorCode::invalid_argument, {}, "it holds nothing that could be saved as {}",
                 options.extension);
        return made;
    });
}

}  // namespace urtext
