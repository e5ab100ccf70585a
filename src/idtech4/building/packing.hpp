#pragma once

#include "idtech4/building/draft.hpp"
#include "idtech4/collision/cm_builder.hpp"

namespace urtext::idtech4::building {

/// Makes a Cm of finished drafts, without what they no longer use, and numbered as in a file.
class Packer {
public:
    /// `materials` are the names that Substance::name counts. Those that no polygon has are left out.
    Packer(const Names& materials, const DialectRules& rules)
        : names_(materials), version_(rules.cm_version), material_numbers_(materials.size(), -1) {}

    void add(const Draft& draft, std::string_view name, std::int32_t primitive_count);
    Cm finish(std::uint32_t map_crc) { return cm_.finish(version_, map_crc); }

private:
    /// Gives each edge's new number.
    std::vector<std::int32_t> add_edges(const Welder& welder, CmModel& model);
    /// Copies one list of each node, and gives the items in the order in which they are first seen.
    std::vector<std::int32_t> add_lists(const Tree& tree, Range CmNode::* list, std::size_t item_count,
                                        Range nodes);
    std::int32_t primitive_number(std::int32_t number) const { return version_ > 2 ? std::abs(number) : 0; }

    const Names& names_;
    std::int32_t version_;
    std::vector<std::int32_t> material_numbers_;
    CmBuilder cm_;
};

}  // namespace urtext::idtech4::building
