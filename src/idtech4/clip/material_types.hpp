// Quake 4's material types, such as "rock", by which a game chooses the sound and the mark of a hit.
#pragma once

#include <map>

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/image/image.hpp"

namespace urtext::idtech4::clip {

class MaterialTypes {
public:
    /// For each of a Cm's materials in turn.
    void add(const Material& material, const Declarations& declarations, Warnings& warnings);
    /// At a point in the model's space.
    std::string at(const CmPolygon& polygon, const Vec3& point) const;

private:
    struct Tint {
        std::string type;
        std::array<std::int32_t, 3> color{};
    };

    struct OfMaterial {
        std::string type;
        Image image;  ///< Its colours are those of types. It may have no pixels.
    };

    const Image& image_named(const std::string& name, const Declarations& declarations, Warnings& warnings);
    void read_tints(const Declarations& declarations, Warnings& warnings);

    std::vector<OfMaterial> materials_;
    std::map<std::string, Image> images_;
    std::vector<Tint> tints_;
};

}  // namespace urtext::idtech4::clip
