// Which programs' loaders take an image.
#include <gmock/gmock.h>

#include "idtech4/audit/images.hpp"
#include "support/image_builder.hpp"

namespace urtext::testing {
namespace {

using idtech4::Dialect;
using namespace std::string_literals;

std::string objection_to(const std::string& content, const char* name, Dialect dialect) {
    const std::optional<Warning> fault = idtech4::fault_of_image(as_bytes(content), name, dialect);
    return fault ? fault->message : "none";
}

struct ImageCase {
    const char* name;
    std::string content;
    const char* objection;  ///< Doom 3's.
    std::optional<Dialect> taker = {};
};

TEST(Idtech4Images, Doom3RefusesWhatOnlyLaterProgramsTake) {
    const std::string pixels(16, '\1');
    const std::string plain_dds = with_value_at(dds_with_code("", 1, 1, pixels), 80, 0x40);
    const std::string bmp = BmpBuilder{1, 1, 24, pixels}.file();
    const std::vector<ImageCase> cases{
        {"a.tga", tga_header(1, 1, 1, 8) + pixels, "image type: found 1", Dialect::darkmod},
        {"a.tga", tga_header(9, 1, 1, 8) + pixels, "image type: found 9", Dialect::darkmod},
        {"a.tga", tga_header(3, 1, 1, 16) + pixels, "bits of a pixel: found 16", Dialect::darkmod},
        {"a.tga", tga_header(2, 1, 1, 15) + pixels, "bits of a pixel: found 15", Dialect::darkmod},
        {"a.jpg", "\xff\xd8\xff\xc4\0\2\xff\xcc\0\2\xff\xc3\0\2"s, "coding: found lossless"},
        {"a.jpg", "not a JPEG", "none"},
        {"a.bmp", bmp, "none"},
        {"a.bmp", with_value_at(bmp, 28, '\x0c'), "bits of a pixel: found 12"},
        {"a.pcx", pcx_of(1, 1, 8, 1, 1, pixels), "none"},
        {"a.dds", "SDD " + plain_dds.substr(4), "signature"},
        {"a.dds", with_value_at(plain_dds, 88, 32), "none"},
        {"a.dds", with_value_at(plain_dds, 88, 16), "bits of a pixel: found 16"},
        {"a.dds", with_value_at(with_value_at(plain_dds, 88, 24), 80, 0x20000), "bits of a pixel: found 24"},
        {"a.dds", dds_with_code("DX10", 4, 4, "b\0\0\0"s + pixels), "DXGI format: found 98", Dialect::dhewm3},
        {"a.dds", dds_with_code("DX10", 4, 4, "G\0\0\0"s + pixels), "DXGI format: found 71"},
        {"a.dds", dds_with_code("DXT2", 4, 4, pixels), "compression: found \"DXT2\""}};
    for (const auto& [name, content, objection, taker] : cases) {
        EXPECT_THAT(objection_to(content, name, Dialect::doom3), ::testing::StartsWith(objection));
        if (taker) {
            EXPECT_EQ(objection_to(content, name, *taker), "none") << objection;
        }
    }
}

}  // namespace
}  // namespace urtext::testing
