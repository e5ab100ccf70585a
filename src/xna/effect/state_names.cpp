#include "xna/effect/state_names.hpp"

#include "urtext/core/text.hpp"

namespace urtext::xna {
namespace {

// In the order of their numbers.
constexpr std::string_view state_names =
    "ZEnable FillMode ShadeMode ZWriteEnable AlphaTestEnable LastPixel SrcBlend DestBlend CullMode ZFunc "
    "AlphaRef AlphaFunc DitherEnable AlphaBlendEnable FogEnable SpecularEnable FogColor FogTableMode "
    "FogStart FogEnd FogDensity RangeFogEnable StencilEnable StencilFail StencilZFail StencilPass "
    "StencilFunc StencilRef StencilMask StencilWriteMask TextureFactor Wrap0 Wrap1 Wrap2 Wrap3 Wrap4 Wrap5 "
    "Wrap6 Wrap7 Wrap8 Wrap9 Wrap10 Wrap11 Wrap12 Wrap13 Wrap14 Wrap15 Clipping Lighting Ambient "
    "FogVertexMode ColorVertex LocalViewer NormalizeNormals DiffuseMaterialSource SpecularMaterialSource "
    "AmbientMaterialSource EmissiveMaterialSource VertexBlend ClipPlaneEnable PointSize PointSize_Min "
    "PointSize_Max PointSpriteEnable PointScaleEnable PointScale_A PointScale_B PointScale_C "
    "MultiSampleAntialias MultiSampleMask PatchEdgeStyle DebugMonitorToken IndexedVertexBlendEnable "
    "ColorWriteEnable TweenFactor BlendOp PositionDegree NormalDegree ScissorTestEnable SlopeScaleDepthBias "
    "AntialiasedLineEnable MinTessellationLevel MaxTessellationLevel AdaptiveTess_X AdaptiveTess_Y "
    "AdaptiveTess_Z AdaptiveTess_W EnableAdaptiveTessellation TwoSidedStencilMode CCW_StencilFail "
    "CCW_StencilZFail CCW_StencilPass CCW_StencilFunc ColorWriteEnable1 ColorWriteEnable2 ColorWriteEnable3 "
    "BlendFactor SRGBWriteEnable DepthBias SeparateAlphaBlendEnable SrcBlendAlpha DestBlendAlpha "
    "BlendOpAlpha ColorOp ColorArg0 ColorArg1 ColorArg2 AlphaOp AlphaArg0 AlphaArg1 AlphaArg2 ResultArg "
    "BumpEnvMat00 BumpEnvMat01 BumpEnvMat10 BumpEnvMat11 TexCoordIndex BumpEnvLScale BumpEnvLOffset "
    "TextureTransformFlags Constant NPatchMode FVF ProjectionTransform ViewTransform WorldTransform "
    "TextureTransform MaterialDiffuse MaterialAmbient MaterialSpecular MaterialEmissive MaterialPower "
    "LightType LightDiffuse LightSpecular LightAmbient LightPosition LightDirection LightRange LightFalloff "
    "LightAttenuation0 LightAttenuation1 LightAttenuation2 LightTheta LightPhi LightEnable VertexShader "
    "PixelShader VertexShaderConstantF VertexShaderConstantB VertexShaderConstantI VertexShaderConstant "
    "VertexShaderConstant1 VertexShaderConstant2 VertexShaderConstant3 VertexShaderConstant4 "
    "PixelShaderConstantF PixelShaderConstantB PixelShaderConstantI PixelShaderConstant PixelShaderConstant1 "
    "PixelShaderConstant2 PixelShaderConstant3 PixelShaderConstant4 Texture AddressU AddressV AddressW "
    "BorderColor MagFilter MinFilter MipFilter MipMapLodBias MaxMipLevel MaxAnisotropy SRGBTexture "
    "ElementIndex DMapOffset Sampler";

constexpr std::string_view blends =
    "Zero One SrcColor InvSrcColor SrcAlpha InvSrcAlpha DestAlpha InvDestAlpha DestColor InvDestColor "
    "SrcAlphaSat BothSrcAlpha BothInvSrcAlpha BlendFactor InvBlendFactor";
constexpr std::string_view blend_operations = "Add Subtract RevSubtract Min Max";
constexpr std::string_view comparisons = "Never Less Equal LessEqual Greater NotEqual GreaterEqual Always";
constexpr std::string_view stencil_operations = "Keep Zero Replace IncrSat DecrSat Invert Incr Decr";

constexpr std::array<StateRange, 15> ranges{{{1, 1, 1, 3, "Point Wireframe Solid"},
                                             {6, 7, 1, 15, blends},
                                             {8, 8, 1, 3, "None CW CCW"},
                                             {9, 9, 1, 8, comparisons},
                                             {11, 11, 1, 8, comparisons},
                                             {23, 25, 1, 8, stencil_operations},
                                             {26, 26, 1, 8, comparisons},
                                             {75, 75, 1, 5, blend_operations},
                                             {89, 91, 1, 8, stencil_operations},
                                             {92, 92, 1, 8, comparisons},
                                             {100, 101, 1, 15, blends},
                                             {102, 102, 1, 5, blend_operations},
                                             {165, 167, 1, 5, "Wrap Mirror Clamp Border MirrorOnce"},
                                             {169, 171, 0, 8, "None Point Linear Anisotropic"},
                                             {173, 174, 0, 255}}};

std::string_view word_at(const std::vector<std::string_view>& words, std::size_t index) {
    return index < words.size() ? words[index] : std::string_view();
}

}  // namespace

std::span<const StateRange> state_ranges() {
    return ranges;
}

std::string_view name_of(StateId id) {
    static const std::vector<std::string_view> names = split_words(state_names);
    return word_at(names, static_cast<std::size_t>(id));
}

std::string_view name_of_value(StateId id, std::uint32_t value) {
    const auto number = static_cast<std::uint32_t>(id);
    for (const StateRange& range : ranges) {
        if (number >= range.first_id && number <= range.last_id && value >= range.least)
            return word_at(split_words(range.names), value - range.least);
    }
    return {};
}

}  // namespace urtext::xna
