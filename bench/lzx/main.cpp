// LZX beside libmspack, and unpacking beside npm's xnb, on one thread. docs/performance.md has the method.
#include <algorithm>

#include "lzx/heap.hpp"
#include "lzx/mspack.hpp"
#include "lzx/unpack.hpp"
#include "support/folders.hpp"
#include "support/lzx_builder.hpp"
#include "support/measure.hpp"
#include "support/results.hpp"
#include "urtext/xna/content_manager.hpp"
#include "xna/container/lzx.hpp"

namespace urtext::bench {
namespace {

constexpr int rounds = 200;
constexpr std::size_t header_size = 14;

void check_same(std::string_view ours, const std::string& stream) {
    std::string theirs(ours.size(), '\0');
    decompress_with_mspack(stream, theirs);
    if (ours != theirs) throw std::runtime_error("the two sides disagree");
}

// No real file has stored blocks or translated calls, so the tests' own streams are put to the peer here.
void check_built_streams() {
    const std::string content = testing::lzx_sample(200'001, 1);
    for (const testing::LzxPlan& plan : testing::lzx_plans()) {
        const std::string chunks = testing::compress_lzx(content, plan);
        check_same(
            xna::decompress_lzx(Reader(as_bytes(chunks)), static_cast<std::uint32_t>(content.size())).text(),
            join_chunks(as_bytes(chunks)));
    }
}

struct Totals {
    double bytes = 0;
    double peer = 0;
    double ours = 0;
};

void print_row(const std::string& name, const Totals& times, const std::string& memory = {}) {
    std::printf("%-22s %9.0f %9.0f %7.0f %7s\n", name.c_str(), times.bytes, times.bytes / times.peer / 1e6,
                times.bytes / times.ours / 1e6, memory.c_str());
}

Totals measure(const FoundFile& file, const xna::GameTypes& types) {
    const Blob content = testing::value_of(read_file(file));
    const auto load = [&] {
        return testing::value_of(xna::parse_content_file(content, file.name, {.types = types}));
    };
    const auto memory = static_cast<double>(peak_heap_bytes_of(load) + content.size());

    const std::string stream = join_chunks(content.bytes().subspan(header_size));
    std::string output(testing::value_of(xna::parse_container(content)).payload.text());
    check_same(output, stream);
    Totals best{static_cast<double>(output.size()), HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < rounds; ++round) {
        best.peer = std::min(best.peer, time_of([&] { decompress_with_mspack(stream, output); }));
        best.ours = std::min(best.ours, time_of([&] { testing::value_of(xna::parse_container(content)); }));
    }
    print_row(file.name, best, std::to_string(memory / best.bytes).substr(0, 4));
    return best;
}

void run() {
    const auto corpus = testing::corpus();
    if (!corpus) throw std::runtime_error("this benchmark reads the corpus; set URTEXT_CORPUS");
    check_built_streams();
    xna::GameTypes types;
    testing::value_of(
        types.add_schema(testing::read_text(testing::source_folder() / "examples/xna/aether.schema")));

    std::printf(
        "MB/s of output, best of %d; and a whole load's peak memory, with the file, in times the payload\n",
        rounds);
    std::printf("%-22s %9s %9s %7s %7s\n", "file", "payload", "libmspack", "ours", "memory");
    Totals all;
    const SearchPath files = testing::value_of(xna::mount(std::array{*corpus / "xna/lzx"}));
    for (const FoundFile& file : files.list("*.xnb")) {
        const Totals one = measure(file, types);
        all = {all.bytes + one.bytes, all.peer + one.peer, all.ours + one.ours};
    }
    print_row("all", all);
    const double unpacking = measure_unpacking();
    print_ratio("lzx", all.peer / all.ours);
    print_ratio("unpack", unpacking);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
