#include <algorithm>

#include <fmt/format.h>

#include "support/binary.hpp"
#include "verdicts/image_files.hpp"
#include "verdicts/sample.hpp"

namespace urtext::testing {
namespace {

constexpr std::string_view wall_stage = "{ map textures/t/a.tga }";

Change with_script(std::string what, std::string script, std::string_view unseen_fault = {}) {
    Sample sample;
    sample.script() = std::move(script);
    return {"script: " + std::move(what), sample.game(), unseen_fault};
}

/// With `body` between the braces of the wall's material. A semicolon stands for a line's end.
Change with_body(std::string body, std::string_view unseen_fault = {}) {
    std::string what = body;
    std::ranges::replace(body, ';', '\n');
    return with_script(std::move(what), replaced(Sample().script(), wall_stage, body), unseen_fault);
}

Change with_general(std::string_view lines, std::string_view unseen_fault = {}) {
    return with_body(fmt::format("{};{}", lines, wall_stage), unseen_fault);
}

Change with_stage(std::string_view lines, std::string_view unseen_fault = {}) {
    return with_body(fmt::format("{{;map textures/t/a.tga;{};}}", lines), unseen_fault);
}

Changes stage_changes() {
    Changes changes;
    for (const char* lines :
         {"blendFunc GL_ONE GL_ONE_MINUS_DST_COLOR",
          "blendFunc GL_SRC_COLOR GL_ONE",
          "blendfunc gl_one gl_src_alpha",
          "blendFunc GL_ONE",
          "blendFunc GL_add",
          "blendFunc add GL_ONE",
          "rgbGen identify",
          "rgbGen vertexLit",
          "rgbGen const ( 1 0.5 0 )",
          "rgbGen const (1 0.5 0)",
          "rgbGen wave",
          "rgbGen wave sin 0 1",
          "rgbGen wave sine 0 1 0 1",
          "rgbGen wave noise 0 1 0 1",
          "alphaGen wave noise 0 1 0 1",
          "alphaGen portal",
          "alphaGen lightingSpecular",
          "alphaFunc GE192",
          "alphaFunc",
          "depthFunc always",
          "tcGen enviroment",
          "tcMod scroll 1",
          "tcMod rotate 30 0",
          "tcMod turb sin 0 1 0 1",
          "tcMod stretch noise 1 1 0 1",
          "tcMod shift 1 1",
          "tcMod scale 2 2 }",
          "tcMod scale 1 1;tcMod rotate 1;tcMod scroll 1 1;tcMod turb 0 1 0 1",
          "tcMod scale 1 1;tcMod rotate 1;tcMod scroll 1 1;tcMod turb 0 1 0 1;tcMod rotate 2",
          "stage diffuseMap;specularScale 0.5 0.5",
          "stage glowMap",
          "cull none",
          "alphaMap textures/t/b.tga"})
        changes.push_back(with_stage(lines));
    return changes;
}

Changes body_changes() {
    Changes changes;
    for (const char* lines :
         {"cull front", "cull disable", "nomipmap", "noPicMip;polygonOffset;entityMergable",
          "tessSize 64;light 1", "q3map_anything 1 2 3;qer_trans 0.5", "q3gl2_sun 1 1 1 100 30 60 0.5",
          "sort", "sort 6", "blendFunc add", "deformVertexes wave 0 sin 0 1 0 1",
          "deformVertexes wave 64 noise 0 1 0 1", "deformVertexes move 0 0 1", "deformVertexes twist",
          "fogParms 0.5 0.5 0.5 400", "skyParms env/none"})
        changes.push_back(with_general(lines));
    changes.push_back(with_general(repeated("deformVertexes normal 1 1;", 4)));
    changes.push_back(with_general("surfaceparm nosolid", "the compiler is meant, which knows no such word"));
    changes.push_back(
        with_general("skyParms env/none 512 -", "the sky's box is missing, and drawn as a default"));
    for (const char* body :
         {"surfaceparm nomarks", "{;}", "{;map;}", "{;map $whiteimage;}", "{;map $white;}",
          "{;map textures/t/a;}", "{;map textures/t/a.jpg;}", R"({;map textures\t\a.tga;})",
          "{;map /textures/t/a.tga;}", R"({;map "textures/t/a.tga";})",
          "{;map textures/t/a.tga// a comment;}", "{;map textures/t/a.tga;/* } */;}",
          "{map textures/t/a.tga;}", "{;map textures/t/a.tga};", "{;animMap 1;}", "{;videoMap none.roq;}",
          "{;map textures/base/stone.tga;}"})
        changes.push_back(with_body(body));
    for (const std::size_t count : {8, 9}) {
        changes.push_back(with_body(repeated("{ map $whiteimage };", count)));
        changes.push_back(with_body(fmt::format("{{;animMap 1{};}}", repeated(" textures/t/a", count))));
    }
    return changes;
}

Changes file_changes() {
    const std::string script = Sample().script();
    std::string from_windows;
    for (const char letter : script) from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    const auto with_file = [](const std::string& name, const std::string& content,
                              std::string_view unseen_fault = {}) {
        Sample sample;
        sample.files[name] = content;
        return Change{fmt::format("added {}: {}", name, content), sample.game(), unseen_fault};
    };
    const std::string broken_wall = "textures/t/wall { { mpa x } }";
    Changes changes{
        with_script("CRLF", from_windows),
        with_script("a byte-order mark", "\xef\xbb\xbf" + script),
        with_script("a brace too many at the end", script + "}\n"),
        with_script("an unclosed comment", "/* " + script),
        with_script("a name in capitals", replaced(script, "textures/t/glow", "TEXTURES/T/Glow")),
        with_script("a name with an extension", replaced(script, "textures/t/glow", "textures/t/glow.tga")),
        with_script("an unused material with a fault", script + "models/t/skin\n{\n{\nmpa x\n}\n}\n",
                    "a model may use the material"),
        with_script("defined again, with a fault", script + broken_wall,
                    "the second definition is never parsed"),
        with_file("scripts/a.shader", broken_wall, "the definition is hidden"),
        with_file("scripts/z.shader", broken_wall, "the definition is hidden"),
        with_file("scripts/z.shader", "textures/other {"),
        with_file("scripts/z.shader", ""),
        with_file("scripts/t.mtr", broken_wall, "opengl1 reads no .mtr"),
    };
    for (const std::size_t length : {59, 60, 64}) {
        Sample sample;
        const std::string name = "textures/t/" + std::string(length - 11, 'x');
        sample.files[name + ".tga"] = tga_file({});
        sample.script() = replaced(script, wall_stage, fmt::format("{{ map {}.tga }}", name));
        changes.push_back(
            {fmt::format("a stage's image with a name of {} bytes", length + 4), sample.game()});
    }
    return changes;
}

}  // namespace

Changes picked_shader_changes() {
    Changes all;
    for (const Changes& part : {stage_changes(), body_changes(), file_changes()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Changes random_shader_changes() {
    std::mt19937 random(1);
    Changes changes;
    for (int i = 0; i < 80; ++i) {
        std::string script = Sample().script();
        const std::string what = mistype(script, random);
        changes.push_back(with_script(what, script));
    }
    return changes;
}

}  // namespace urtext::testing
