#include <csetjmp>
#include <cstdio>
#include <memory>

#include <jpeglib.h>

#include "image/jpeg.hpp"

namespace urtext {
namespace {

class JpegEncoder {
public:
    JpegEncoder() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = &way_out_;
        errors_.error_exit = [](j_common_ptr state) {
            std::longjmp(*static_cast<std::jmp_buf*>(state->client_data), 1);
        };
    }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;
    ~JpegEncoder() { jpeg_destroy_compress(&state_); }

    Blob encode(const Image& image) {
        constexpr int quality = 93;
        // Room for the worst case, so that libjpeg never replaces the buffer with its own.
        const std::size_t room =
            3 * (std::size_t{16} + image.width) * (std::size_t{16} + image.height) + 2048;
        const auto buffer =
            std::make_unique_for_overwrite<std::uint8_t[]>(room);  // NOLINT(modernize-avoid-c-arrays)
        start_ = buffer.get();
        size_ = static_cast<unsigned long>(room);
        if (!write(image, quality)) throw std::bad_alloc();
        return Blob(std::vector(start_, start_ + size_));
    }

private:
    /// An error jumps back to its start, so it has nothing to destroy.
    bool write(const Image& image, int quality) {
        if (setjmp(way_out_) != 0) return false;
        jpeg_create_compress(&state_);
        jpeg_mem_dest(&state_, &start_, &size_);
        state_.image_width = image.width;
        state_.image_height = image.height;
        state_.input_components = sizeof(Rgba);
        state_.in_color_space = JCS_EXT_RGBA;
        jpeg_set_defaults(&state_);
        jpeg_set_quality(&state_, quality, TRUE);
        jpeg_start_compress(&state_, TRUE);
        while (state_.next_scanline < state_.image_height) {
            auto* row = const_cast<JSAMPROW>(
                image.pixels[std::size_t{1} * state_.next_scanline * image.width].data());
            jpeg_write_scanlines(&state_, &row, 1);
        }
        jpeg_finish_compress(&state_);
        return true;
    }

    jpeg_compress_struct state_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf way_out_{};
    std::uint8_t* start_ = nullptr;
    unsigned long size_ = 0;
};

}  // namespace

Blob jpeg_of(const Image& image) {
    return JpegEncoder().encode(image);
}

}  // namespace urtext
