#pragma once

#include "idtech4/level/validation.hpp"
#include "level/settings.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::idtech4 {

/// Parses .ase and .lwo files as the settings say.
struct StaticLoader {
    StaticLoader(const Declarations& declarations, const level::LoadSettings& chosen);

    Result<StaticModel> parse(level::Job& job, const decltype(StaticOptions::facts)& facts) const;

    StaticOptions options;
    std::string settings;  ///< For AssetKind.
};

level::Owner<Map> map_owner(Dialect dialect);
/// Unless `is_drawn`, with only the names of its models and its areas.
level::Owner<Proc> proc_owner(bool is_drawn);
level::Owner<Md5r> packed_world_owner(bool is_drawn);
level::Owner<Cm> collision_owner();
level::Owner<StaticModel> static_model_owner(const Declarations& declarations,
                                             const level::LoadSettings& settings);
level::Owner<Md5Mesh> mesh_owner();
level::Owner<Md5r> packed_model_owner();
level::Owner<Md5Anim> animation_owner();

/// Whether the file is one with that extension, or its compiled form.
bool has_type(const FoundFile& file, std::string_view extension);

}  // namespace urtext::idtech4
