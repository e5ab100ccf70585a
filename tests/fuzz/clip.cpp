// id Tech 4's collision: building it, and queries in it. The plain and the tuned path must agree.
#include "fuzz/target.hpp"
#include "support/clip_queries.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "urtext/idtech4/cm_building.hpp"
#include "urtext/idtech4/query_text.hpp"

namespace urtext::testing {
namespace {

using namespace idtech4;

constexpr const char* queries_seed = R"(shape 1 box -16 -16 0 16 16 74
shape 2 cylinder -9 -9 -9 9 9 9 8
shape 3 polygon 3 0 0 0 9 0 0 0 9 0
shape 4 bone 30 9 # a comment
trace 0 0 20 400 0 20 1 I -1 0 0 0 0 I
trace -350 330 200 -350 330 0 0 I 1 0 0 0 0 I
rotate 150 0 100 150 0 0 0 1 0 -90 2 0 1 0 -1 0 0 0 0 1 1 0 0 0 0 I
contents 0 0 9 4 I 1 s2 1 2 3 0 0 1 0 1 0 -1 0 0
contacts 0 0 100.25 0 0 -1 1 10 3 I 1 1 0 0 0 I
)";

const Declarations& no_declarations() {
    static const Declarations none{SearchPath()};
    return none;
}

/// A name's length chooses, so that a small change reaches each kind.
Material material_by_length(std::string_view name) {
    Material material;
    material.contents = std::array{contents::solid, contents::water, 0U, contents::solid}[name.size() % 4];
    material.two_sided = name.size() % 5 == 0;
    return material;
}

void compare_paths(const Cm& cm) {
    const Result<CollisionMap> plain = CollisionMap::create(cm, no_declarations(), {.plain = true});
    if (!plain || cm.models.empty()) return;
    const ClipQueries made = random_clip_queries(cm, *plain, 24, static_cast<unsigned>(cm.vertices.size()));
    const ClipTargets expected(*plain, made.shapes, {.plain = true});
    const ClipTargets given(value_of(CollisionMap::create(cm, no_declarations())), made.shapes);
    for (const ClipQuery& query : made.queries) {
        ClipAnswer first;
        ClipAnswer second;
        expected.answer(query, first);
        given.answer(query, second);
        insist(text_of(query, first) == text_of(query, second), "the tuned path answers as the plain one");
    }
}

Result<Cm> built(Bytes map_text, Dialect dialect) {
    static const Proc world = value_of(parse_proc(as_bytes(samples::hall_proc)));
    return parse_map(map_text).and_then(
        [&](const Map& map) { return build_cm(map, &world.areas, material_by_length, {dialect, 1}); });
}

bool fuzz_building(const Blob& input) {
    const Result<Cm> cm =
        built(input.bytes(), std::array{Dialect::doom3, Dialect::dhewm3, Dialect::quake4}[input.size() % 3]);
    if (!cm) return false;
    if (const Result<std::string> text = write_cm(*cm)) survive(parse_cm(as_bytes(*text)));
    compare_paths(*cm);
    return true;
}

bool fuzz_models(const Blob& input) {
    const Result<Cm> cm = parse_cm(input.bytes());
    if (cm) compare_paths(*cm);
    return cm.has_value();
}

const Cm& hall() {
    static const Cm cm = value_of(built(as_bytes(samples::hall_map()), Dialect::doom3));
    return cm;
}

bool fuzz_queries(const Blob& input) {
    const auto answers = [&](bool plain) {
        std::string text;
        QuerySession session(value_of(CollisionMap::create(hall(), no_declarations(), {plain})),
                             {.jobs = 1, .json = input.size() % 2 == 0, .collision = {plain}});
        const bool is_whole = session.answer(input.text(), text).has_value();
        return std::pair(is_whole, text);
    };
    const auto expected = answers(true);
    insist(answers(false) == expected, "the tuned path answers as the plain one");
    return expected.first;
}

}  // namespace

void add_clip_targets(FuzzTargets& targets) {
    targets.push_back({"cm_building", {samples::hall_map(), samples::map}, fuzz_building});
    const std::string box = "Version 2 {" + samples::box_brush({{-8, -8, 0}, {8, 24, 40}}) + "}";
    targets.push_back({"clip_models",
                       {value_of(write_cm(value_of(built(as_bytes(box), Dialect::doom3)))), samples::cm},
                       fuzz_models});
    targets.push_back({"clip_queries", {queries_seed}, fuzz_queries});
}

}  // namespace urtext::testing
