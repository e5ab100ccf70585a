#include "draw/gl/fixed_program.hpp"

#include <array>

#include <fmt/format.h>

namespace urtext::draw {
namespace {

constexpr const char* fixed_vertex_code = R"(
layout(location = 0) in vec4 position;
layout(location = 1) in vec2 coordinates;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec2 second_coordinates;
uniform mat4 to_world, to_clip, projection;
uniform mat3x2 image_move;
uniform vec4 kept_side;
uniform vec2 vertex_mix;
uniform vec3 source;
invariant gl_Position;
out vec2 place, second_place;
out vec4 shade;
out float side;
#if LIT
out vec4 in_light;
out vec3 facing, to_light;
#endif
#if RELIEF
out vec2 own_place;
#endif
void main() {
    vec4 world = to_world * position;
#if SHADOW
    if (color.a == 0.0) world -= vec4(source, 1.0);
#endif
    gl_Position = to_clip * world;
    side = dot(kept_side, world);
    place = image_move * vec3(coordinates, 1.0);
    second_place = second_coordinates;
    shade = vertex_mix.x * color + vertex_mix.y;
#if LIT
    in_light = projection * world;
    facing = mat3(to_world) * normal;
    to_light = source - world.xyz;
#endif
#if RELIEF
    own_place = coordinates;
#endif
}
)";

constexpr const char* fixed_pixel_code = R"(
uniform sampler2D image, second_image, light_image, light_falloff, normal_image, specular_image;
uniform mat3x2 light_move, normal_move, specular_move;
uniform bool adds_second, is_flat;
uniform vec2 kept_alpha;
uniform vec3 source, eye, specular_tint;
uniform vec4 tint, light;
in vec2 place, second_place;
in vec4 shade;
in float side;
#if LIT
in vec4 in_light;
in vec3 facing, to_light;
#endif
#if RELIEF
in vec2 own_place;

// The directions of s and t follow from how the place and the position change across the screen.
mat3 surface_axes(vec3 normal, vec3 to_eye) {
    vec3 across = -dFdx(to_eye), down = -dFdy(to_eye);
    vec2 step_across = dFdx(own_place), step_down = dFdy(own_place);
    float mirror = step_across.s * step_down.t < step_across.t * step_down.s ? -1.0 : 1.0;
    mat3 axes = mat3(across * step_down.t - down * step_across.t, down * step_across.s - across * step_down.s, normal);
    for (int i = 0; i < 2; ++i) {
        axes[i] -= normal * dot(axes[i], normal);
        axes[i] *= mirror / max(length(axes[i]), 1e-30);
    }
    return axes;
}
#endif
out vec4 result;
void main() {
#if !SHADOW
    result = tint * shade * texture(image, place);
#if SECOND
    vec4 second = texture(second_image, second_place);
    result = adds_second ? vec4(result.rgb + second.rgb, result.a * second.a) : result * second;
#endif
#if LIT
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    float openness = 1.0;
#if RELIEF
    vec3 to_eye = to_light + (eye - source);
    vec3 bump = texture(normal_image, normal_move * vec3(own_place, 1.0)).xyz * 2.0 - 1.0;
    if (is_flat) bump = vec3(0.0, 0.0, 1.0);
    normal = surface_axes(normal, to_eye) * bump;
    openness = bump.z;
    float gleam = clamp(4.0 * dot(normalize(normalize(to_light) + normalize(to_eye)), normal) - 3.0, 0.0, 1.0);
    result.rgb += 2.0 * gleam * gleam * specular_tint * shade.rgb *
        texture(specular_image, specular_move * vec3(own_place, 1.0)).rgb;
#endif
    vec3 within = vec3(in_light.xy / in_light.z, in_light.w);
    float is_inside = float(in_light.z > 0.0 && within == clamp(within, 0.0, 1.0));
    float cosine = dot(normal, normalize(to_light));
    result.rgb *= is_inside * mix(cosine > 0.0 ? cosine : 0.0, openness, light.a) * light.rgb *
        texture(light_image, light_move * vec3(within.xy, 1.0)).rgb * texture(light_falloff, vec2(within.z, 0.5)).rgb;
#endif
    if (side < 0.0 || result.a < kept_alpha.x || result.a >= kept_alpha.y) discard;
#endif
}
)";

}  // namespace

const char* move_of(TextureUnit unit) {
    return std::array{"image_move", "light_move", "", "", "normal_move", "specular_move"}.at(
        static_cast<std::size_t>(unit));
}

GlObject fixed_program(const ProgramKind& kind) {
    const std::string head =
        fmt::format("{}#define LIT {:d}\n#define SECOND {:d}\n#define RELIEF {:d}\n#define SHADOW {:d}",
                    glsl_version, kind.is_lit, kind.has_second, kind.has_relief, kind.is_shadow);
    GlObject program = link_program(head + fixed_vertex_code, head + fixed_pixel_code);
    glUseProgram(program);
    for (GLint unit = 0; const char* name : {"image", "light_image", "light_falloff", "second_image",
                                             "normal_image", "specular_image"})
        glUniform1i(glGetUniformLocation(program, name), unit++);
    return program;
}

}  // namespace urtext::draw
