// id Tech 4's text formats, from bytes in memory to checked data, on one thread. docs/performance.md has the
// method.
#include <algorithm>
#include <functional>

#include "idtech4/enlarge.hpp"
#include "idtech4/peers.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

constexpr int rounds = 25;

struct Case {
    const char* name;
    std::string text;
    std::string large_text;
    std::function<void(const std::string&, const idtech4::TextOptions&)> ours;
    std::function<void()> peer;
};

std::string corpus_text(std::string_view name) {
    const auto folder = testing::corpus();
    if (!folder) throw std::runtime_error("this benchmark reads the corpus; set URTEXT_CORPUS");
    return testing::read_text(*folder / "idtech4" / name);
}

template <auto Parse>
auto parsed(const std::string& text, const idtech4::TextOptions& options = {}) {
    return testing::value_of(Parse(as_bytes(text), {}, options));
}

template <auto Parse>
Case against_strtof(const char* name, std::string_view file, std::string_view bulk_start) {
    const std::string text = corpus_text(file);
    std::vector<float> numbers;
    scan_with_strtof(text, numbers);
    check_agreement(parsed<Parse>(text), numbers);
    return {name, text, with_tail_repeated(text, bulk_start), parsed<Parse>,
            [text, numbers]() mutable { scan_with_strtof(text, numbers); }};
}

template <auto Parse>
Case against_assimp(const char* name, std::string_view file, std::string (*enlarged)(const std::string&)) {
    const std::string text = corpus_text(file);
    check_agreement(parsed<Parse>(text), *import_with_assimp(text, name));
    return {name, text, enlarged(text), parsed<Parse>, [text, name] { import_with_assimp(text, name); }};
}

double measure(const Case& subject) {
    const auto times_the_file = [&](const std::string& text) {
        return 1 + peak_mebibytes_of([&] { subject.ours(text, {}); }) * (1 << 20) /
                       static_cast<double>(text.size());
    };
    const double memory = times_the_file(subject.text);
    const double large_memory = times_the_file(subject.large_text);

    double peer = HUGE_VAL;
    double ours = HUGE_VAL;
    double plain = HUGE_VAL;
    double large = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) {
        peer = std::min(peer, time_of(subject.peer));
        ours = std::min(ours, time_of([&] { subject.ours(subject.text, {}); }));
        plain = std::min(plain, time_of([&] { subject.ours(subject.text, {.plain = true}); }));
        large = std::min(large, time_of([&] { subject.ours(subject.large_text, {}); }));
    }
    const auto speed = [](const std::string& text, double seconds) {
        return static_cast<double>(text.size()) / seconds / 1e6;
    };
    std::printf("%-8s %9zu %7.0f %7.0f %7.0f %9.0f %7.2f %9.2f\n", subject.name, subject.text.size(),
                speed(subject.text, peer), speed(subject.text, plain), speed(subject.text, ours),
                speed(subject.large_text, large), memory, large_memory);
    return peer / ours;
}

void run() {
    const std::array cases{
        against_strtof<idtech4::parse_proc>("proc", "large/maps/oacmpdm9.proc.gz", "model {"),
        against_strtof<idtech4::parse_cm>("cm", "large/maps/oacmpdm9.cm.gz", "collisionModel"),
        against_assimp<idtech4::parse_md5anim>(
            "md5anim", "unvanquished/models/weapons/rifle/rifle_view_idle.md5anim.gz", enlarged_anim),
        against_assimp<idtech4::parse_md5mesh>(
            "md5mesh", "unvanquished/models/weapons/rifle/rifle_view.md5mesh.gz", enlarged_mesh)};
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
