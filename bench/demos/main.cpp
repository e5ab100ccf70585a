// Reading demos beside a yardstick, zlib's inflate of the same bytes. docs/performance.md has the method.
#include <algorithm>

#include <zlib.h>

#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "support/openarena.hpp"
#include "support/results.hpp"
#include "urtext/formats/demo.hpp"

namespace urtext::bench {
namespace {

using testing::value_of;

constexpr int rounds = 15;

struct Counts {
    std::uint64_t snapshots = 0, entity_states = 0;
};

Counts read_all(quake3::DemoReader reader) {
    Counts counts;
    while (const quake3::DemoMessage* const message = value_of(reader.next())) {
        if (message->snapshot == nullptr) continue;
        ++counts.snapshots;
        counts.entity_states += message->snapshot->entities.size();
    }
    return counts;
}

struct Totals {
    double bytes = 0, inflating = 0, reading = 0;

    void add(const Totals& more) {
        *this = {bytes + more.bytes, inflating + more.inflating, reading + more.reading};
    }
    void print(const std::string& name) const {
        std::printf("%-28s %7.1f %8.0f %8.0f\n", name.c_str(), bytes / 1e6, bytes / inflating / 1e6,
                    bytes / reading / 1e6);
    }
};

Totals measure(const Blob& file, const testing::TableRow& row) {
    const Blob demo({file.bytes().begin(), file.bytes().end()});
    std::vector<std::uint8_t> packed(compressBound(demo.size()));
    uLongf packed_size = packed.size();
    if (compress2(packed.data(), &packed_size, demo.bytes().data(), demo.size(), 6) != Z_OK)
        throw std::runtime_error("zlib cannot deflate");

    std::vector<std::uint8_t> inflated(demo.size());
    Counts counts;
    Totals best{static_cast<double>(demo.size()), HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < rounds; ++round) {
        uLongf size = inflated.size();
        best.inflating = std::min(
            best.inflating, time_of([&] { uncompress(inflated.data(), &size, packed.data(), packed_size); }));
        best.reading = std::min(
            best.reading, time_of([&] {
                counts = read_all(value_of(quake3::DemoReader::open(demo, std::stoi(row.at("protocol")))));
            }));
    }
    if (!std::ranges::equal(inflated, demo.bytes()) ||
        std::to_string(counts.snapshots) != row.at("snapshots") ||
        std::to_string(counts.entity_states) != row.at("entity_states"))
        throw std::runtime_error("the counts differ from those recorded for " +
                                 testing::cells(row, "path member"));
    return best;
}

/// Reads the demo so many times in a row, as one stream.
double mebibytes_for(const Blob& demo, const testing::TableRow& row, std::size_t copies) {
    const Bytes records = demo.bytes().first(std::stoul(row.at("bytes_read")));
    std::size_t position = 0;
    const auto input = [&](std::span<std::uint8_t> buffer) -> Result<std::size_t> {
        const Bytes rest =
            position < copies * records.size() ? records.subspan(position % records.size()) : Bytes();
        const std::size_t count = std::min(rest.size(), buffer.size());
        std::copy_n(rest.begin(), count, buffer.begin());
        position += count;
        return count;
    };
    return peak_mebibytes_of([&] {
        if (read_all(value_of(quake3::DemoReader::open(input, std::stoi(row.at("protocol"))))).snapshots !=
            copies * std::stoul(row.at("snapshots")))
            throw std::runtime_error("the long stream has lost snapshots");
    });
}

void run() {
    std::printf(
        "MB of demo a second, on one thread, best of %d. The yardstick is zlib %s inflating the same "
        "bytes.\n",
        rounds, zlibVersion());
    std::printf("%-28s %7s %8s %8s\n", "demos", "MB", "inflate", "ours");
    std::map<std::string, Totals> groups;
    Totals all;
    std::pair<Blob, testing::TableRow> longest;
    for (const testing::TableRow& row :
         testing::read_table(testing::own_data("quake3-demos-models/demos.tsv"))) {
        const std::optional<Blob> demo = testing::listed_file(row);
        if (!demo || row.at("ending") == "damaged") continue;
        const Totals one = measure(*demo, row);
        const bool is_packaged = row.at("repo").starts_with("deb:");
        groups[is_packaged ? "OpenArena's" : "external, protocol " + row.at("protocol")].add(one);
        // Those without the Huffman code are read so fast that they would flatter the sum.
        if (std::stoi(row.at("protocol")) > 48) all.add(one);
        if (is_packaged && demo->size() > longest.first.size()) longest = {*demo, row};
    }
    for (const auto& [name, totals] : groups) totals.print(name);
    all.print("all from protocol 66 on");
    for (const std::size_t copies : {1, 10, 1000})
        std::printf("a stream of %.0f MB adds %.2f MiB\n",
                    static_cast<double>(copies * longest.first.size()) / 1e6,
                    mebibytes_for(longest.first, longest.second, copies));
    print_ratio("read", all.inflating / all.reading);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
