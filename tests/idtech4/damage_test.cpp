// Cut and altered files give an error, or data that can be used. The sanitizer build is what sees a fault.
#include "game_folder.hpp"
#include "support/binary.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/summary.hpp"
#include "urtext/idtech4/level.hpp"
#include "urtext/idtech4/md5.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::testing {
namespace {

struct Sample {
    std::string name;
    std::string content;
    std::optional<Syntax> syntax = {};
};

std::vector<Sample> all_samples() {
    return {{"a.map", samples::map, syntax::map_and_anim},
            {"a.proc", samples::proc, syntax::proc_and_cm},
            {"a.cm", samples::cm, syntax::proc_and_cm},
            {"a.md5mesh", samples::md5mesh, syntax::mesh},
            {"a.md5anim", samples::md5anim, syntax::map_and_anim},
            {"a.md5r", samples::md5r, syntax::mesh},
            {"a.MD5RProc", samples::md5r_proc, syntax::proc_and_cm},
            {"a.ase", samples::ase},
            {"a.lwo", samples::lwo()}};
}

// All but the name and the size.
std::string fields_in(const std::string& name, std::string_view content) {
    const Record fields = value_of(summary_of({name, exact_copy(content)})).fields;
    return to_json({fields.begin() + 3, fields.end()});
}

// Changing bytes alone seldom gets past the grammar to a count or an index.
std::string with_word_changed(const std::string& text, std::mt19937& random) {
    static const auto awkward = split_words(
        "0 1 2 3 4 7 -1 -2 255 65536 2147483647 -2147483648 4294967295 1e39 -1e39 0.0e999 0.5 { } ( )");
    const auto words = split_words(text);
    const std::string_view word = words[random() % words.size()];
    const std::string_view other =
        random() % 4 == 0 ? words[random() % words.size()] : awkward[random() % awkward.size()];
    return std::string(text).replace(word.data() - text.data(), word.size(), other);
}

bool loads(const std::string& name, const std::string& content) {
    const Blob exact = exact_copy(content);
    const TextOptions options{is_compiled_name(name)};
    if (const auto proc = parse_proc(exact.bytes(), name, options)) {
        EXPECT_LT(point_in_area(proc->areas, {9, 0, 1}), std::ssize(proc->areas.exits_of_area));
    }
    if (const auto anim = parse_md5anim(exact.bytes(), name, options)) {
        EXPECT_EQ(to_model_space(*anim, pose_at(*anim, 150)).size(), anim->skeleton.size());
    }
    const Result<Summary> summary = summary_of({name, exact});
    if (!summary) {
        EXPECT_EQ(summary.error().place.file, name);
    }
    return summary.has_value();
}

TEST(CompiledTokens, GiveWhatTheirTextGives) {
    for (const auto& [name, content, syntax] : all_samples()) {
        if (syntax) {
            EXPECT_EQ(fields_in(name + 'c', compile_tokens(content, *syntax)), fields_in(name, content));
        }
    }
    if (!corpus()) GTEST_SKIP();
    for (const std::string name :
         {"q4dialect/maps/dm1.map", "q4dialect/maps/dm1.proc", "q4dialect/maps/dm1.cm", "drap/maps/dm1.cm",
          "opentech/models/joint.md5anim"}) {
        const std::string text = idtech4_file(name);
        const bool has_paths = name.ends_with("map") || name.ends_with("anim");
        EXPECT_EQ(fields_in(name + 'c',
                            compile_tokens(text, has_paths ? syntax::map_and_anim : syntax::proc_and_cm)),
                  fields_in(name, text));
    }
}

TEST(Damage, EveryFormatSurvivesCutsAndChanges) {
    std::vector<Sample> files = all_samples();
    for (const auto& [name, content, syntax] : all_samples()) {
        if (syntax) files.push_back({name + 'c', compile_tokens(content, *syntax)});
    }
    std::mt19937 random(8);
    for (const auto& [name, content, syntax] : files) {
        for (std::size_t size = 0; size < content.size(); ++size) loads(name, content.substr(0, size));
        constexpr int tries = 600;
        int loaded = 0;
        for (int i = 0; i < tries; ++i) {
            std::string changed = i % 3 == 0 ? content : with_word_changed(content, random);
            if (i % 3 == 0) damage(changed, random);
            loaded += loads(name, changed) ? 1 : 0;
        }
        EXPECT_GT(loaded, 0) << name;
        EXPECT_LT(loaded, tries) << name;
    }
}

class DamagedGame : public GameFolder {};

TEST_F(DamagedGame, DeclarationsSurviveChanges) {
    const std::string declarations =
        R"(table t { { 0 } } guide g lit( a ) entityDef worldspawn { "inherit" "e" "model" "m" "snd" "s" }
entityDef e { "mtr" "x" "mtr2" "g" "skin" "k" "fx" "f" } model m { inherit n remove a anim a b , c { } } model n { anim a1 d channel c ( j ) }
material x { deform turbulent t 1 2 3 sort 2 { blend gl_one , gl_one map add ( a , b ) rgb t [ ( time ) * -1 ] fragmentMap 0 cubeMap c } }
sound s { leadin a.wav altSound s } skin k { a b } effect f { sound "s" { soundShader s } })";
    write("maps/a.map", "{ classname worldspawn\n}");
    write("guides/a.guide", "guide lit( P ) { diffusemap P_d }");
    std::mt19937 random(9);
    for (int i = 0; i < 400; ++i) {
        write("def/a.def", i % 4 == 0 ? declarations.substr(0, random() % declarations.size())
                                      : with_word_changed(declarations, random));
        EXPECT_GE(
            value_of(level_needs(declared(i % 2 == 0 ? Dialect::doom3 : Dialect::quake4), "a")).needs.size(),
            3U);
    }
}

}  // namespace
}  // namespace urtext::testing
