#include "lzx/unpack.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/npm_xnb.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/media.hpp"

namespace urtext::bench {
namespace {

namespace fs = std::filesystem;
using testing::read_text;
using testing::value_of;

/// It reads XNA 4's fonts, its tables of texts, and four formats of texture, for Windows and the phone.
bool suits_the_peer(const Blob& file) {
    const Result<xna::Container> container = xna::parse_container(file);
    if (!container || container->header.version != 5 ||
        (container->header.platform != 'w' && container->header.platform != 'm'))
        return false;
    const Result<xna::Asset> asset = xna::parse_asset(*container);
    if (!asset) return false;
    const auto* const font = asset->root.get<xna::SpriteFont>();
    const Texture* const texture = font != nullptr ? font->texture.get() : asset->root.get<Texture>();
    if (texture == nullptr) return asset->root.get<xna::Dictionary>() != nullptr;
    return texture->kind == TextureKind::flat &&
           (texture->format == TexelFormat::color ||
            (texture->format >= TexelFormat::dxt1 && texture->format <= TexelFormat::dxt5));
}

void gather(const testing::ScratchFolder& scratch) {
    std::vector<fs::path> roots{*testing::corpus() / "xna"};
    if (const auto external = testing::external()) roots.push_back(*external / "wild/xna");
    for (std::size_t count = 0; const FoundFile& file : value_of(xna::mount(roots)).list("*.xnb")) {
        const Blob content = value_of(read_file(file));
        if (suits_the_peer(content)) scratch.write(fmt::format("in/{}.xnb", count++), content.text());
    }
}

/// Takes away the files that the peer has failed on, and gives the names of the others.
std::vector<std::string> keep_unpacked(const fs::path& input, const fs::path& theirs) {
    std::vector<std::string> stems;
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(input), {})) {
        const std::string stem = file.stem();
        exists(theirs / (stem + ".json")) ? stems.push_back(stem) : void(remove(file));
    }
    return stems;
}

struct Cost {
    double seconds = HUGE_VAL;
    double mebibytes = 0;
};

/// GNU time gives the peak memory, which a child of this large process would inherit.
Cost cost_of(std::vector<std::string> command, const fs::path& output) {
    remove_all(output);
    command.insert(command.begin(), {"/usr/bin/time", "-f", "%M"});
    testing::Outcome outcome;
    const double seconds = time_of([&] { outcome = testing::run_program(command); }, CLOCK_MONOTONIC);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    return {seconds,
            std::stod(outcome.err.substr(outcome.err.rfind('\n', outcome.err.size() - 2) + 1)) / 1024};
}

/// The peer divides by alpha even where that is wrong, and rounds DXT's colours otherwise.
void check_same_picture(const fs::path& ours, const fs::path& theirs) {
    const Image first = value_of(decode_png(as_bytes(read_text(ours))));
    const Image second = value_of(decode_png(as_bytes(read_text(theirs))));
    const auto is_near = [](const Rgba& a, const Rgba& b) {
        for (std::size_t i = a[3] == 255 && b[3] == 255 ? 0 : 3; i < 4; ++i) {
            if (std::abs(a[i] - b[i]) > 1) return false;
        }
        return true;
    };
    if (first.width != second.width || !std::ranges::equal(first.pixels, second.pixels, is_near))
        throw std::runtime_error("the two sides disagree on " + ours.filename().string());
}

/// The peer writes a float with the digits of a double.
bool is_same_json(const nlohmann::json& ours, const nlohmann::json& theirs) {
    if (ours.is_number() && theirs.is_number()) return ours.get<float>() == theirs.get<float>();
    if (!ours.is_structured() || ours.type() != theirs.type()) return ours == theirs;
    if (ours.contains("export")) return true;
    if (ours.is_array()) return std::ranges::equal(ours, theirs, is_same_json);
    bool is_same = ours.size() == theirs.size();
    for (const auto& [key, value] : ours.items())
        is_same = is_same && theirs.contains(key) && is_same_json(value, theirs[key]);
    return is_same;
}

std::uintmax_t bytes_in(const fs::path& folder) {
    std::uintmax_t sum = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) sum += entry.file_size();
    return sum;
}

}  // namespace

double measure_unpacking() {
    const testing::ScratchFolder scratch;
    gather(scratch);
    const std::array<fs::path, 2> outputs{scratch / "theirs", scratch / "ours"};
    const std::array<std::vector<std::string>, 2> commands{
        testing::npm_unpack_command(scratch / "in", outputs[0]),
        {testing::command_path(), "xnb", "unpack", scratch / "in", "-o", outputs[1], "--jobs", "1"}};
    std::array<Cost, 2> best;
    cost_of(commands[0], outputs[0]);
    const std::vector<std::string> stems = keep_unpacked(scratch / "in", outputs[0]);
    // With the external tier the peer takes over ten seconds.
    for (int turn = 0; turn < (testing::external() ? 2 : 10); ++turn)
        best[turn % 2] = std::ranges::min(best[turn % 2], cost_of(commands[turn % 2], outputs[turn % 2]), {},
                                          &Cost::seconds);
    for (const std::string& stem : stems) {
        const auto content_in = [&](const fs::path& folder) {
            return nlohmann::json::parse(read_text(folder / (stem + ".json")))["content"];
        };
        if (!is_same_json(content_in(outputs[1]), content_in(outputs[0])))
            throw std::runtime_error("the two sides disagree on " + stem + ".json");
        if (const std::string name = stem + ".png"; exists(outputs[0] / name))
            check_same_picture(outputs[1] / name, outputs[0] / name);
    }
    std::printf("\nUnpacking %zu files of %.1f MB, from the corpus%s\n", stems.size(),
                static_cast<double>(bytes_in(scratch / "in")) / 1e6,
                testing::external() ? " and the external tier" : " alone, which has no tables of texts");
    std::printf("%-22s %9s %9s %10s\n", "", "seconds", "peak MiB", "MB written");
    for (const std::size_t side : {0, 1})
        std::printf("%-22s %9.3f %9.1f %10.1f\n", side == 0 ? "npm's xnb" : "ours", best[side].seconds,
                    best[side].mebibytes, static_cast<double>(bytes_in(outputs[side])) / 1e6);
    return best[0].seconds / best[1].seconds;
}

}  // namespace urtext::bench
