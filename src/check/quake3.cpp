#include <mutex>
#include <set>

#include "check/inspector.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/needs.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/qvm.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::check {
namespace {

SearchPath as_on_windows(const SearchPath& files) {
    std::vector<Mount> sources(files.mounts().begin(), files.mounts().end());
    for (Mount& source : sources) source.ignores_case = true;
    return SearchPath(std::move(sources));
}

void find_map_faults(const quake3::Bsp& bsp, std::vector<Finding>& findings) {
    const auto exceeds = [&](std::string message, const char* advice) {
        findings.push_back({Kind::limit, Severity::error, Place{bsp.name}, std::move(message), advice});
    };
    std::ranges::transform(bsp.warnings, std::back_inserter(findings), flawed);
    const quake3::CollisionMap collision = unwrap(quake3::CollisionMap::create(bsp, {.plain = true}));
    for (const Warning& warning : std::span(collision.warnings()).subspan(bsp.warnings.size()))
        exceeds(warning.message, "split the patch, or give it fewer control points");
    constexpr std::int32_t most_vertices = 999;
    for (const quake3::Bsp::Surface& surface : bsp.surfaces) {
        if (surface.type == quake3::Bsp::SurfaceType::triangles &&
            (surface.vertices.count > most_vertices || surface.indices.count >= 6 * (most_vertices + 1)))
            exceeds(
                fmt::format("surface {} has {} vertices and {} indexes; ioquake3 stops at 1000 or 6000 when "
                            "it is drawn",
                            &surface - bsp.surfaces.data(), surface.vertices.count, surface.indices.count),
                "compile the map without raising q3map2's -mv and -mi");
    }
    constexpr std::size_t most_keys = 64;
    for (const auto entities = unwrap(quake3::parse_entities(bsp.entity_text, bsp.name));
         const quake3::Entity& entity : entities) {
        if (entity.pairs.size() > most_keys)
            exceeds(fmt::format("entity {} has {} keys, and the game stops past {}",
                                &entity - entities.data(), entity.pairs.size(), most_keys),
                    "remove some of its keys");
    }
}

class Quake3Inspector : public Inspector {
public:
    explicit Quake3Inspector(const Scope& scope) : scope_(scope), materials_(scope.files) {}

    bool reads(const formats::Format& format) const override {
        using namespace formats;
        return std::ranges::count(std::array{&quake3_map, &quake3_module, &quake3_script, &urt_position,
                                             &image_tga, &image_jpeg, &image_png},
                                  &format) > 0;
    }

    void inspect(const FoundFile& file, const Target& target, Outcome& outcome) const override {
        const formats::Format* const format = formats::format_by_extension(file.name);
        if (format == &formats::quake3_map) {
            inspect_map(file, unwrap(quake3::parse_bsp(target.content.bytes(), target.name)), outcome);
        } else if (format == &formats::quake3_module) {
            unwrap(verify(unwrap(quake3::parse_qvm(target.content.bytes(), target.name))));
        } else if (format == &formats::urt_position) {
            const auto position =
                unwrap(quake3::urt::parse_position_file(target.content.bytes(), target.name));
            if (!position.values)
                outcome.findings.push_back({Kind::position, Severity::warning, Place{target.name},
                                            position.refusal, "`urtext urt position` can write it anew"});
        } else if (format == &formats::image_tga || format == &formats::image_jpeg ||
                   format == &formats::image_png) {
            inspect_image(file, target, outcome);
        } else {
            parse_whole(target, outcome);
        }
    }

    void inspect_game(Outcome& outcome) const override {
        for (const std::string& name : materials_.names()) find_hidden_definitions(name, outcome);
        // Other settings share the string, so a shorter list may fail too.
        constexpr std::size_t info_bytes = 8192;
        const quake3::PakList paks = quake3::loaded_paks(scope_.files);
        const std::size_t bytes =
            fmt::formatted_size(R"(\sv_paks\{}\sv_pakNames\{})", paks.checksums, paks.names);
        if (scope_.is_whole() && bytes >= info_bytes)
            outcome.findings.push_back(overlong_pure_list(
                fmt::format("sv_paks and sv_pakNames take {} bytes, and must fit in {} with other settings",
                            bytes, info_bytes)));
    }

private:
    static void inspect_image(const FoundFile& file, const Target& target, Outcome& outcome) {
        inspect_pixels(file, target, outcome);
        constexpr std::uint8_t top_down = 0x20;
        if (formats::format_by_extension(file.name) == &formats::image_tga &&
            (target.content.bytes()[17] & top_down) != 0)
            outcome.findings.push_back(
                {Kind::broken, Severity::note, Place{target.name},
                 "its rows run from the top, which the engine ignores, so it is shown upside down",
                 "if that is not meant, save it with its origin at the bottom left"});
    }

    void inspect_map(const FoundFile& file, const quake3::Bsp& bsp, Outcome& outcome) const {
        ++outcome.levels;
        Warnings warnings;
        const std::vector<Dependency> needs =
            formats::quake3_needs(scope_.files, materials_, file, bsp, warnings);
        std::ranges::transform(warnings, std::back_inserter(outcome.findings), flawed);
        std::optional<std::set<std::string>> missing_on_windows;
        std::set<std::string> skies;
        for (const Dependency& need : needs) {
            // A sky of clouds often names a box that it never shows.
            if (need.file || (need.kind == "sky" && !skies.insert(need.needed_by).second)) continue;
            if (!missing_on_windows) missing_on_windows = missing_in_any_case(file, bsp);
            Finding finding = lacking(file, need);
            if (need.kind == "sky") finding.severity = Severity::note;
            if (!missing_on_windows->contains(need.name))
                finding = {
                    Kind::letter_case, Severity::warning, finding.place,
                    fmt::format("the {} {} is found on Windows only: a loose file or folder has another case",
                                need.kind, quote(need.name)),
                    "spell the file as it is asked for, or put it in a pk3, where case does not count"};
            outcome.findings.push_back(std::move(finding));
        }
        find_map_faults(bsp, outcome.findings);
    }

    std::set<std::string> missing_in_any_case(const FoundFile& file, const quake3::Bsp& bsp) const {
        std::call_once(made_for_windows_, [&] {
            windows_files_ = as_on_windows(scope_.files);
            windows_materials_.emplace(windows_files_);
        });
        Warnings known;
        std::set<std::string> missing;
        for (const Dependency& need :
             formats::quake3_needs(windows_files_, *windows_materials_, file, bsp, known)) {
            if (!need.file) missing.insert(need.name);
        }
        return missing;
    }

    void find_hidden_definitions(const std::string& name, Outcome& outcome) const {
        const std::span<const quake3::MaterialDefinition> definitions = materials_.find_all(name + '.');
        for (const quake3::MaterialDefinition& loser : definitions.subspan(definitions.empty() ? 0 : 1)) {
            const quake3::MaterialDefinition& winner = definitions[0];
            // A script that is hidden whole has a finding of its own.
            if (!loser.loaded || split_words(loser.text) == split_words(winner.text) ||
                (!scope_.covers(loser.script) && !scope_.covers(winner.script)))
                continue;
            outcome.findings.push_back(hiding("material " + quote(name), loser.script, loser.line,
                                              winner.script,
                                              "the script that is listed last wins: to override a material, "
                                              "give its script the other's name"));
        }
    }

    const Scope& scope_;
    quake3::MaterialIndex materials_;
    mutable std::once_flag made_for_windows_;
    mutable SearchPath windows_files_;
    mutable std::optional<quake3::MaterialIndex> windows_materials_;
};

}  // namespace

std::unique_ptr<Inspector> quake3_inspector(const Scope& scope) {
    return std::make_unique<Quake3Inspector>(scope);
}

}  // namespace urtext::check
