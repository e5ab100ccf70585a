#include "idtech4/level/owners.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/foreign_files.hpp"

namespace urtext::idtech4 {
namespace {

using level::Priority;

// `parse` is like parse_proc.
template <class T>
level::Owner<T> owner_of(const level::AssetKind& kind, auto parse) {
    return {.kind = kind,
            .parse =
                [parse](level::Job& job) {
                    return guarded(location(job.file()), [&] {
                        const Blob content = unwrap(job.read());
                        refuse_misnamed(content.bytes(), job.file().name);
                        return unwrap(parse(content.bytes(), location(job.file()),
                                            TextOptions{is_compiled_name(job.file().name)}));
                    });
                },
            .check = [](const T& asset) { return is_valid(asset); }};
}

Proc without_geometry(const Proc& proc) {
    return {.dialect = proc.dialect, .map_crc = proc.map_crc, .names = proc.names, .areas = proc.areas};
}

Md5r without_buffers(const Md5r& md5r) {
    return {.map_crc = md5r.map_crc, .names = md5r.names, .areas = md5r.areas};
}

constexpr std::string_view discrete_word = "discrete";
constexpr std::string_view render_bump_word = "renderBump";

std::string spelled_out(MaterialFacts facts) {
    return fmt::format("{}{}{}", facts.discrete ? discrete_word : "",
                       facts.discrete && facts.render_bump ? " " : "",
                       facts.render_bump ? render_bump_word : "");
}

}  // namespace

bool has_type(const FoundFile& file, std::string_view extension) {
    return ends_without_case(
        std::string_view(file.name).substr(0, file.name.size() - (is_compiled_name(file.name) ? 1 : 0)),
        extension);
}

level::Owner<Map> map_owner(Dialect dialect) {
    return owner_of<Map>(
        level::AssetKind{
            .name = "map", .priority = Priority::critical, .settings = std::string(rules_of(dialect).name)},
        [dialect](Bytes bytes, std::string_view name, const TextOptions& text) {
            return parse_map(bytes, name, {text, dialect});
        });
}

level::Owner<Proc> proc_owner(bool is_drawn) {
    level::Owner<Proc> owner = owner_of<Proc>({"world", Priority::critical}, parse_proc);
    if (!is_drawn) owner.part = without_geometry;
    return owner;
}

level::Owner<Md5r> packed_world_owner(bool is_drawn) {
    level::Owner<Md5r> owner = owner_of<Md5r>({"world", Priority::critical}, parse_md5r_proc);
    if (!is_drawn) owner.part = without_buffers;
    return owner;
}

level::Owner<Cm> collision_owner() {
    return owner_of<Cm>({"collision", Priority::critical}, parse_cm);
}

StaticLoader::StaticLoader(const Declarations& declarations, const level::LoadSettings& chosen)
    : options(declarations.static_options()) {
    options.merges_surfaces = chosen.merge_surfaces.value_or(1) != 0;
    options.vertex_slop = chosen.slop_vertex.value_or(options.vertex_slop);
    options.coordinate_slop = chosen.slop_coordinates.value_or(options.coordinate_slop);
    options.normal_slop = chosen.slop_normal.value_or(options.normal_slop);
    settings = fmt::format(
        "r_mergeModelSurfaces={:d} r_slopVertex={} r_slopTexCoord={} r_slopNormal={} folders={}{}",
        options.merges_surfaces, options.vertex_slop, options.coordinate_slop, options.normal_slop,
        fmt::join(options.game_folders, "/"), options.relative_bitmaps ? "/." : "");
}

Result<StaticModel> StaticLoader::parse(level::Job& job, const decltype(StaticOptions::facts)& facts) const {
    StaticOptions asking = options;
    asking.facts = facts;
    return job.read().and_then([&](const Blob& content) {
        return (has_type(job.file(), ".ase") ? parse_ase : parse_lwo)(content.bytes(), location(job.file()),
                                                                      asking);
    });
}

level::Owner<StaticModel> static_model_owner(const Declarations& declarations,
                                             const level::LoadSettings& settings) {
    const StaticLoader loader(declarations, settings);
    const auto parse = [loader](level::Job& job) {
        return loader.parse(job, [&](std::string_view material) {
            const std::string answer = job.ask(material);
            return MaterialFacts{answer.starts_with(discrete_word), answer.ends_with(render_bump_word)};
        });
    };
    return {.kind = level::AssetKind{.name = "model",
                                     .priority = Priority::high,
                                     .settings = loader.settings,
                                     .asks_about = "material"},
            .parse = parse,
            .check = [](const StaticModel& model) { return is_valid(model); },
            .answer = [facts = loader.options.facts](
                          std::string_view material) { return spelled_out(facts(material)); }};
}

level::Owner<Md5Mesh> mesh_owner() {
    return owner_of<Md5Mesh>({"model", Priority::high}, parse_md5mesh);
}

level::Owner<Md5r> packed_model_owner() {
    return owner_of<Md5r>({"model", Priority::high}, parse_md5r);
}

level::Owner<Md5Anim> animation_owner() {
    return owner_of<Md5Anim>({"animation", Priority::high}, parse_md5anim);
}

}  // namespace urtext::idtech4
