// Adds an owner of its own to a Quake 3 level: it counts the bytes of the bots' navigation file by value.
// usage: example_owner GAME_FOLDER MAP
#include <cstdio>

#include "urtext/quake3/level.hpp"
#include "urtext/quake3/pk3.hpp"

namespace {

using namespace urtext;

struct Histogram {
    Array<std::uint32_t> counts;
};

level::Owner<Histogram> histogram_owner() {
    const auto count = [](const Blob& file) {
        std::vector<std::uint32_t> counts(256);
        for (const std::uint8_t byte : file.bytes()) ++counts[byte];
        return Histogram{std::move(counts)};
    };
    return {.kind = {"histogram"},
            .parse = [count](level::Job& job) { return job.read().map(count); },
            // With a check it is cached, and on the next run `counts` lies in the mapped record.
            .check = [](const Histogram& histogram) { return histogram.counts.size() == 256; }};
}

template <class T>
T require(Result<T> result) {
    if (!result) std::fprintf(stderr, "%s\n", describe(result.error()).c_str()), std::exit(1);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return std::fputs("usage: example_owner GAME_FOLDER MAP\n", stderr), 2;
    const SearchPath files = require(quake3::mount(std::array{std::filesystem::path(arguments[1])}));
    const std::string map = std::string("maps/") + arguments[2];

    level::Generation generation = require(level::Generation::begin(files, map + ".bsp"));
    const auto pending = generation.request(generation.enlist(histogram_owner()), map + ".aas");
    const quake3::Level level = require(quake3::load_level(generation));
    const auto histogram = require(generation.get(pending));
    require(generation.publish());

    const bool is_cached = generation.counters().kinds["histogram"].hits == 1;
    std::printf("%zu images; %u zero bytes, %s\n", level.images.size(), histogram->counts[0],
                is_cached ? "from the cache" : "counted");
}
