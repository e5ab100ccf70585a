#include "xna/glsl/program.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace urtext::xna {
namespace {

std::string glsl_preamble(const GlslShader& shader, GlslDialect dialect) {
    const std::string_view prefix = shader.stage == ShaderStage::pixel ? "ps_" : "vs_";
    std::string text = dialect == GlslDialect::desktop_330
                           ? "#version 330 core\n"
                           : "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    text += fmt::format("uniform vec4 {0}c[{1}];\nuniform ivec4 {0}i[16];\nuniform bool {0}b[16];\n", prefix,
                        std::max(shader.constant_count, 1));
    for (const GlslSampler& sampler : shader.samplers) {
        constexpr std::array types{"sampler2D", "samplerCube", "sampler3D"};
        text += fmt::format("uniform highp {} {}s{};\n", types.at(static_cast<std::size_t>(sampler.kind)),
                            prefix, sampler.number);
    }
    return text;
}

std::string vertex_source(const GlslShader& vertex, const GlslShader& pixel, GlslDialect dialect,
                          std::string_view outputs = "passed") {
    std::string text = glsl_preamble(vertex, dialect) + "uniform vec2 half_pixel;\n";
    for (std::size_t i = 0; i < vertex.inputs.size(); ++i)
        text += fmt::format("layout(location = {}) in vec4 in_{};\n", i, vertex.inputs[i]);
    for (const std::string& name : vertex.outputs) text += fmt::format("vec4 out_{};\n", name);
    std::string copies;
    for (const std::string& name : pixel.inputs) {
        text += fmt::format("out vec4 {}_{};\n", outputs, name);
        copies += fmt::format("    {}_{} = {};\n", outputs, name,
                              std::ranges::count(vertex.outputs, name) > 0 ? "out_" + name : "vec4(0.0)");
    }
    return text + vertex.code +
           fmt::format(R"(void main() {{
    shade();
{}    vec4 clip = out_position0;
    gl_Position = vec4(vec2(clip.x, -clip.y) + half_pixel * clip.w, 2.0 * clip.z - clip.w, clip.w);
}}
)",
                       copies);
}

// A geometry shader that pulls texture coordinates toward the triangle's centre, by well above a float's
// rounding and well below a texel.
std::string inward_source(const GlslShader& pixel) {
    std::string text =
        "#version 330 core\nlayout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n";
    std::string copies;
    for (const std::string& name : pixel.inputs) {
        text += fmt::format("in vec4 corner_{0}[];\nout vec4 passed_{0};\n", name);
        copies += fmt::format("        passed_{0} = corner_{0}[i];\n", name);
        if (name.starts_with("texcoord"))
            copies += fmt::format(
                "        passed_{0} += ((corner_{0}[0] + corner_{0}[1] + corner_{0}[2]) / 3.0 - "
                "corner_{0}[i]) / 65536.0;\n",
                name);
    }
    return text + fmt::format(R"(void main() {{
    for (int i = 0; i < 3; ++i) {{
{}        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }}
}}
)",
                              copies);
}

std::string pixel_source(const GlslShader& pixel, GlslDialect dialect) {
    std::string text = glsl_preamble(pixel, dialect) +
                       "uniform vec2 alpha_test;\nuniform vec4 ps_bump[6];\nuniform vec2 ps_glow[6];\n";
    for (const std::string& name : pixel.inputs)
        text += fmt::format("in vec4 passed_{0};\n#define in_{0} passed_{0}\n", name);
    for (const std::string& name : pixel.outputs)
        text += name == "depth0" ? "vec4 out_depth0;\n"
                                 : fmt::format("layout(location = {}) out vec4 out_{};\n", name.back(), name);
    // A D3DCMPFUNC value minus 1 has a bit each for less, equal and greater.
    return text + pixel.code +
           fmt::format(
               R"(void main() {{
    shade();
{}    float alpha = floor(clamp(out_color0.a, 0.0, 1.0) * 255.0 + 0.5);
    int outcome = alpha < alpha_test.y ? 1 : alpha == alpha_test.y ? 2 : 4;
    if (((int(alpha_test.x) - 1) & outcome) == 0) discard;
}}
)",
               std::ranges::count(pixel.outputs, "depth0") > 0 ? "    gl_FragDepth = out_depth0.x;\n" : "");
}

}  // namespace

GlslProgram to_program(const GlslShader& vertex, const GlslShader& pixel, GlslDialect dialect) {
    return {vertex_source(vertex, pixel, dialect), pixel_source(pixel, dialect)};
}

GlslProgram to_point_filtered_program(const GlslShader& vertex, const GlslShader& pixel) {
    return {vertex_source(vertex, pixel, GlslDialect::desktop_330, "corner"),
            pixel_source(pixel, GlslDialect::desktop_330), inward_source(pixel)};
}

}  // namespace urtext::xna
