#include "core/failure.hpp"
#include "core/foreign_files.hpp"
#include "fuzz/target.hpp"
#include "image/by_extension.hpp"
#include "support/camera_and_resources.hpp"
#include "support/image_builder.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/idtech4/md5camera.hpp"
#include "urtext/idtech4/pk4.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/report/report.hpp"

namespace urtext::testing {
namespace {

bool fuzz_zip(const Blob& input) {
    const Result<SourcePtr> archive = zip_source(input, "a.zip");
    if (!archive) return false;
    const SearchPath files({{*archive}});
    for (const FoundFile& file : files.list("*[a-z]*")) survive(read_file(file));
    return true;
}

/// Both as its specification says and as a level shows it.
void add_image_target(FuzzTargets& targets, const std::string& kind, std::vector<std::string> seeds,
                      Result<Image> (*decode)(Bytes, std::string_view)) {
    targets.push_back({kind, std::move(seeds), [=](const Blob& input) {
                           survive(guarded({}, [&] { return decode_by_extension(input, "a." + kind); }));
                           return decode(input.bytes(), {}).has_value();
                       }});
}

void add_image_targets(FuzzTargets& targets) {
    using namespace std::string_literals;
    add_image_target(targets, "tga",
                     {plain_tga({1, 2, 3, 4}), tga_header(10, 3, 1, 24, 0x20) + "\x81rgb\0RGB"s,
                      tga_header(3, 2, 1, 8) + "ab", tga_header(3, 1, 1, 16) + "ab",
                      with_tga_palette(tga_header(9, 2, 1, 8, 0x11), 16, "abcd") + "\x81\1"},
                     [](Bytes bytes, std::string_view name) { return decode_tga(bytes, name); });
    add_image_target(targets, "pcx",
                     {pcx_of(3, 2, 8, 1, 4, "a\xc4xyz.", counting_palette(3)),
                      pcx_of(1, 1, 8, 3, 2, "r.g.b."), pcx_of(2, 1, 1, 4, 1, "abcd")},
                     decode_pcx);
    const std::string palette = counting_palette(4);
    add_image_target(targets, "bmp",
                     {BmpBuilder{1, -2, 24, "abc.def."}.file(), BmpBuilder{2, 1, 8, "ab..", palette}.file(),
                      BmpBuilder{2, 1, 1, "a...", "abcdef", 0, {}, 12}.file(),
                      BmpBuilder{2, 1, 16, "abcd", "", 3, {0xf00, 0xf0, 0xf, 0xf000}, 56}.file(),
                      BmpBuilder{5, 3, 4, "\2a\0\3bc\0\0\0\2\1\1\2e\0\1"s, palette.substr(0, 64), 2}.file()},
                     decode_bmp);
    const Image dots{2, 1, std::vector<Rgba>{{1, 2, 3, 4}, {5, 6, 7, 8}}};
    add_image_target(targets, "png", {std::string(unwrap(encode_png(dots)).text())}, decode_png);
}

bool fuzz_dds(const Blob& input) {
    const Result<Texture> texture = parse_dds(input);
    for (std::int32_t level = 0; texture && level < texture->level_count; ++level)
        survive(decode_texture(*texture, level));
    return texture.has_value();
}

bool fuzz_resources(const Blob& input) {
    const SearchPath files = unwrap(idtech4::mount({memory_source({{"a.resources", input}})}));
    for (const FoundFile& file : files.list("*")) survive(read_file(file));
    return files.warnings().empty();
}

bool fuzz_foreign_files(const Blob& input) {
    survive(named_kind(input.bytes(), "a.skin"));
    survive(named_kind(input.bytes(), "a.map"));
    return misnamed_kind(input.bytes(), "a.bsp") != nullptr;
}

bool fuzz_reports(const Blob& input) {
    const std::string_view text = input.text();
    const std::size_t bar = std::min(text.find('|'), text.size());
    return compare_reports(text.substr(0, bar), text.substr(std::min(bar + 1, text.size()))).has_value();
}

std::string dds_of(std::uint32_t flags, std::uint32_t code, std::uint32_t bits, std::uint32_t shape) {
    return "DDS " +
           bytes_of(124, 0, 4, 4, 0, 2, 2, std::array<int, 12>{}, flags, code, bits, 0xff0000, 0xff00, 0xff,
                    0, 0, shape, 0, 0, 0) +
           std::string(480, 'a');
}

}  // namespace

void add_common_targets(FuzzTargets& targets) {
    const std::vector<ZipMember> members{
        {"maps/a.bsp", std::string(99, 'x')}, {"B\\c", "stored", false}, {"d/", ""}};
    targets.push_back({"zip", {build_zip(members), build_zip(members, {true, "comment"})}, fuzz_zip});
    add_image_targets(targets);
    targets.push_back({"ppm", {"P6 # one\n2 1\n255\nAAAMMM"}, [](const Blob& input) {
                           return decode_ppm(input.bytes()).has_value();
                       }});
    targets.push_back(
        {"dds",
         {dds_of(4, 0x35545844, 0, 0), dds_of(0x40, 0, 32, 0xfe00), dds_of(0x40, 0, 24, 0x200000),
          dds_of(4, 0x31545844, 0, 0), dds_of(4, 0x53354342, 0, 0),
          with_value_at(dds_of(4, 0x30315844, 0, 0), 128, std::array{98, 3, 4, 1, 0})},
         fuzz_dds});
    targets.push_back({"resources", {samples::resources({{"a/b", "one"}, {"C\\d", ""}})}, fuzz_resources});
    targets.push_back({"md5camera", {std::string(samples::md5camera)}, [](const Blob& input) {
                           return idtech4::parse_md5camera(input.bytes()).has_value();
                       }});
    targets.push_back({"foreign",
                       {"// a\n{ \"a\" \"b\" { ( 0 0 0 ) a [ 1 ] } \"wad\" }", "{ \"a\" { brushDef {",
                        "a,b\n", "0 1f a\n", "RIFF....WAVE"},
                       fuzz_foreign_files});
    targets.push_back({"report",
                       {"BONE index=0 name=\"a\\\"b\" m=1,0,2e-3\nMESH bounds=1,2 tag=<null>\n|BONE index=0 "
                        "name=\"a\" m=1,0,0.002\nMESH *\nPART\n"},
                       fuzz_reports});
}

}  // namespace urtext::testing
