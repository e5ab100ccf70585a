// What a part of a model is drawn with. A colour's 1 is full. These are plain values, whose copies share what
// they refer to, and any thread may read them.
#pragma once

#include <string>
#include <vector>

#include "urtext/core/geometry.hpp"
#include "urtext/xna/effect.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::xna {

/// An EffectMaterial, or one of the stock effects.
enum class MaterialKind { compiled, basic, skinned, dual_texture, environment_map, alpha_test };

/// XNA's class: "BasicEffect".
std::string_view name_of(MaterialKind kind);

struct ParameterValue {
    std::string name;
    std::vector<float> numbers = {};  ///< Integers and Booleans too. Matrices go row by row.
    std::string text = {};
    Reference texture = {};
};

struct Material {
    MaterialKind kind = MaterialKind::basic;

    // Of a compiled effect.
    Reference effect = {};
    std::vector<ParameterValue> values = {};  ///< As the file gives them. See parameter_values().

    // Of a stock effect. Each kind reads some, and leaves the rest.
    Reference texture = {};
    Reference second_texture = {};  ///< DualTextureEffect's second, or the environment map.
    Vec3 diffuse{1, 1, 1};
    Vec3 emissive{};
    Vec3 specular{};
    float specular_power = 16;
    float alpha = 1;
    bool vertex_color = false;
    std::int32_t weights_per_vertex = 4;
    float environment_amount = 1;
    float fresnel_factor = 1;
    std::int32_t alpha_function = 0;  ///< XNA's CompareFunction.
    std::uint32_t reference_alpha = 0;
};

/// The material's own copy of its effect's values, one for each of effect.parameters, with what the material
/// sets put in. As in XNA, a name that the effect lacks is skipped, and a value of another type gives what
/// fits.
std::vector<ParameterValue> parameter_values(const Effect& effect, const Material& material);

}  // namespace urtext::xna
