// Through libjpeg's own interface, since TurboJPEG's calls an error a warning if a warning came before it.
#include "image/jpeg.hpp"

#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>
// Its codes depend on the settings in jpeglib.h.
#include <jerror.h>

#include "core/array_builder.hpp"
#include "core/unless_broken.hpp"
#include "image/texel_formats.hpp"

namespace urtext {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
/// Each scan of a progressive file passes over the whole picture, and may take only a few bytes.
constexpr int most_scans = 500;

/// Its functions throw a Failure.
class JpegDecoder {
public:
    JpegDecoder() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = [](j_common_ptr state) { std::longjmp(of(state).way_out_, 1); };
        // It is called for the first warning only.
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
            jpeg_mem_src(&state_, bytes.data(), bytes.size());
            jpeg_save_markers(&state_, exif_marker, 4);
            jpeg_read_header(&state_, TRUE);
        });
        check_image_size(state_.image_width, state_.image_height, 1, {});
        constexpr std::size_t most_per_byte =
            std::size_t{8} * 64 * 4;  // A bit for a block, and some to spare.
        if (std::size_t{state_.image_width} * state_.image_height / most_per_byte > bytes.size())
            malformed({}, "size: {} bytes cannot hold {} by {} pixels", bytes.size(), state_.image_width,
                      state_.image_height);
    }

    bool is_arithmetic() const { return state_.arith_code != FALSE; }

    /// Only before read_pixels().
    bool has_exif() const {
        for (const auto* marker = state_.marker_list; marker != nullptr; marker = marker->next) {
            if (as_text({marker->data, marker->data_length}) == "Exif") return true;
        }
        return false;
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
        return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(rows.size()), pixels.finish()};
    }

    /// Empty if there was none.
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

}  // namespace

DecodedJpeg read_jpeg(Bytes bytes, std::string_view name) {
    JpegDecoder decoder;
    decoder.read_header(bytes);
    DecodedJpeg decoded{decoder.read_pixels(1)};
    if (!decoder.warning().empty())
        decoded.warnings.push_back({Place{std::string(name)}, fmt::format("JPEG: {}", decoder.warning())});
    return decoded;
}

Result<Image> decode_jpeg(Bytes bytes, std::string_view name) {
    return guarded(name, [&] { return read_jpeg(bytes, name).image; });
}

bool is_portable_jpeg(Bytes bytes) {
    const std::string_view text = as_text(bytes);
    if (!text.starts_with("\xff\xd8\xff\xe0") || text.size() < 11 || text.substr(6, 4) != "JFIF")
        return false;
    const auto is_portable = [&] {
        JpegDecoder decoder;
        decoder.read_header(bytes);
        if (decoder.is_arithmetic() || decoder.has_exif()) return false;
        // The smallest picture takes the least time, and still needs all of the file.
        decoder.read_pixels(8);
        return decoder.warning().empty();
    };
    return unless_broken(guarded({}, is_portable)).value_or(false);
}

}  // namespace urtext
