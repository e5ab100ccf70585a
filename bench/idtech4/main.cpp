// id Tech 4's formats, from bytes in memory to checked data, on one thread. docs/performance.md has the
// method.
#include <algorithm>
#include <functional>

#include <assimp/postprocess.h>

#include "idtech4/enlarge.hpp"
#include "idtech4/peers.hpp"
#include "idtech4/terrain.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

constexpr int rounds = 25;

using Load = std::function<void(const std::string& text)>;

struct Case {
    const char* name;
    std::string text;
    std::string large_text;
    Load ours;
    Load plain;  ///< Only the formats of the engine's lexer have a plain path.
    std::function<void()> peer;
};

std::string corpus_text(std::string_view name) {
    const auto folder = testing::corpus();
    if (!folder) throw std::runtime_error("this benchmark reads the corpus; set URTEXT_CORPUS");
    return testing::read_text(*folder / "idtech4" / name);
}

template <auto Parse>
auto parsed(const std::string& text, const idtech4::TextOptions& options) {
    return testing::value_of(Parse(as_bytes(text), {}, options));
}

idtech4::Map parsed_map(const std::string& text, const idtech4::TextOptions& options) {
    return testing::value_of(idtech4::parse_map(as_bytes(text), {}, {options}));
}

// assimp gives posed vertices and keys, so posing counts here too.
idtech4::Geometry posed_mesh(const std::string& text, const idtech4::TextOptions& options) {
    const idtech4::Md5Mesh mesh = parsed<idtech4::parse_md5mesh>(text, options);
    return testing::value_of(skin(mesh, mesh.skeleton.pose));
}

Poses posed_anim(const std::string& text, const idtech4::TextOptions& options) {
    const idtech4::Md5Anim anim = parsed<idtech4::parse_md5anim>(text, options);
    Poses poses;
    for (std::int64_t frame = 0; frame < std::ssize(anim.bounds); ++frame)
        poses.push_back(pose_in_frame(anim, frame));
    return poses;
}

template <auto Read>
Case with_both_lexers(const char* name, const std::string& text, std::string large_text,
                      std::function<void()> peer) {
    return {name,
            text,
            std::move(large_text),
            [](const std::string& some) { Read(some, {}); },
            [](const std::string& some) { Read(some, {.plain = true}); },
            std::move(peer)};
}

template <auto Read>
Case against_strtof(const char* name, std::string_view file, std::string_view bulk_start) {
    const std::string text = corpus_text(file);
    std::vector<float> numbers;
    scan_with_strtof(text, numbers);
    check_agreement(Read(text, {}), numbers);
    return with_both_lexers<Read>(name, text, with_tail_repeated(text, bulk_start),
                                  [text, numbers]() mutable { scan_with_strtof(text, numbers); });
}

template <auto Read>
Case against_assimp(const char* name, std::string_view file, std::string (*enlarged)(const std::string&)) {
    const std::string text = corpus_text(file);
    check_agreement(Read(text, {}), *import_with_assimp(text, name));
    return with_both_lexers<Read>(name, text, enlarged(text),
                                  [text, name] { import_with_assimp(text, name); });
}

// The engine welds a static model's corners as it loads, so assimp is asked to do that too.
template <auto Parse>
Case static_against_assimp(const char* name, const std::string& text, std::string large_text) {
    const auto ours = [](const std::string& some) {
        return testing::value_of(Parse(as_bytes(some), {}, {}));
    };
    const auto peer = [text, name] {
        return import_with_assimp(text, name, aiProcess_JoinIdenticalVertices);
    };
    check_agreement(ours(text), *peer());
    return {name, text, std::move(large_text), ours, {}, peer};
}

double measure(const Case& subject) {
    const auto times_the_file = [&](const std::string& text) {
        return 1 +
               peak_mebibytes_of([&] { subject.ours(text); }) * (1 << 20) / static_cast<double>(text.size());
    };
    const double memory = times_the_file(subject.text);
    const double large_memory = times_the_file(subject.large_text);

    double peer = HUGE_VAL;
    double ours = HUGE_VAL;
    double plain = HUGE_VAL;
    double large = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) {
        peer = std::min(peer, time_of(subject.peer));
        ours = std::min(ours, time_of([&] { subject.ours(subject.text); }));
        if (subject.plain) plain = std::min(plain, time_of([&] { subject.plain(subject.text); }));
        large = std::min(large, time_of([&] { subject.ours(subject.large_text); }));
    }
    const auto speed = [](const std::string& text, double seconds) {
        return static_cast<double>(text.size()) / seconds / 1e6;
    };
    std::printf("%-8s %9zu %7.0f %7s %7.0f %9.0f %7.2f %9.2f\n", subject.name, subject.text.size(),
                speed(subject.text, peer),
                subject.plain ? fmt::format("{:.0f}", speed(subject.text, plain)).c_str() : "",
                speed(subject.text, ours), speed(subject.large_text, large), memory, large_memory);
    return peer / ours;
}

void run() {
    const std::string ase = corpus_text("drap/models/weapons/shotgun.ase.gz");
    const std::array cases{
        against_strtof<parsed<idtech4::parse_proc>>("proc", "large/maps/oacmpdm9.proc.gz", "model {"),
        against_strtof<parsed<idtech4::parse_cm>>("cm", "large/maps/oacmpdm9.cm.gz", "collisionModel"),
        against_strtof<parsed_map>("map", "drap/maps/dm1.map", "// entity 0"),
        against_assimp<posed_anim>("md5anim", "unvanquished/models/weapons/rifle/rifle_view_idle.md5anim.gz",
                                   enlarged_anim),
        against_assimp<posed_mesh>("md5mesh", "unvanquished/models/weapons/rifle/rifle_view.md5mesh.gz",
                                   enlarged_mesh),
        static_against_assimp<idtech4::parse_ase>("ase", ase, with_tail_repeated(ase, "*GEOMOBJECT")),
        static_against_assimp<idtech4::parse_lwo>("lwo", lwo_terrain(100), lwo_terrain(100 * enlargement))};
    std::printf("MB/s, best of %d; and peak memory, with the file, in times its size\n", rounds);
    std::printf("%-8s %9s %7s %7s %7s %9s %7s %9s\n", "case", "bytes", "peer", "plain", "ours", "ours x10",
                "memory", "mem. x10");
    std::array<double, cases.size()> ratios{};
    std::ranges::transform(cases, ratios.begin(), measure);
    for (std::size_t i = 0; i < cases.size(); ++i) print_ratio(cases[i].name, ratios[i]);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
