#include "idtech4/level/owners.hpp"

#include <fmt/format.h>

#include "core/ascii.hpp"

namespace urtext::idtech4 {
namespace {

using level::Priority;

// `parse` is like parse_proc.
template <class T>
level::Owner<T> owner_of(const level::AssetKind& kind, auto parse) {
    return {.kind = kind,
            .parse =
                [parse](level::Job& job) {
                    return job.read().and_then([&](const Blob& content) {
                        return parse(content.bytes(), location(job.file()),
                                     TextOptions{is_compiled_name(job.file().name)});
                    });
                },
            .check = [](const T& asset) { return is_valid(asset); }};
}

Proc without_geometry(Proc proc) {
    return {.dialect = proc.dialect,
            .map_crc = proc.map_crc,
            .names = std::move(proc.names),
            .areas = std::move(proc.areas)};
}

Md5r without_buffers(Md5r md5r) {
    return {.map_crc = md5r.map_crc, .names = std::move(md5r.names), .areas = std::move(md5r.areas)};
}

std::string spelled_out(MaterialFacts facts) {
    return {facts.discrete ? 'd' : '-', facts.render_bump ? 'b' : '-'};
}

}  // namespace

bool has_type(const FoundFile& file, std::string_view extension) {
    return ends_without_case(
        std::string_view(file.name).substr(0, file.name.size() - (is_compiled_name(file.name) ? 1 : 0)),
        extension);
}

level::Owner<Map> map_owner() {
    return owner_of<Map>({"map", Priority::critical},
                         [](Bytes bytes, std::string_view name, const TextOptions& text) {
                             return parse_map(bytes, name, {text});
                         });
}

level::Owner<Proc> proc_owner(bool is_drawn) {
    if (is_drawn) return owner_of<Proc>({"world", Priority::critical}, parse_proc);
    return owner_of<Proc>({.name = "world", .priority = Priority::critical, .settings = "areas"},
                          [](const auto&... input) { return parse_proc(input...).map(without_geometry); });
}

level::Owner<Md5r> packed_world_owner(bool is_drawn) {
    if (is_drawn) return owner_of<Md5r>({"world", Priority::critical}, parse_md5r_proc);
    return owner_of<Md5r>(
        {.name = "world", .priority = Priority::critical, .settings = "areas"},
        [](const auto&... input) { return parse_md5r_proc(input...).map(without_buffers); });
}

level::Owner<Cm> collision_owner() {
    return owner_of<Cm>({"collision", Priority::critical}, parse_cm);
}

level::Owner<StaticModel> static_model_owner(const Declarations& declarations) {
    const StaticOptions declared = declarations.static_options();
    const auto parse = [folders = declared.game_folders](level::Job& job) {
        const auto facts = [&](std::string_view material) {
            const std::string answer = job.ask(material);
            return MaterialFacts{answer[0] == 'd', answer[1] == 'b'};
        };
        return job.read().and_then([&](const Blob& content) {
            return (has_type(job.file(), ".ase") ? parse_ase : parse_lwo)(
                content.bytes(), location(job.file()), {facts, folders});
        });
    };
    return {.kind = level::AssetKind{.name = "model",
                                     .priority = Priority::high,
                                     .settings = fmt::format("{}", fmt::join(declared.game_folders, "/"))},
            .parse = parse,
            .check = [](const StaticModel& model) { return is_valid(model); },
            .answer =
                [facts = declared.facts](std::string_view material) { return spelled_out(facts(material)); }};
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
