#include "urtext/idtech4/dialects.hpp"

#include <array>

namespace urtext::idtech4 {

std::span<const DialectRules> all_dialects() {
    static constexpr std::array table{DialectRules{.dialect = Dialect::doom3,
                                                   .name = "doom3",
                                                   .base_folder = "base",
                                                   .pure_exempts_fonts = true,
                                                   .never_precompressed = "lights/"},
                                      DialectRules{.dialect = Dialect::quake4,
                                                   .name = "quake4",
                                                   .base_folder = "q4base",
                                                   .telling_files = "guides/*.guide materials/types/*.mtt",
                                                   .dds_beside = true,
                                                   .first_map_version = 3,
                                                   .compiled_text = true,
                                                   .packed_worlds = true,
                                                   .merges_groups = true,
                                                   .crc_counts_primitives = true,
                                                   .worlds_name_map_crc = true,
                                                   .guides = true,
                                                   .nested_declarations = true,
                                                   .bare_samples = true,
                                                   .extended_materials = true,
                                                   .image_limit = 0,
                                                   .bump_limit = 256,
                                                   .shrinks_any_size = true,
                                                   .voices_beside = true}};
    return table;
}

const DialectRules& rules_of(Dialect dialect) {
    return all_dialects()[static_cast<std::size_t>(dialect)];
}

}  // namespace urtext::idtech4
