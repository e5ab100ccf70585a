#include "xna/describe/parameters.hpp"

#include <fmt/core.h>

namespace urtext::xna {
namespace {

struct StockList {
    void add_texture(const char* name, ParameterType type = ParameterType::texture_2d) {
        all.push_back({type, ParameterClass::object, name});
    }

    void add(std::string name, std::int32_t columns, std::int32_t rows = 1) {
        const ParameterClass single_row = columns == 1 ? ParameterClass::scalar : ParameterClass::vector;
        all.push_back({ParameterType::single,
                       rows > 1 ? ParameterClass::row_matrix : single_row,
                       std::move(name),
                       {},
                       0,
                       rows,
                       columns});
    }

    void add_lighting(bool has_specular) {
        add("EmissiveColor", 3);
        if (has_specular) add("SpecularColor", 3);
        if (has_specular) add("SpecularPower", 1);
        for (int light = 0; light < 3; ++light) {
            add(fmt::format("DirLight{}Direction", light), 3);
            add(fmt::format("DirLight{}DiffuseColor", light), 3);
            if (has_specular) add(fmt::format("DirLight{}SpecularColor", light), 3);
        }
        add("EyePosition", 3);
    }

    std::vector<ValueType> all;
};

}  // namespace

std::string_view name_of(ParameterClass kind) {
    constexpr std::array names{"Scalar", "Vector", "Matrix", "Matrix", "Object", "Struct"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(ParameterType type) {
    constexpr std::array names{"Void",        "Bool",        "Int32",     "Single",    "String",
                               "Texture",     "Texture1D",   "Texture2D", "Texture3D", "TextureCube",
                               "Sampler",     "Sampler1D",   "Sampler2D", "Sampler3D", "SamplerCube",
                               "PixelShader", "VertexShader"};
    return names.at(static_cast<std::size_t>(type));
}

std::vector<ValueType> stock_parameters(MaterialKind kind) {
    if (kind == MaterialKind::compiled) return {};
    const bool is_lit = kind != MaterialKind::dual_texture && kind != MaterialKind::alpha_test;
    StockList list;
    list.add_texture("Texture");
    if (kind == MaterialKind::dual_texture) list.add_texture("Texture2");
    if (kind == MaterialKind::environment_map) {
        list.add_texture("EnvironmentMap", ParameterType::texture_cube);
        list.add("EnvironmentMapSpecular", 3);
        list.add("FresnelFactor", 1);
        list.add("EnvironmentMapAmount", 1);
    }
    list.add("DiffuseColor", 4);
    if (kind == MaterialKind::alpha_test) list.add("AlphaTest", 4);
    if (is_lit) list.add_lighting(kind != MaterialKind::environment_map);
    list.add("FogColor", 3);
    list.add("FogVector", 4);
    if (is_lit) list.add("World", 4, 4);
    if (is_lit) list.add("WorldInverseTranspose", 3, 3);
    if (kind == MaterialKind::skinned) list.add("Bones", 3, 4);
    list.add("WorldViewProj", 4, 4);
    list.add("ShaderIndex", 1);
    list.all.back().type = ParameterType::integer;
    return std::move(list.all);
}

}  // namespace urtext::xna
