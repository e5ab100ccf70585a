// Quake 3's models, demos and scripts.
#include "support/quake3_models.hpp"

#include "core/failure.hpp"
#include "fuzz/target.hpp"
#include "quake3/model/md3.hpp"
#include "quake3/replay/playback.hpp"
#include "quake3/scene/model_scene.hpp"
#include "quake3/script/reader.hpp"
#include "support/binary.hpp"
#include "support/records.hpp"
#include "support/results.hpp"
#include "urtext/quake3/demo_tables.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

constexpr const char* script_seed = R"(#define F(a, b) a##b #a \
  "x" "y"
#define N 3
#include "inc.h"
#include <inc.h>
#if defined(N) && N * 2 >= 6 || !(1 << 2 ^ ~3) ? 1 : -1
F(c, 1) 'd\x41\65\n' 0x1f 0b11 017 1.5l 2ul >>= /* e */ // f
#elif 1 / 2 % 3
#else
#endif
#ifndef N
#endif
#undef N
#pragma once
#evalfloat 1.5 - 2
$evalint(1 + 2 & 3 | 4 >> 1) $evalfloat(1 < 2 != 0 == 1 <= 2))";

Model model_of(const Md3& mesh) {
    return {"a", {{mesh, std::vector<Material>(mesh.surfaces.size())}}};
}

bool can_be_exported(const Figure& figure) {
    const Result<scene::Scene> made = guarded({}, [&] { return to_scene(figure, SearchPath()); });
    insist(!made || encode_glb(*made, 1).has_value(), "a model's scene keeps the rules");
    return made.has_value();
}

bool fuzz_md3(const Blob& input) {
    const Result<Md3> mesh = parse_md3(input.bytes());
    if (!mesh) return false;
    insist(is_valid(*mesh), "what is parsed may be cached");
    survive(refusal_of(*mesh));
    return can_be_exported({{{model_of(*mesh)}}});
}

bool fuzz_md3_record(const Blob& input) {
    Md3 mesh;
    level::detail::RecordReader reader(aligned_copy(input.text()));
    reader.get(mesh);
    return reader.is_whole() && is_valid(mesh) && can_be_exported({{{model_of(mesh)}}});
}

const Model& small_model() {
    static const Model model =
        model_of(value_of(parse_md3(as_bytes(md3_file({.frames = 3, .tags = {{"tag_torso", {}}}})))));
    return model;
}

bool fuzz_animations(const Blob& input) {
    const Result<PlayerAnimations> player = parse_player_animations(input.text());
    if (!player) return false;
    for (const PlayerAnimations::Animation& animation : player->animations)
        survive(frames_at(animation, 12345.6));
    const bool is_long =
        std::ranges::any_of(player->animations, [](const auto& animation) { return animation.count > 1000; });
    return is_long || can_be_exported({{{small_model()}}, PlayerLook{0, 0, 0, *player}});
}

/// Its last byte is its protocol.
bool fuzz_demo(const Blob& input) {
    if (input.size() == 0) return false;
    const auto open = [&](const Blob& file) { return DemoReader::open(file, input.bytes().back()); };
    Result<DemoReader> reader = open(input);
    if (!reader) return false;
    const Record summary = value_of(summarise_demo(*reader));
    const bool is_whole = reader->end()->kind == DemoEnd::Kind::marker;

    std::string copy;
    reader = open(input);
    const auto add = [&](Bytes bytes) -> Result<void> {
        copy += as_text(bytes);
        return {};
    };
    const Result<std::uint64_t> snapshots = cut_demo(*reader, {}, add);
    if (!snapshots) return false;
    reader = open(exact_copy(copy));
    std::uint64_t rows = 0;
    value_of(read_demo_rows(*reader, DemoRows::snapshots, [&](auto /*row*/) -> Result<void> {
        ++rows;
        return {};
    }));
    insist(rows == *snapshots && reader->warnings().empty(), "a cut is read whole");

    const auto cast = std::make_shared<const Cast>(Cast{{{small_model()}},
                                                        {{{"doll", ""}, PlayerLook{0, 0, 0}}},
                                                        {{"m", Look{0}}},
                                                        {{1, Look{0, 0, 0, Item::Type::weapon}}},
                                                        {{5, Look{0}}},
                                                        1000});
    Playback playback({[&] { return value_of(open(input)); }, {}, cast});
    for (const double milliseconds : {125.0, 0.0, 999.0}) survive(playback.at(milliseconds));
    return is_whole;
}

bool fuzz_script(const Blob& input) {
    const script::Host host{[](std::string_view path) {
                                return path == "inc.h" ? std::optional(exact_copy("#if 1\nk \"l\""))
                                                       : std::nullopt;
                            },
                            [](std::string_view) {}};
    script::ScriptReader reader(host, "top", input, {});
    const Result<void> read = guarded({}, [&] {
        for (int tokens = 0, failures = 0; tokens < 1000 && failures < 4; ++tokens) {
            const std::optional<script::Token> token = reader.next();
            insist(!token || token->text.size() <= script::longest_token, "a token fits its buffer");
            failures += token ? 0 : 1;
        }
    });
    return read && !reader.has_had_error();
}

/// One segment holds all, and one relocation points to a name.
std::string small_library() {
    std::string file("\177ELF\2\1");
    file.resize(32);
    append(file, std::uint64_t{64}, std::uint64_t{0}, 0, std::array<std::uint16_t, 6>{64, 56, 2});
    append(file, 1, 0, std::array<std::uint64_t, 6>{0, 0, 0, 464}, 2, 0,
           std::array<std::uint64_t, 6>{176, 176, 0, 32});
    append(file, std::array<std::uint64_t, 7>{7, 208, 8, 24, 256, 8, 232});
    file += std::string("a\0b.md3\0", 8);
    file.resize(464);
    return with_value_at(with_value_at(with_value_at(file, 272, 234), 352, 232), 368, 234);
}

std::string varied_demo(std::int32_t protocol) {
    std::vector<DemoFrame> frames = sample_frames(6);
    frames[1].commands = {R"(bcs0 33 "m")", R"(bcs1 33 "")", R"(bcs2 33 "")", R"(cs 546 "n\C")",
                          R"(mm2 0 1 "hi")"};
    for (std::int32_t type = 1; type < 6; ++type)
        frames[2].snapshot.entities.push_back({.number = 100 + type,
                                               .type = 4,
                                               .position = {type, 0, 9, {}, {1, 2, 3}},
                                               .model = 1,
                                               .model2 = 1});
    return demo_file(sample_gamestate(), frames, protocol) + static_cast<char>(protocol);
}

}  // namespace

void add_quake3_model_targets(FuzzTargets& targets) {
    const std::string model = md3_file({{{"a_1", "b"}, {"c", ""}}, 2, {{"tag_a", {1, 2, 3}}}});
    targets.push_back({"md3", {model}, fuzz_md3});
    targets.push_back({"md3_record", {record_of(value_of(parse_md3(as_bytes(model))))}, fuzz_md3_record});
    targets.push_back({"skin", {"tag_a,\r\n\"b c\",d // e\nf,/* g */h", "a,b"}, [](const Blob& input) {
                           const auto entries = parse_skin(input.text());
                           return entries && !entries->empty();
                       }});
    targets.push_back(
        {"player_animations",
         {"footsteps boot headoffset 1 2 3 fixedlegs fixedtorso " + sample_animations() + "1 -2 0 0"},
         fuzz_animations});
    targets.push_back({"items", {small_library(), item_module()}, [](const Blob& input) {
                           return find_items(input.bytes()).has_value();
                       }});
    targets.push_back(
        {"demo", {varied_demo(68), varied_demo(3), varied_demo(48), varied_demo(91)}, fuzz_demo});
    targets.push_back({"quake3_script", {script_seed}, fuzz_script});
}

}  // namespace urtext::testing
