// Through libjpeg's own interface, since TurboJPEG's calls an error a warning if a warning came before it.
#include "image/jpeg.hpp"

#include <climits>
#include <csetjmp>

#include <jpeglib.h>
// jerror.h comes second: its codes depend on the settings in jpeglib.h.
#include <jerror.h>

#include "core/unless_broken.hpp"
#include "image/stored_pixels.hpp"

namespace urtext {
namespace {

/// Each scan of a progressive file covers the whole image, and may take only a few bytes.
constexpr int most_scans = 500;

/// Its functions throw a Failure.
class JpegDecoder {
public:
    JpegDecoder() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = [](j_common_ptr state) { std::longjmp(of(state).way_out_, 1); };
        // libjpeg calls this for the first warning only.
        errors_.output_message = [](j_common_ptr state) {
            state->err->format_message(state, of(state).warning_.data());
        };
        progress_.progress_monitor = [](j_common_ptr state) {
            if (of(state).state_.input_scan_number > most_scans) state->err->error_exit(state);
        };
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&state_); }

    void read_header(Bytes bytes) {
        if (bytes.empty()) malformed({}, "JPEG: the file is empty");
        call([&] {
            jpeg_create_decompress(&state_);
            state_.progress = &progress_;
            jpeg_mem_src(&state_, bytes.data(),
                         static_cast<unsigned long>(std::min<std::size_t>(bytes.size(), ULONG_MAX)));
            jpeg_read_header(&state_, TRUE);
        });
        constexpr std::size_t most_per_byte =
            std::size_t{8} * 64 * 4;  // A bit for a block, and some to spare.
        check_image_fits(state_.image_width, state_.image_height, bytes.size(), most_per_byte, {});
    }

    /// Whether JFIF, with Huffman codes, can hold its data as it is.
    bool fits_jfif() const {
        return state_.arith_code == FALSE &&
               (state_.jpeg_color_space == JCS_YCbCr || state_.jpeg_color_space == JCS_GRAYSCALE);
    }

    /// With each side divided by `reduction`.
    Image read_pixels(unsigned reduction) {
        state_.out_color_space = JCS_EXT_RGBA;
        state_.scale_denom = reduction;
        call([&] { jpeg_start_decompress(&state_); });
        const std::size_t width = state_.output_width;
        std::vector<JSAMPROW> rows(state_.output_height);
        ArrayBuilder<Rgba> pixels;
        const std::span<Rgba> target = pixels.extend(width * rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = target[row * width].data();
        call([&] {
            while (state_.output_scanline < state_.output_height)
                jpeg_read_scanlines(&state_, &rows[state_.output_scanline],
                                    state_.output_height - state_.output_scanline);
            jpeg_finish_decompress(&state_);
        });
        return image_of(width, rows.size(), pixels);
    }

    /// libjpeg's first warning, or empty.
    std::string_view warning() const { return warning_.data(); }

private:
    using Message = std::array<char, JMSG_LENGTH_MAX>;

    static JpegDecoder& of(j_common_ptr state) { return *static_cast<JpegDecoder*>(state->client_data); }

    /// An error jumps out of `steps`, so they must have nothing to destroy.
    void call(const auto& steps) {
        if (setjmp(way_out_) != 0) refuse();
        steps();
    }

    [[noreturn]] void refuse() {
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (state_.input_scan_number > most_scans) malformed({}, "JPEG: more than {} scans", most_scans);
        Message message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), message.data());
        malformed({}, "JPEG: {}", message.data());
    }

    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf way_out_{};
    Message warning_{};
};

// JFIF's segment in place of all the APPn segments. libjpeg has found the others valid.
Blob with_plain_header(Bytes jpeg) {
    constexpr std::uint8_t start_of_scan = 0xda;
    std::vector<std::uint8_t> plain{0xff, 0xd8, 0xff, JPEG_APP0, 0, 16, 'J', 'F', 'I', 'F',
                                    0,    1,    1,    0,         0, 1,  0,   1,   0,   0};
    plain.reserve(plain.size() + jpeg.size());
    Bytes rest = jpeg.subspan(2);
    while (rest.size() >= 4 && rest[1] != start_of_scan) {
        const std::uint8_t marker = rest[1];
        const bool has_content = marker > 1 && (marker < JPEG_RST0 || marker > JPEG_RST0 + 7);
        const std::size_t length = has_content ? std::max(rest[2] << 8 | rest[3], 2) : 0;
        const Bytes segment = rest.first(marker == 0xff ? 1 : std::min(2 + length, rest.size()));
        if (has_content && marker < JPEG_APP0) plain.insert(plain.end(), segment.begin(), segment.end());
        rest = rest.subspan(segment.size());
    }
    plain.insert(plain.end(), rest.begin(), rest.end());
    return Blob(std::move(plain));
}

}  // namespace

DecodedImage read_jpeg(Bytes bytes, std::string_view name) {
    JpegDecoder decoder;
    decoder.read_header(bytes);
    DecodedImage decoded{decoder.read_pixels(1)};
    if (!decoder.warning().empty())
        decoded.warnings.push_back(
            {Place{std::string(name)}, fmt::format("JPEG: {}", decoder.warning()), Code::flawed_file});
    return decoded;
}

Result<Image> decode_jpeg(Bytes bytes, std::string_view name) {
    return guarded(name, [&] { return read_jpeg(bytes, name).image; });
}

std::optional<Blob> portable_jpeg(Bytes bytes) {
    const auto is_portable = [&] {
        JpegDecoder decoder;
        decoder.read_header(bytes);
        if (!decoder.fits_jfif()) return false;
        // The smallest image takes the least time, and still needs all of the file.
        decoder.read_pixels(8);
        return decoder.warning().empty();
    };
    if (!unless_broken(guarded({}, is_portable)).value_or(false)) return std::nullopt;
    return with_plain_header(bytes);
}

}  // namespace urtext
