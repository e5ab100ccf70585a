// XNA's five stock effects, written from their rules. Their vertex shaders have the same outputs as XNA's, so
// that a pass with only a pixel shader can follow one.
#include "draw/xna/stock_effects.hpp"

#include "core/failure.hpp"
#include "draw/matrices.hpp"

namespace urtext::draw {
namespace {

using xna::MaterialKind;

// The constant registers of both stages. A light's property takes three, one for each light. A matrix, a
// bone's too, takes one for each column.
enum StockRegister : std::uint8_t {
    diffuse_at,
    emissive_at,
    specular_at,
    eye_at,
    fog_plane_at,
    fog_color_at,
    alpha_test_at,
    environment_at,
    directions_at,
    light_diffuse_at = directions_at + 3,
    light_specular_at = light_diffuse_at + 3,
    clip_at = light_specular_at + 3,
    world_at = clip_at + 4,
    normal_at = world_at + 3,
    bones_at = normal_at + 3,
};
constexpr std::size_t most_bones = 72;

constexpr std::string_view shared_code = R"(
vec3 by_columns(vec4 v, int at) { return vec3(dot(v, C[at]), dot(v, C[at + 1]), dot(v, C[at + 2])); }
void light(vec3 position, vec3 normal, out vec3 diffuse, out vec3 specular) {
    vec3 to_eye = normalize(C[EYE].xyz - position);
    diffuse = specular = vec3(0.0);
    for (int i = 0; i < 3; ++i) {
        vec3 direction = C[DIRECTIONS + i].xyz;
        float facing = dot(-direction, normal);
        float gleam = max(dot(normalize(to_eye - direction), normal), 0.0);
        diffuse += max(facing, 0.0) * C[LIGHT_DIFFUSE + i].rgb;
        if (facing >= 0.0 && gleam > 0.0) specular += pow(gleam, C[SPECULAR].w) * C[LIGHT_SPECULAR + i].rgb;
    }
    diffuse = diffuse * C[DIFFUSE].rgb + C[EMISSIVE].rgb;
    specular *= C[SPECULAR].rgb;
}
)";

constexpr std::string_view vertex_code = R"(
void shade() {
    vec4 position = in_position0;
    vec3 normal = in_normal0.xyz;
#if WEIGHTS > 0
    position.xyz = normal = vec3(0.0);
    for (int i = 0; i < WEIGHTS; ++i) {
        int bone = BONES + 3 * clamp(int(in_blendindices0[i]), 0, 71);
        position.xyz += in_blendweight0[i] * by_columns(in_position0, bone);
        normal += in_blendweight0[i] * by_columns(vec4(in_normal0.xyz, 0.0), bone);
    }
#endif
    out_position0 = vec4(by_columns(position, CLIP), dot(position, C[CLIP + 3]));
    out_texcoord0 = in_texcoord0;
    out_texcoord1 = in_texcoord1;
    out_texcoord2 = vec4(0.0);
    out_color0 = C[DIFFUSE];
    out_color1 = vec4(0.0, 0.0, 0.0, dot(position, C[FOG_PLANE]));
#if LIT
    vec3 in_world = by_columns(position, WORLD);
    normal = normalize(by_columns(vec4(normal, 0.0), NORMAL));
#if PER_PIXEL
    out_color0.rgb = vec3(1.0);
    out_texcoord1 = vec4(in_world, 1.0);
    out_texcoord2 = vec4(normal, 0.0);
#else
    light(in_world, normal, out_color0.rgb, out_color1.rgb);
#endif
#if ENVIRONMENT
    vec3 to_eye = normalize(C[EYE].xyz - in_world);
    float fresnel = C[ENVIRONMENT_AT].y;
    out_color1.rgb = vec3(C[ENVIRONMENT_AT].x * (fresnel == 0.0 ? 1.0 : pow(max(1.0 - abs(dot(to_eye, normal)), 0.0), fresnel)));
    out_texcoord1 = vec4(reflect(-to_eye, normal), 0.0);
#endif
#endif
#if VERTEX_COLOR
    out_color0 *= in_color0;
#endif
    out_color0 = clamp(out_color0, 0.0, 1.0);
    out_color1 = clamp(out_color1, 0.0, 1.0);
}
)";

constexpr std::string_view pixel_code = R"(
void shade() {
    vec4 color = in_color0;
    vec3 specular = in_color1.rgb;
#if TEXTURED
    color *= texture(ps_s0, in_texcoord0.xy);
#endif
#if DUAL
    color *= vec4(2.0, 2.0, 2.0, 1.0) * texture(ps_s1, in_texcoord1.xy);
#endif
#if LIT && PER_PIXEL
    vec3 diffuse;
    light(in_texcoord1.xyz, normalize(in_texcoord2.xyz), diffuse, specular);
    color.rgb *= diffuse;
#endif
#if ENVIRONMENT
    vec4 mirrored = texture(ps_s1, in_texcoord1.xyz) * color.a;
    color.rgb = mix(color.rgb, mirrored.rgb, specular) + C[SPECULAR].rgb * mirrored.a;
#else
    color.rgb += specular * color.a;
#endif
#if ALPHA_TESTED
    vec4 test = C[ALPHA_TEST];
    float above = color.a * 255.0 - test.w;
    if ((above < -0.5 ? test.x : above < 0.5 ? test.y : test.z) == 0.0) discard;
#endif
    out_color0 = vec4(mix(color.rgb, C[FOG_COLOR].rgb * color.a, in_color1.a), color.a);
}
)";

bool uses_lights(const StockEffect& effect) {
    const MaterialKind kind = effect.material.kind;
    return kind == MaterialKind::skinned || kind == MaterialKind::environment_map ||
           (kind == MaterialKind::basic && effect.is_lit);
}

}  // namespace

void StockEffect::use_default_lights() {
    constexpr Vec3 key{1, 0.9607844f, 0.8078432f};
    constexpr Vec3 back{0.3231373f, 0.3607844f, 0.3937255f};
    is_lit = true;
    ambient = {0.05333332f, 0.09882354f, 0.1819608f};
    lights = {{{{-0.5265408f, -0.5735765f, -0.6275069f}, key, key},
               {{0.7198464f, 0.3420201f, 0.6040227f}, {0.9647059f, 0.7607844f, 0.4078432f}, {}},
               {{0.4545195f, -0.7660444f, 0.4545195f}, back, back}}};
}

std::pair<xna::GlslShader, xna::GlslShader> stock_shaders(const StockEffect& effect) {
    const xna::Material& material = effect.material;
    const MaterialKind kind = material.kind;
    if (kind == MaterialKind::compiled)
        fail(ErrorCode::invalid_argument, {}, "the material is no stock effect");
    const std::int32_t weights = kind == MaterialKind::skinned ? material.weights_per_vertex : 0;
    if (kind == MaterialKind::skinned && weights != 1 && weights != 2 && weights != 4)
        malformed({}, "weights per vertex: found {}, expected 1, 2 or 4", weights);
    const bool is_textured = kind != MaterialKind::basic || !effect.texture.is_null();
    const bool mirrors = kind == MaterialKind::environment_map;

    std::string names;
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, int>>{
             {"DIFFUSE", diffuse_at},
             {"EMISSIVE", emissive_at},
             {"SPECULAR", specular_at},
             {"EYE", eye_at},
             {"FOG_PLANE", fog_plane_at},
             {"FOG_COLOR", fog_color_at},
             {"ALPHA_TEST", alpha_test_at},
             {"ENVIRONMENT_AT", environment_at},
             {"DIRECTIONS", directions_at},
             {"LIGHT_DIFFUSE", light_diffuse_at},
             {"LIGHT_SPECULAR", light_specular_at},
             {"CLIP", clip_at},
             {"WORLD", world_at},
             {"NORMAL", normal_at},
             {"BONES", bones_at},
             {"WEIGHTS", weights},
             {"LIT", uses_lights(effect)},
             {"PER_PIXEL", effect.lights_pixels && !mirrors},
             {"ENVIRONMENT", mirrors},
             {"VERTEX_COLOR", material.vertex_color},
             {"TEXTURED", is_textured},
             {"DUAL", kind == MaterialKind::dual_texture},
             {"ALPHA_TESTED", kind == MaterialKind::alpha_test}})
        names += fmt::format("#define {} {}\n", name, value);

    const std::vector<std::string> passed{"color0", "color1", "texcoord0", "texcoord1", "texcoord2"};
    xna::GlslShader vertex{.stage = xna::ShaderStage::vertex,
                           .outputs = passed,
                           .constant_count = bones_at + (weights > 0 ? 3 * static_cast<int>(most_bones) : 0)};
    vertex.inputs = {"position0", "normal0",       "color0",      "texcoord0",
                     "texcoord1", "blendindices0", "blendweight0"};
    vertex.outputs.emplace_back("position0");
    vertex.code = fmt::format("#define C vs_c\n{}{}{}", names, shared_code, vertex_code);
    xna::GlslShader pixel{.stage = xna::ShaderStage::pixel, .inputs = passed, .constant_count = clip_at};
    pixel.outputs.emplace_back("color0");
    pixel.code = fmt::format("#define C ps_c\n{}{}{}", names, shared_code, pixel_code);
    if (is_textured) pixel.samplers.push_back({0});
    if (mirrors || kind == MaterialKind::dual_texture)
        pixel.samplers.push_back({1, mirrors ? TextureKind::cube : TextureKind::flat});
    return {std::move(vertex), std::move(pixel)};
}

void set_stock_constants(const StockEffect& effect, xna::DeviceState& state) {
    const xna::Material& material = effect.material;
    if (effect.bones.size() > most_bones)
        fail(ErrorCode::invalid_argument, {}, "there are {} bones, expected at most {}", effect.bones.size(),
             most_bones);
    // XNA's CompareFunction, as whether less, equal and greater pass.
    constexpr std::array<glm::vec3, 8> outcomes{
        {{1, 1, 1}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}}};
    if (static_cast<std::size_t>(material.alpha_function) >= outcomes.size())
        malformed({}, "alpha function: found {}, expected 0 to 7", material.alpha_function);

    const auto set = [&](std::size_t at, const glm::vec4& value) {
        state.vertex.floats[at] = state.pixel.floats[at] = {value.x, value.y, value.z, value.w};
    };
    const auto set_matrix = [&](std::size_t at, const glm::mat4& matrix, int columns) {
        for (int i = 0; i < columns; ++i) set(at + i, glm::transpose(matrix)[i]);
    };
    const glm::mat4 world = to_glm(effect.world);
    const glm::mat4 world_view = to_glm(effect.view) * world;
    const glm::vec3 diffuse = to_glm(material.diffuse);
    const glm::vec3 emissive = to_glm(material.emissive);
    set(diffuse_at, glm::vec4(uses_lights(effect) ? diffuse : diffuse + emissive, 1) * material.alpha);
    set(emissive_at, glm::vec4(emissive + to_glm(effect.ambient) * diffuse, 0) * material.alpha);
    set(specular_at, {to_glm(material.specular), material.specular_power});
    set(eye_at, glm::inverse(to_glm(effect.view))[3]);
    const float depth = effect.fog_start - effect.fog_end;
    const glm::vec4 fog_plane =
        depth == 0 ? glm::vec4(0, 0, 0, 1)
                   : (glm::transpose(world_view)[2] + glm::vec4(0, 0, 0, effect.fog_start)) / depth;
    set(fog_plane_at, effect.has_fog ? fog_plane : glm::vec4(0));
    set(fog_color_at, {to_glm(effect.fog_color), 0});
    set(alpha_test_at, {outcomes[material.alpha_function], static_cast<float>(material.reference_alpha)});
    set(environment_at, {material.environment_amount, material.fresnel_factor, 0, 0});
    for (std::size_t i = 0; i < effect.lights.size(); ++i) {
        set(directions_at + i, {to_glm(effect.lights[i].direction), 0});
        set(light_diffuse_at + i, {to_glm(effect.lights[i].diffuse), 0});
        set(light_specular_at + i, {to_glm(effect.lights[i].specular), 0});
    }
    set_matrix(clip_at, to_glm(effect.projection) * world_view, 4);
    set_matrix(world_at, world, 3);
    set_matrix(normal_at, glm::transpose(glm::inverse(world)), 3);
    for (std::size_t bone = 0; material.kind == MaterialKind::skinned && bone < most_bones; ++bone)
        set_matrix(bones_at + 3 * bone,
                   to_glm(bone < effect.bones.size() ? effect.bones[bone] : xna::identity_matrix), 3);
    if (!effect.texture.is_null()) state.pixel.samplers[0].texture = effect.texture;
    if (!effect.second_texture.is_null()) state.pixel.samplers[1].texture = effect.second_texture;
}

xna::GlslShader passing_vertex_shader() {
    const std::vector<std::string> names{"position0", "color0", "texcoord0"};
    return {.stage = xna::ShaderStage::vertex,
            .inputs = names,
            .outputs = names,
            .code =
                "void shade() { out_position0 = in_position0; out_color0 = in_color0; out_texcoord0 = "
                "in_texcoord0; }\n"};
}

xna::GlslShader plain_pixel_shader(bool is_textured) {
    xna::GlslShader pixel{.stage = xna::ShaderStage::pixel};
    pixel.inputs = {"color0", "texcoord0"};
    pixel.outputs.emplace_back("color0");
    if (is_textured) pixel.samplers.push_back({0});
    pixel.code = fmt::format("void shade() {{ out_color0 = in_color0{}; }}\n",
                             is_textured ? " * texture(ps_s0, in_texcoord0.xy)" : "");
    return pixel;
}

}  // namespace urtext::draw
