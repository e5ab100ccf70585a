#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/format.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using namespace formats;

constexpr std::array table{&quake3_map,      &quake3_module,     &quake3_pk3,           &urt_position,
                           &idtech4_pk4,     &idtech4_map,       &idtech4_proc,         &idtech4_cm,
                           &idtech4_md5mesh, &idtech4_md5anim,   &idtech4_ase,          &idtech4_lwo,
                           &idtech4_md5r,    &idtech4_md5r_proc, &idtech4_declarations, &xna_asset,
                           &xna_effect,      &xna_wave_bank,     &xna_sound_bank,       &xna_audio_settings,
                           &image_dds,       &image_png};

bool has_extension_of(const Format& format, std::string_view name) {
    return std::ranges::any_of(split_words(format.extensions), [&](std::string_view extension) {
        return ends_without_case(name, extension);
    });
}

const Format& recognise(const Target& target) {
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

}  // namespace

std::string_view formats::file_name(const Target& target) {
    return std::string_view(target.name).substr(0, target.name.size() - (target.name.ends_with(')') ? 1 : 0));
}

bool formats::is_zip(std::string_view content) {
    return content.starts_with("PK\x03\x04") || content.starts_with("PK\x05\x06");
}

Result<Summary> summarise(const Target& target) {
    return guarded(target.name, [&] {
        const formats::Format& format = recognise(target);
        Summary summary = format.summarise(target);
        summary.fields.insert(
            summary.fields.begin(),
            {{"file", target.name}, {"format", format.name}, {"bytes", target.content.size()}});
        return summary;
    });
}

Result<TargetReport> report_on(const Target& target, const ReportOptions& options) {
    return guarded(target.name, [&] {
        const Format& format = recognise(target);
        if (options.native && &format != &quake3_map)
            fail(ErrorCode::invalid_argument, {}, "only a Quake 3 map has a native report");
        Report report;
        Warnings warnings;
        if (format.report) {
            warnings = format.report(target, options, report);
        } else {
            Summary summary = format.summarise(target);
            report_summary(summary.fields, report);
            warnings = std::move(summary.warnings);
        }
        return TargetReport{std::move(report).finish(), std::move(warnings)};
    });
}

bool may_be_exported(std::string_view name) {
    return std::ranges::any_of(table, [&](const Format* format) {
        return format->convert != nullptr && has_extension_of(*format, name);
    });
}

Result<Export> export_target(const Target& target, const ExportOptions& options) {
    return guarded(target.name, [&] {
        const Format& format = recognise(target);
        if (!format.convert)
            fail(ErrorCode::unsupported, {}, "the format {} cannot be exported", format.name);
        Export made = format.convert(target, options);
        if (made.files.empty() && !options.extension.empty())
            fail(ErrorCode::invalid_argument, {}, "it holds nothing that could be saved as {}",
                 options.extension);
        return made;
    });
}

}  // namespace urtext
