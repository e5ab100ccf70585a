#include <algorithm>

#include <fmt/format.h>

#include "urtext/image/texture.hpp"
#include "xna/describe/describe.hpp"
#include "xna/describe/effect_values.hpp"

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

/// A stock effect's public parameters, in FNA's order. None for a compiled effect.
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

void add_type(Report& report, const ValueType& parameter) {
    report.text("name", parameter.name)
        .word("class", name_of(parameter.kind))
        .word("type", name_of(parameter.type));
    report.number("rows", parameter.rows).number("columns", parameter.columns);
}

// What the effect takes a texture for, where the texture itself is missing.
ParameterType expected_texture(const Effect& effect, std::size_t parameter) {
    const auto binds_it = [&](const EffectState& state) {
        return state.id == StateId::texture && state.parameter == parameter;
    };
    for (const EffectParameter& sampler : effect.parameters) {
        if (sampler.samplers.empty() || std::ranges::none_of(sampler.samplers[0], binds_it)) continue;
        if (sampler.type == ParameterType::sampler_cube) return ParameterType::texture_cube;
        if (sampler.type == ParameterType::sampler_3d) return ParameterType::texture_3d;
    }
    return effect.parameters[parameter].type;
}

class PartReporter {
public:
    PartReporter(Report& report, std::string_view asset, std::size_t mesh, std::size_t part)
        : report_(report), asset_(asset), mesh_(mesh), part_(part) {}

    void add(const MeshPart& part) {
        const VertexDeclaration declaration =
            part.vertices ? part.vertices->declaration : VertexDeclaration();
        const Material* material = part.material.get();
        const Effect* effect =
            material != nullptr && material->effect ? material->effect->target.get<Effect>() : nullptr;
        start("PART")
            .number("vertexOffset", part.vertex_offset)
            .number("vertices", part.vertex_count)
            .number("startIndex", part.start_index);
        report_.number("primitives", part.triangle_count)
            .number("stride", declaration.stride)
            .number("elements", declaration.elements.size());
        add_technique(material, effect);
        for (std::size_t index = 0; const VertexElement& element : declaration.elements) {
            start("ELEMENT")
                .number("index", index++)
                .number("offset", element.offset)
                .word("format", name_of(element.format));
            report_.word("usage", name_of(element.usage)).number("usageIndex", element.usage_index);
        }
        if (effect) add_compiled_parameters(*effect, *material);
        if (material) add_stock_parameters(*material);
    }

private:
    Report& start(std::string_view kind) {
        return report_.record(kind).word("asset", asset_).number("mesh", mesh_).number("part", part_);
    }

    void add_technique(const Material* material, const Effect* effect) {
        if (!material) {
            report_.text("effect", std::nullopt);
            return;
        }
        report_.word("effect", fmt::format("Microsoft.Xna.Framework.Graphics.{}", name_of(material->kind)));
        if (material->kind != MaterialKind::compiled) {
            report_.text("technique", name_of(material->kind));
        } else if (effect) {
            report_.text("technique", effect->techniques.empty() ? "" : effect->techniques[0].name);
        } else {
            report_.unknown_rest();
        }
    }

    void add_compiled_parameters(const Effect& effect, const Material& material) {
        const std::vector<ParameterValue> values = parameter_values(effect, material);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const EffectParameter& parameter = effect.parameters[i];
            if (parameter.is_public()) add_type(start("PARAM"), parameter);
            if (is_texture(parameter.type))
                add_texture(parameter.name, values[i].texture, expected_texture(effect, i));
        }
    }

    void add_stock_parameters(const Material& material) {
        for (bool is_first_texture = true; const ValueType& parameter : stock_parameters(material.kind)) {
            add_type(start("PARAM"), parameter);
            if (is_texture(parameter.type))
                add_texture(
                    parameter.name,
                    std::exchange(is_first_texture, false) ? material.texture : material.second_texture,
                    parameter.type);
        }
    }

    void add_texture(std::string_view parameter, const Reference& reference, ParameterType expected) {
        if (!reference) {
            start("TEXTURE").text("parameter", parameter).value("null", true);
            return;
        }
        const auto* texture = reference->target.get<Texture>();
        const bool is_cube =
            texture ? texture->kind == TextureKind::cube : expected == ParameterType::texture_cube;
        const bool is_volume =
            texture ? texture->kind == TextureKind::volume : expected == ParameterType::texture_3d;
        const char* const flat_or_volume = is_volume ? "TEXTURE3D" : "TEXTURE2D";
        start(is_cube ? "TEXTURECUBE" : flat_or_volume).text("parameter", parameter);
        if (!texture) {
            report_.unknown_rest();
            return;
        }
        report_.number(is_cube ? "size" : "width", texture->width);
        if (!is_cube) report_.number("height", texture->height);
        if (is_volume) report_.number("depth", texture->depth);
        report_.number("levels", texture->level_count).word("format", name_of(texture->format));
    }

    Report& report_;
    std::string_view asset_;
    std::size_t mesh_;
    std::size_t part_;
};

}  // namespace

void report_model(const Model& model, std::string_view asset_name, Report& report) {
    report.record("MODEL", asset_name)
        .number("bones", model.bones.size())
        .number("meshes", model.meshes.size());
    report.value("rootIsNull", model.root < 0).number("rootIndex", model.root);
    report.text("rootName", model.root < 0 ? std::nullopt : model.bones[model.root].name);
    for (std::size_t index = 0; const Bone& bone : model.bones) {
        report.record("BONE").word("asset", asset_name).number("index", index++).text("name", bone.name);
        report.number("parent", bone.parent).number("m", bone.transform);
    }
    for (std::size_t index = 0; index < model.meshes.size(); ++index) {
        const Mesh& mesh = model.meshes[index];
        report.record("MESH")
            .word("asset", asset_name)
            .number("index", index)
            .text("name", mesh.name)
            .number("parent", mesh.bone);
        report.number("parts", mesh.parts.size()).number("bounds", mesh.sphere);
        for (std::size_t part = 0; part < mesh.parts.size(); ++part)
            PartReporter(report, asset_name, index, part).add(mesh.parts[part]);
    }
}

Effect outline_of(const MonoGameEffect& effect) {
    Effect outline{.parameters = effect.parameters};
    for (const auto& [name, passes] : effect.techniques) {
        EffectTechnique& technique = outline.techniques.emplace_back(EffectTechnique{name});
        for (const MonoGameEffect::Pass& pass : passes) technique.passes.push_back({pass.name});
    }
    return outline;
}

void report_effect(const Effect& effect, Report& report) {
    for (const EffectParameter& parameter : effect.parameters) {
        if (!parameter.is_public()) continue;
        add_type(report.record("PARAM"), parameter);
        report.number("elements", parameter.elements).number("annotations", parameter.annotations.size());
    }
    for (const EffectTechnique& technique : effect.techniques) {
        std::vector<std::string> passes;
        passes.reserve(technique.passes.size());
        for (const EffectPass& pass : technique.passes) passes.push_back(pass.name);
        report.record("TECHNIQUE").text("name", technique.name).names("passes", passes);
    }
}

}  // namespace urtext::xna
