#include "core/failure.hpp"
#include "idtech4/scene/shapes.hpp"
#include "urtext/idtech4/scene.hpp"

namespace urtext::idtech4 {

Result<scene::Scene> to_scene(const Level& level, std::string_view entity_filter) {
    return guarded({}, [&] {
        const Layout layout = lay_out(level, entity_filter);
        scene::Scene made{.warnings = level.warnings};
        MaterialCache materials(level);
        ShapeConverter converter(made, materials);
        for (const Shape& shape : layout.shapes) converter.add(shape);
        for (const Instance& instance : layout.instances)
            made.nodes.emplace_back(node_of(instance)).mesh = instance.shape;
        return made;
    });
}

}  // namespace urtext::idtech4
