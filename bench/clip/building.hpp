#pragma once

#include "clip/dhewm3.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::bench {

/// A map that is parsed, with its materials looked up. Both sides are given only the nodes of its .proc, as
/// text.
class BuildJob {
public:
    /// `proc` may be empty.
    BuildJob(const std::string& map_text, const std::string& proc, const idtech4::Declarations& declarations);

    idtech4::Cm build() const;
    /// Has dhewm3 build it, and throws unless it writes the same bytes.
    void require_same_bytes(Dhewm3& peer) const;

    idtech4::Map map;
    std::string nodes;

private:
    std::map<std::string, idtech4::Material, std::less<>> materials_;
};

/// That many copies of each entity's brushes and patches, side by side in that entity.
idtech4::Map repeated(const idtech4::Map& map, int copies, float spacing);

}  // namespace urtext::bench
