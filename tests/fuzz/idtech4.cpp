#include <ranges>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "fuzz/target.hpp"
#include "idtech4/audit/entities.hpp"
#include "idtech4/audit/images.hpp"
#include "idtech4/drawing/lights.hpp"
#include "idtech4/drawing/portals.hpp"
#include "idtech4/level/navigation.hpp"
#include "idtech4/level/scripts.hpp"
#include "support/binary.hpp"
#include "support/idtech4_files.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "support/tga_builder.hpp"
#include "support/zip_builder.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/formats/summary.hpp"
#include "urtext/idtech4/pk4.hpp"
#include "urtext/idtech4/scene.hpp"

namespace urtext::testing {
namespace {

using namespace idtech4;

constexpr const char* declarations_seed = R"(table wave { snap { 0, 1 } }
guide lit( IMAGE ) { diffusemap IMAGE }
guide guided lit( stone )
inlineGuide glow( A ) { { blend add map A } }
material m { translucent twoSided playerclip sort subview deform flare 2 guiSurf a.gui lightFalloffImage makeIntensity( a )
bumpmap addnormals( a, heightmap( b, 4 ) ) renderbump x
{ if ( parm1 > 2 ) && time blend gl_one, gl_zero map scale( a, 1, 2, 3, 4 ) color 1, wave[ time * 2 ], -3, 4 % 2 alphaTest 0.5 texGen wobbleSky 1 2 3 }
{ fragmentMap 0 clamp cubeMap env/a program a.vfp vertexParm 0 1, 2
videoMap loop a.roq } }
skin s { model a m n * o }
sound n { minDistance 2 leadin a.wav altSound o sound/b.ogg }
entityDef base { "model" "limb" "snd_a" "n" "def_b" "e" "fx_c" "f" "smoke_d" "p-joint" "gui" "a.gui" }
entityDef e { "inherit" "base" "skin" "s" "mtr_a" "m" }
model root { mesh a.md5mesh offset ( 1 2 3 ) channel torso ( a ) anim idle a.md5anim, b.md5anim { frame 1 sound n } }
model limb { inherit root skin s remove idle }
fx f { { light m, 1, 1, 1, 9 model a.lwo } }
particle p { { material m } })";

constexpr const char* quake3_syntax_seed =
    R"({ "classname" "worldspawn" "moveFuncGroups" "1" "removeEntities" "x" "overrideMaterial" "a"
{ ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a/b 0 0 0 1 1 0 0 0
}
{ brushDef { ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) c 0 0 0
} }
{ patchDef2 { a ( 3 3 0 0 0 ) ( ( ( 0 0 0 0 0 ) ( 0 9 0 0 0 ) ( 0 18 0 0 0 ) ) ( ( 9 0 90 0 0 ) ( 9 9 90 0 0 ) ( 9 18 90 0 0 ) )
( ( 18 0 0 0 0 ) ( 18 9 0 0 0 ) ( 18 18 0 0 0 ) ) ) } } }
{ "classname" "light" "light_target" "0 0 -9" "light_up" "0 1 0" "light_right" "1 0 0" "rotation" "0 1 0 -1 0 0 0 0 1" })";

constexpr const char* valve_seed = R"({ "classname" "worldspawn"
{ ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) +0a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1
}
{ meshDef { ( 1 1 0 0 0 ) ( ( 0 0 0 0 0 0 0 1 ) ) ( "a" 3 = 0 0 0 ) } } })";

constexpr const char* script_seed = R"(#ifndef A
#define A 1 \
 + 2
#include "a.script"
#elif 0
#include <b>
#else
#undef A
#endif
void main() { sys.print( "a\n" + '1 2 3' ); })";

template <class T>
std::shared_ptr<const T> shared(Result<T> parsed) {
    return parsed ? std::make_shared<const T>(std::move(*parsed)) : nullptr;
}

void use_as_level(const Blob& input, const TextOptions& options) {
    static const Declarations none{SearchPath()};
    const Level level{none, shared(parse_map(input.bytes(), {}, {options})),
                      shared(parse_proc(input.bytes(), {}, options)),
                      shared(parse_md5r_proc(input.bytes(), {}, options))};
    if (const Result<scene::Scene> made = to_scene(level)) value_of(encode_glb(*made, 1));
    const Layout layout = guarded({}, [&] { return lay_out(level, {}); }).value_or(Layout());
    for (const Instance& instance : layout.instances) survive(light_of(instance));
    survive(areas_seen(layout.areas, {9, 0, 1}, {{{0, 1, 0, 0}, {0, 0, 1, 0}, {-1, 0, 0, 19}}}));
    survive(areas_touched(layout.areas, {{-9, -9, -9}, {9, 9, 9}}));
}

/// A last byte of 0xff, which is cut off, marks compiled tokens.
bool fuzz_file(const std::string& extension, const Blob& input) {
    static const Game nothing = value_of(Game::from_sources({}));
    const bool is_compiled = input.text().ends_with('\xff') && is_compiled_name(extension + 'c');
    const std::string name = 'a' + extension + (is_compiled ? "c" : "");
    const Target target{name, input.share(input.bytes().first(input.size() - (is_compiled ? 1 : 0))), name,
                        nothing};
    if (!summary_of(target)) return false;
    survive(report_of(target));
    survive(finished_summary_of(target));
    if (!is_level(target)) survive(build_cm(target, 1));
    if (is_level(target)) use_as_level(target.content, {is_compiled});
    if (const Result<scene::Scene> made = is_level(target) ? Result<scene::Scene>() : scene_of(target))
        survive(encode_glb(*made, 1));
    if (const auto anim = parse_md5anim(target.content.bytes(), {}, {is_compiled}))
        survive(to_model_space(*anim, pose_at(*anim, 150)));
    return true;
}

/// Each of the first names as a brush's material, a light's, an entityDef and a model.
void convert_declared(const Declarations& declarations) {
    std::string text = R"(Version 2 { "classname" "worldspawn" })";
    for (const Declaration& declaration : declarations.all() | std::views::take(8)) {
        text +=
            fmt::format(R"({{ "classname" "{0}" }} {{ "classname" "light" "texture" "{0}" "model" "{0}" }}
                               {{ "name" "b" "model" "b" {1} }})",
                        declaration.name, samples::box_brush({{}, {9, 9, 9}}, std::string(declaration.name)));
    }
    const Level level{declarations, shared(parse_map(as_bytes(text)))};
    if (const Result<scene::Scene> made = level.map ? to_scene(level) : scene::Scene())
        value_of(encode_glb(value_of(baked(*made)), 1));
}

bool fuzz_declarations(const Blob& input) {
    const std::string text(input.text());
    survive(parse_addon(input.bytes()));
    const Blob zip(exact_copy(
        build_zip({{"materials/a.mtr", text, false},
                   {"guides/a.guide", text, false},
                   {"maps/a.map", R"(Version 2 { "classname" "e" "spawnclass" "idAI" })", false}})));
    const SearchPath files({{value_of(zip_source(zip, "a.pk4"))}});
    Warnings warnings;
    survive(dialect_of(files));
    for (const Dialect dialect :
         {Dialect::doom3, Dialect::prey, Dialect::rbdoom, Dialect::darkmod, Dialect::quake4}) {
        const Declarations declarations(files, dialect);
        for (const Declaration& declaration : declarations.all()) {
            survive(declarations.material(declaration.name, warnings));
            survive(declarations.model(declaration.name));
            survive(declarations.skin(declaration.name));
            survive(declarations.sound(declaration.name));
            survive(declarations.entity_def(declaration.name));
            survive(declarations.entity_def_flaws(declaration.name));
        }
        if (dialect == Dialect::quake4) convert_declared(declarations);
        if (const Result<LevelNeeds> found = level_needs(declarations, "a"))
            survive(faults_of_entities({*found->map}, ModelAudit(declarations)));
    }
    warnings.clear();
    Declarations(files, Dialect::quake4).material("m", warnings);
    return warnings.empty();
}

FoundFile zipped_as(const std::string& name, const Blob& input) {
    const Blob zip(exact_copy(build_zip({{name, std::string(input.text()), false}})));
    return value_of(SearchPath({{value_of(zip_source(zip, "a.pk4"))}}).find(name));
}

bool fuzz_script(const Blob& input) {
    const FoundFile file = zipped_as("a.script", input);
    return follow_script(SearchPath({{file.source}}), file, {}, rules_of(Dialect::darkmod)).warnings.empty();
}

bool fuzz_navigation(const Blob& input) {
    return !fault_of_navigation(zipped_as("a.aas48", input), 12, Dialect::doom3);
}

bool fuzz_image_header(const Blob& input) {
    for (const char* name : {"a.jpg", "a.bmp", "a.pcx", "a.dds"})
        survive(fault_of_image(input.bytes(), name, Dialect::dhewm3));
    return !fault_of_image(input.bytes(), "a.tga", Dialect::doom3);
}

}  // namespace

void add_idtech4_targets(FuzzTargets& targets) {
    const auto add = [&](const std::string& extension, std::vector<std::string> seeds,
                         std::optional<Syntax> tokens) {
        if (tokens) seeds.push_back(compile_tokens(seeds[0], *tokens) + '\xff');
        targets.push_back({extension, std::move(seeds),
                           [extension](const Blob& input) { return fuzz_file('.' + extension, input); }});
    };
    add("map", {samples::map, quake3_syntax_seed, valve_seed}, syntax::map_and_anim);
    add("proc", {samples::proc}, syntax::proc_and_cm);
    add("cm", {samples::cm}, syntax::proc_and_cm);
    add("md5mesh", {samples::md5mesh}, syntax::mesh);
    add("md5anim", {samples::md5anim}, syntax::map_and_anim);
    add("md5r", {samples::md5r}, syntax::mesh);
    add("md5rproc", {samples::md5r_proc}, syntax::proc_and_cm);
    add("ase", {samples::ase}, {});
    add("lwo", {samples::lwo()}, {});
    targets.push_back({"script", {script_seed}, fuzz_script});
    targets.push_back({"aas", {"DewmAAS \"1.07\"\n12\n"}, fuzz_navigation});
    targets.push_back({"idtech4_image", {plain_tga({1, 2, 3, 4})}, fuzz_image_header});
    targets.push_back({"declarations",
                       {declarations_seed, R"(addonDef { "0x12ab" } mapDef a/b { "name" "c" })"},
                       fuzz_declarations});
}

}  // namespace urtext::testing
