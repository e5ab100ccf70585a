#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "idtech4/level/need_finder.hpp"
#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/pk4.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::idtech4 {
namespace {

bool has_type(const FoundFile& file, std::string_view extension) {
    return ends_without_case(
        std::string_view(file.name).substr(0, file.name.size() - (is_compiled_name(file.name) ? 1 : 0)),
        extension);
}

template <class Options = TextOptions>
auto parse_file(const auto& parse, const FoundFile& file, const std::optional<Options>& options = {}) {
    const Blob content = unwrap(read_file(file));
    if constexpr (std::is_same_v<Options, TextOptions>) {
        return unwrap(parse(content.bytes(), location(file), TextOptions{is_compiled_name(file.name)}));
    } else {
        return unwrap(parse(content.bytes(), location(file), *options));
    }
}

class LevelWalk {
public:
    LevelWalk(const Declarations& declarations, const SourceRules& rules)
        : declarations_(declarations), finder_(declarations, rules) {}

    LevelNeeds walk(const LevelSources& sources, std::string_view filter) {
        subject_ = fmt::format("level {}", sources.name);
        std::optional<Map> map;
        if (sources.map)
            map = parse_file<MapOptions>(parse_map, *sources.map,
                                         MapOptions{{is_compiled_name(sources.map->name)}});
        add_own(NeedKind::map, sources.name + ".map", sources.map);
        add_world(sources);
        add_collision(sources, map);
        if (map) finder_.add_entities(*map, filter);
        if (map && sources.worlds.empty()) finder_.add_materials(map->materials, subject_);

        for (std::vector<Need> found = finder_.take_needs(); !found.empty(); found = finder_.take_needs()) {
            for (Need& need : found) {
                if (need.file) survive([&] { add_materials_of(*need.file); });
                result_.needs.push_back(std::move(need));
            }
        }
        std::ranges::move(finder_.take_warnings(), std::back_inserter(result_.warnings));
        for (const Need& need : result_.needs) {
            if (auto missed = need.file ? missed_on_linux(*need.file) : std::nullopt)
                result_.warnings.push_back(std::move(*missed));
        }
        return std::move(result_);
    }

private:
    void warn(const FoundFile& file, std::string message) {
        result_.warnings.push_back({{location(file)}, std::move(message)});
    }

    bool survive(const auto& work) {
        const Result<void> outcome = guarded({}, work);
        if (!outcome) result_.warnings.push_back({outcome.error().place, outcome.error().message});
        return outcome.has_value();
    }

    void add_own(NeedKind kind, std::string name, std::optional<FoundFile> file) {
        result_.needs.push_back({kind, std::move(name), subject_, std::move(file)});
    }

    void add_world(const LevelSources& sources) {
        const auto adopt = [&](const auto& world, const Names& materials) {
            for (std::size_t i = 0; i < world.names.size(); ++i) finder_.add_inline_model(world.names[i]);
            finder_.add_materials(materials, subject_);
            finder_.add_images(world.areas.fade_images, subject_);
        };
        for (const FoundFile& file : sources.worlds) {
            const auto load = [&] {
                if (has_type(file, ".proc")) {
                    const Proc proc = parse_file(parse_proc, file);
                    return adopt(proc, proc.geometry.materials);
                }
                const Md5r packed = parse_file(parse_md5r_proc, file);
                adopt(packed, packed.materials);
            };
            if (&file == &sources.worlds.back()) load();
            if (&file == &sources.worlds.back() || survive(load))
                return add_own(NeedKind::world, file.name, file);
        }
        add_own(NeedKind::world, sources.name + ".proc", std::nullopt);
    }

    void add_collision(const LevelSources& sources, const std::optional<Map>& map) {
        add_own(NeedKind::collision, sources.name + ".cm", sources.collision);
        if (!sources.collision) return;
        survive([&] {
            const Cm cm = parse_file(parse_cm, *sources.collision);
            finder_.add_materials(cm.materials, subject_);
            if (!map || !is_stale(cm, map->geometry_crc)) return;
            warn(*sources.collision,
                 fmt::format(
                     "stale: it was made for a map whose CRC is {}, not {}, so the engine builds it again",
                     cm.map_crc, map->geometry_crc));
        });
    }

    void add_materials_of(const FoundFile& file) {
        const std::string needed_by = fmt::format("model {}", file.name);
        if (has_type(file, ".md5mesh"))
            finder_.add_materials(parse_file(parse_md5mesh, file).materials, needed_by);
        if (has_type(file, ".md5r")) finder_.add_materials(parse_file(parse_md5r, file).materials, needed_by);
        if (has_type(file, ".cm")) finder_.add_materials(parse_file(parse_cm, file).materials, needed_by);
        if (!has_type(file, ".ase") && !has_type(file, ".lwo")) return;
        StaticModel model = parse_file<StaticOptions>(has_type(file, ".ase") ? parse_ase : parse_lwo, file,
                                                      declarations_.static_options());
        finder_.add_materials(model.geometry.materials, needed_by);
        std::ranges::move(model.warnings, std::back_inserter(result_.warnings));
    }

    const Declarations& declarations_;
    NeedFinder finder_;
    std::string subject_;
    LevelNeeds result_;
};

}  // namespace

std::string_view name_of(NeedKind kind) {
    constexpr std::array names{"map",   "world", "collision", "declaration", "model",  "animation",
                               "image", "sound", "video",     "gui",         "program"};
    return names.at(static_cast<std::size_t>(kind));
}

Result<LevelNeeds> level_needs(const Declarations& declarations, std::string_view level,
                               const LevelOptions& options) {
    return guarded(level, [&] {
        const SourceRules rules = options.rules.value_or(SourceRules::of(declarations.dialect()));
        return LevelWalk(declarations, rules)
            .walk(unwrap(find_level(declarations.files(), level, rules)), options.entity_filter);
    });
}

}  // namespace urtext::idtech4
