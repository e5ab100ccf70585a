#include "idtech4/audit/images.hpp"

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "idtech4/declarations/keywords.hpp"

namespace urtext::idtech4 {
namespace {

/// The dialects whose loader of TGAs ends the level on a fault.
constexpr DialectSet strict_with_tga = in::all - in::darkmod;
constexpr DialectSet with_pcx_and_bmp = in::doom3 | in::dhewm3 | in::prey;
constexpr DialectSet with_dds = in::all - in::rbdoom;

struct Compression {
    std::string_view codes;
    DialectSet takers;
};

constexpr auto dds_compressions = std::to_array<Compression>({
    {" DXT1 DXT3 DXT5 RXGB ", with_dds},
    {" BC70 BC7L ", in::dhewm3 | in::prey},
    {" ATI1 ATI2 ", in::darkmod},
});

/// Keeps the first objection of one dialect.
class ImageJudge {
public:
    ImageJudge(Bytes content, Dialect dialect) : content_(content), dialect_(dialect) {}

    void judge_tga() {
        const std::uint32_t type = number(2, 1);
        const std::uint32_t bits = number(16, 1);
        const Code code = strict_with_tga.has(dialect_) ? Code::refused_image : Code::ignored_image;
        if (content_.size() < 18) return;
        const auto others = [](bool is_known) { return is_known ? in::darkmod : DialectSet(); };
        if (type != 2 && type != 3 && type != 10)
            object(others(type == 1 || type == 9 || type == 11), code, 2, "image type", type, "2, 3 or 10");
        if (number(1, 1) != 0) object(in::darkmod, code, 1, "type of colour map", number(1, 1), "none");
        if (bits != 24 && bits != 32 && (type != 3 || bits != 8))
            object(others(bits == 8 || bits == 15 || bits == 16), code, 16, "bits of a pixel", bits,
                   "24, 32 or for grey 8");
        const std::uint64_t pixels = std::uint64_t{number(12, 2)} * number(14, 2);
        if (const std::uint64_t size = 18 + number(0, 1) + pixels * (bits / 8);
            (type == 2 || type == 3) && size > content_.size())
            object({}, Code::refused_image, 12, "size of the file", content_.size(), std::to_string(size));
        if (pixels == 0) object({}, Code::ignored_image, 12, "pixels", 0, "at least 1");
    }

    // The first frame header tells how it is coded.
    void judge_jpeg() {
        const std::string_view signature = as_text(content_).substr(0, 2);
        if (signature != "\xff\xd8" && dialect_ == Dialect::dhewm3)
            object({}, Code::ignored_image, 0, "signature", quote(signature), "a JPEG's");
        for (std::size_t at = 2; at + 4 <= content_.size() && content_[at] == 0xff;
             at += content_[at + 1] == 0xff ? 1 : 2 + content_[at + 2] * 256 + content_[at + 3]) {
            const std::uint32_t marker = content_[at + 1];
            if (marker < 0xc0 || marker > 0xcf || marker == 0xc4 || marker == 0xcc) continue;
            if (marker > 0xc2)
                object({}, Code::ignored_image, at, "coding",
                       marker >= 0xc9 ? "arithmetic" : "lossless or hierarchical", "baseline or progressive");
            return;
        }
    }

    void judge_bmp() {
        const auto refuse = [&](std::size_t at, std::string_view field, std::uint32_t found,
                                std::string_view expected) {
            object(in::darkmod, Code::refused_image, at, field, found, expected);
        };
        if (!with_pcx_and_bmp.has(dialect_) || content_.size() < 54) return;
        if (number(2, 4) != content_.size())
            refuse(2, "size of the file", number(2, 4), std::to_string(content_.size()));
        if (number(30, 4) != 0) refuse(30, "compression", number(30, 4), "none");
        if (const std::uint32_t bits = number(28, 2); bits < 8 || bits > 32 || bits % 8 != 0)
            refuse(28, "bits of a pixel", bits, "8, 16, 24 or 32");
    }

    void judge_pcx() {
        if (!with_pcx_and_bmp.has(dialect_) || content_.size() < 128) return;
        const auto require = [&](bool holds, std::size_t at, std::string_view field, std::uint32_t found,
                                 std::string_view expected) {
            if (!holds) object({}, Code::ignored_image, at, field, found, expected);
        };
        require(number(1, 1) == 5, 1, "version", number(1, 1), "5");
        require(number(2, 1) == 1, 2, "encoding", number(2, 1), "1");
        require(number(3, 1) == 8, 3, "bits of a pixel", number(3, 1), "8");
        require(number(8, 2) < 1024, 8, "width", number(8, 2) + 1, "at most 1024");
        require(number(10, 2) < 1024, 10, "height", number(10, 2) + 1, "at most 1024");
        require(number(65, 1) == 1, 65, "planes", number(65, 1), "1");
    }

    void judge_dds() {
        constexpr std::uint32_t is_compressed = 4;
        constexpr std::uint32_t has_colors = 0x41;
        constexpr std::uint32_t bc7 = 98;
        const std::string_view text = as_text(content_);
        if (!with_dds.has(dialect_)) return;
        if (text.size() < 128)
            return object({}, Code::ignored_image, 0, "size of the file", text.size(), "at least 128");
        if (!text.starts_with("DDS "))
            return object({}, Code::ignored_image, 0, "signature", quote(text.substr(0, 4)), "\"DDS \"");
        const std::string_view code = text.substr(84, 4);
        const std::uint32_t bits = number(88, 4);
        if ((number(80, 4) & is_compressed) == 0) {
            if (bits != 8 && ((bits != 24 && bits != 32) || (number(80, 4) & has_colors) == 0))
                object({}, Code::ignored_image, 88, "bits of a pixel", bits, "8, or 24 or 32 of colour");
        } else if (code == "DX10") {
            object(number(128, 4) == bc7 ? in::dhewm3 | in::prey : DialectSet(), Code::ignored_image, 128,
                   "DXGI format", number(128, 4), "DXT1, DXT3 or DXT5");
        } else {
            const auto row = std::ranges::find_if(
                dds_compressions, [&](const Compression& one) { return is_listed(one.codes, code); });
            object(row == dds_compressions.end() ? DialectSet() : row->takers, Code::ignored_image, 84,
                   "compression", quote(code), "DXT1, DXT3 or DXT5");
        }
    }

    std::optional<Warning> fault;

private:
    /// Little-endian, and 0 past the end.
    std::uint32_t number(std::size_t at, std::size_t size) const {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < size && at + i < content_.size(); ++i)
            value |= std::uint32_t{content_[at + i]} << (8 * i);
        return value;
    }

    void object(DialectSet takers, Code code, std::size_t at, std::string_view field, const auto& found,
                std::string_view expected) {
        if (fault || takers.has(dialect_)) return;
        fault = Warning{
            at_byte(at),
            fmt::format("{}: found {}, expected {}{}", field, found, expected, refusal_by_all_but(takers)),
            code};
    }

    Bytes content_;
    Dialect dialect_;
};

}  // namespace

std::optional<Warning> fault_of_image(Bytes content, std::string_view name, Dialect dialect) {
    ImageJudge judge(content, dialect);
    if (has_extension_among(name, ".tga")) judge.judge_tga();
    if (has_extension_among(name, ".jpg")) judge.judge_jpeg();
    if (has_extension_among(name, ".bmp")) judge.judge_bmp();
    if (has_extension_among(name, ".pcx")) judge.judge_pcx();
    if (has_extension_among(name, ".dds")) judge.judge_dds();
    return std::move(judge.fault);
}

}  // namespace urtext::idtech4
