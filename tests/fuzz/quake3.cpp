#include "core/failure.hpp"
#include "fuzz/target.hpp"
#include "quake3/drawing/fog.hpp"
#include "quake3/material/script.hpp"
#include "quake3/rules/entities.hpp"
#include "quake3/rules/images.hpp"
#include "quake3/rules/map.hpp"
#include "quake3/scenario/script.hpp"
#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/tga_builder.hpp"
#include "urtext/quake3/query_text.hpp"
#include "urtext/quake3/scene.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

constexpr const char* material_seed = R"(textures/a
{
cull none
sort additive
skyparms env/a 256 -
fogparms ( 1 0 0 ) 64
deformVertexes wave 100 sin 0 3 0 .7
deformVertexes autosprite2
deformVertexes bulge 1 2 3
{ animMap 2 a b
blendFunc GL_ONE GL_SRC_ALPHA
rgbGen wave noise 1 2 3 4
alphaGen portal 99
tcGen vector ( 1 0 0 ) ( 0 1 0 )
tcMod turb 1 2 3 4
tcMod stretch square 1 2 3 4
tcMod rotate 9
tcMod transform 1 2 3 4 5 6
}
{ map $lightmap
rgbGen const ( 1 1 1 )
alphaFunc GT0
depthFunc equal
tcMod scroll 1 1
} }
b /* c */ { deformVertexes autosprite
deformVertexes move 1 2 3 triangle 0 1 0 1
deformVertexes normal 1 2
{ clampMap "a b" // d
tcGen environment
alphaGen lightingSpecular
} })";

constexpr const char* module_seed = R"(.version 2
vmMain:
  ENTER 48
  LOCAL 24; CONST 0; STORE4
again:
  CONST 300; LOCAL 24; LOAD4; CONST 7; MULI; CONST 3; DIVI; CONST 2; LSH; SEX8; STORE2
  LOCAL 28; LOCAL 24; LOAD4; CVIF; CONST 1065353216; ADDF; CVFI; STORE4
  CONST 400; CONST 296; BLOCK_COPY 16
  LOCAL 24; LOCAL 24; LOAD4; CONST 1; ADD; STORE4
  LOCAL 24; LOAD4; CONST 5; LTI again
  CONST 4096; ARG 8; CONST 8; ARG 12; CONST 600; ARG 16; CONST 16384; ARG 20; CONST 468; ARG 24; CONST -16; CALL; POP
  CONST 4096; ARG 8; CONST -31; CALL; POP
  CONST 300; ARG 8; CONST 64; ARG 12; CONST -38; CALL; POP
  CONST other; CALL; LEAVE 48
  PUSH; LEAVE 48
other:
  ENTER 8
  CONST done; JUMP
done:
  CONST 0; LEAVE 8
  PUSH; LEAVE 8
)";

std::string map_seed() {
    BspBuilder map = sample_map();
    map.bsp.models[0].surfaces = {0, 2};
    map.bsp.models[0].brushes = {0, 1};
    map.bsp.models.push_back(map.bsp.models[0]);
    map.bsp.light_grid.resize(2);
    map.bsp.entity_text += R"({ "classname" "func_door" "model" "*1" "origin" "1 2 3" }
{ classname func_train model *1 target a } { classname path_corner targetname a target a }
{ classname item_quad origin "1 2 3" } { classname target_speaker noise a })";
    return map.file();
}

bool fuzz_map(const Blob& input) {
    const Result<Bsp> bsp = parse_bsp(input.bytes());
    const Result<CollisionMap> tuned =
        bsp.and_then([](const Bsp& parsed) { return CollisionMap::create(parsed); });
    if (!tuned) return false;
    const CollisionMap plain = value_of(CollisionMap::create(*bsp, {.plain = true}));
    for (const TraceQuery& query : {TraceQuery{{9, 9, 300}, {70, 60, -99}},
                                    {{9, 9, 300}, {70, 60, -99}, player_box},
                                    {{9, 9, 9}, {9, 9, 9}, player_box, -1, true}})
        insist(tuned->world().trace(query).start_solid == plain.world().trace(query).start_solid,
               "tuned and plain traces agree");
    for (const MapRule rule : map_rules()) survive(rule(*bsp, rules_of(Dialect::ioquake3)));
    survive(
        guarded({}, [&] { return entity_faults(*bsp, plain, "m", [](std::string_view) { return false; }); }));
    Level level{*bsp, *tuned, parse_entities(bsp->entity_text).value_or(std::vector<Entity>())};
    level.materials.resize(bsp->shaders.size());
    level.fog_materials.resize(bsp->fogs.size());
    survive(light_at(level, first_view(level).origin));
    for (std::size_t i = 0; i < bsp->fogs.size(); ++i)
        survive(FogVolume::density(FogVolume(level, i).coordinates({}, {})));
    for (const Result<scene::Scene>& made : {to_scene(level), collision_scene(level)}) {
        if (made) value_of(encode_glb(value_of(baked(*made)), 1));
    }
    return true;
}

bool fuzz_image_rules(const Blob& input) {
    bool is_taken = false;
    for (const char* name : {"a.tga", "a.bmp", "a.pcx", "a.png"}) {
        const ImageJudge judge(name, input);
        for (const DialectRules& rules : all_dialects())
            is_taken = (!judge.fault_for(rules) && rules.is_ids) || is_taken;
    }
    return is_taken;
}

bool fuzz_materials_of(const Blob& input, Dialect dialect) {
    const Result<MaterialScript> script = guarded({}, [&] { return split_script(input, rules_of(dialect)); });
    for (std::size_t i = 0; script && i < script->names.size(); ++i) {
        const Material material = parse_material("a", script->body(i), dialect).value_or(Material());
        DrawSurface quad{{{{0, 0, 0}}, {{0, 9, 0}}, {{4, 9, 0}}, {{4, 0, 0}}}, {0, 1, 2, 0, 2, 3}};
        for (const Deformation& deformation : material.deformations) deform(quad, deformation, {1.5});
        for (const Stage& stage : material.stages) {
            survive(std::pair(color_of(stage, quad.vertices[1], {1.5}),
                              coordinates_of(stage, quad.vertices[1], {1.5})));
            if (stage.source == Stage::Source::images) survive(image_of(stage, 1.5));
        }
    }
    return script.has_value();
}

bool fuzz_materials(const Blob& input) {
    for (const DialectRules& rules : all_dialects().subspan(1)) fuzz_materials_of(input, rules.dialect);
    return fuzz_materials_of(input, Dialect::ioquake3);
}

Result<Qvm> small_module(const Blob& input) {
    Result<Qvm> module = parse_qvm(input.bytes());
    if (module && module->memory_size() > (1U << 20)) return tl::unexpected(Error());
    return module;
}

bool fuzz_module_text(const Blob& input) {
    const Result<std::string> text =
        small_module(input).and_then([&](const Qvm&) { return disassemble(input.bytes()); });
    if (text) insist(assembled(*text) == input.text(), "a disassembly assembles to the same bytes");
    return text.has_value();
}

bool fuzz_assembler(const Blob& input) {
    static const Qvm module = module_of(module_seed);
    survive(parse_symbols(input.text(), module));
    return assemble(input.text()).has_value();
}

bool fuzz_machines(const Blob& input) {
    const Result<Qvm> module = small_module(input);
    std::vector<std::pair<std::optional<std::int32_t>, std::vector<std::uint8_t>>> outcomes;
    for (const VmKind kind : both_vms) {
        const auto echo = [](Vm&, std::int32_t number, CallArguments arguments) -> Result<std::int32_t> {
            return number ^ arguments[0];
        };
        Result<Vm> vm =
            module.and_then([&](const Qvm& code) { return Vm::create(code, echo, {kind, 20'000}); });
        if (!vm) return false;
        const Result<std::int32_t> result = vm->call(0, std::array{1, 2});
        outcomes.emplace_back(result ? std::optional(*result) : std::nullopt,
                              std::vector(vm->memory().begin(), vm->memory().end()));
    }
    insist(outcomes[0] == outcomes[1], "both VMs give the same result and memory");
    return true;
}

bool fuzz_queries(const Blob& input) {
    static const CollisionMap map = value_of(CollisionMap::load(as_bytes(map_seed())));
    std::string answers;
    return QuerySession(map).answer(input.text(), answers).has_value();
}

bool fuzz_saved_state(const Blob& input) {
    const std::string text(input.text());
    survive(urt::InfoLookup().find(text.c_str(), "cl_guid"));
    survive(urt::scan(text, urt::session_format));
    survive(urt::scan("1,2.5", text));
    survive(urt::float_to_text(urt::text_to_float(text)));
    survive(urt::client_from_record(input.bytes()));
    survive(urt::edit_position_file({.name = "a"}, text));
    const Result<urt::PositionFile> file = urt::parse_position_file(input.bytes());
    return file && file->values;
}

}  // namespace

void add_quake3_targets(FuzzTargets& targets) {
    const std::string module = assembled(module_seed);
    const std::string kernels = read_text(source_folder() / "bench/vm/kernels.s");
    targets.push_back({"bsp", {map_seed()}, fuzz_map});
    targets.push_back({"shader", {material_seed}, fuzz_materials});
    targets.push_back(
        {"quake3_image", {plain_tga({1, 2, 3, 4}), tga_header(10, 2, 1, 24) + "\x81..."}, fuzz_image_rules});
    targets.push_back({"qvm", {module, assembled(kernels)}, fuzz_module_text});
    targets.push_back({"assembly", {module_seed, kernels, value_of(assemble(kernels)).map}, fuzz_assembler});
    targets.push_back({"vm", {module, assembled(kernels)}, fuzz_machines});
    targets.push_back(
        {"query",
         {"trace 0 0 64  0 0 -512  -15 -15 -24  15 15 32  0 0x1 0 # a\nxtrace 0 0 64 0 0 -9 0 0 0 0 0 0 1 -1 "
          "1 1 2 3 0 90 0\n"
          "boxtrace -1 -1 -1 1 1 1 0 0 0 0 0 9 0 0 -9 0 0 0 0 0 0 -1 0\ncontents 1 2 3 0\nxcontents 1 2 3 1 "
          "0 0 0 0 0 9\n"
          "leaf 1 2 3\nboxleafs 0 0 0 9 9 9 4\nvisible 1 0 0 -1 0 0\nportal 0 1 1\nconnected 0 1\n"},
         fuzz_queries});
    targets.push_back(
        {"scenario",
         {read_text(source_folder() / "examples/match.scenario"),
          "map a\nrestart\nconsole say a\nqueued run\nuserinfo 1 name b\nexpect cvar a b\nexpect position 0 "
          "1 2 3\ndrop 1 why\n"},
         [](const Blob& input) { return guarded({}, [&] { scenario::parse(input.text()); }).has_value(); }});
    targets.push_back({"urt",
                       {"1.5,2,-3,0,90.000000,0\nname\n", "1,2,3,4,5,6,7,8,9", R"(\name\a\cl_guid\AB)"},
                       fuzz_saved_state});
}

}  // namespace urtext::testing
