#pragma once

#include <string_view>

#include "report/writer.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::formats {

/// A row of the table in table.cpp. Its functions report errors by throwing a Failure.
struct Format {
    std::string_view name;
    /// Between spaces. They choose among formats with one signature, and claim a file that no signature does,
    /// so that a damaged one gets its own format's error.
    std::string_view extensions;
    bool (*has_signature)(std::string_view content);
    Summary (*summary_of)(const Target& target);
    /// Without it, the report is the summary as one record.
    Warnings (*report)(const Target& target, const ReportOptions& options, Report& report) = nullptr;
    Export (*convert)(const Target& target, const ExportOptions& options) = nullptr;
    /// Without `convert`, the export is this as a .glb.
    scene::Scene (*to_scene)(const Target& target, const SceneOptions& options) = nullptr;
};

/// Throws a Failure if it is none that we read.
const Format& recognise(const Target& target);

/// Null if none has it.
const Format* format_by_extension(std::string_view name);

/// The target's name, without the bracket that closes an archive member's.
std::string_view file_name(const Target& target);

bool is_zip(std::string_view content);

/// As one record of the kind SUMMARY.
void report_summary(const Record& fields, Report& report);

extern const Format idtech4_ase;
extern const Format idtech4_cm;
extern const Format idtech4_declarations;
extern const Format idtech4_lwo;
extern const Format idtech4_map;
extern const Format idtech4_md5anim;
extern const Format idtech4_md5mesh;
extern const Format idtech4_md5r;
extern const Format idtech4_md5r_proc;
extern const Format idtech4_pk4;
extern const Format idtech4_proc;
extern const Format quake3_map;
extern const Format quake3_module;
extern const Format quake3_pk3;
extern const Format urt_position;
extern const Format image_dds;
extern const Format image_png;
extern const Format image_jpeg;
extern const Format image_tga;
extern const Format quake3_script;
extern const Format xna_asset;
extern const Format xna_effect;
extern const Format xna_audio_settings;
extern const Format xna_sound_bank;
extern const Format xna_wave_bank;

}  // namespace urtext::formats
