#include "level/framing.hpp"

#include <numeric>

#include "core/failure.hpp"
#include "core/reader.hpp"

namespace urtext::level {
namespace {

enum class Frame { more_follow, last, bad };

Frame next_wave_frame(Reader& in) {
    if (in.offset() == 0) {
        in.take(4, "signature");
        if (const std::size_t size = in.read<std::uint32_t>("size"); size != in.remaining())
            return Frame::bad;
        in.take(4, "form");
    }
    in.take(4, "chunk's name");
    const std::size_t size = in.take(in.read<std::uint32_t>("chunk's size"), "chunk").size();
    // Many programs leave out the padding of the last chunk.
    in.take(std::min(size % 2, in.remaining()), "padding");
    return in.remaining() == 0 ? Frame::last : Frame::more_follow;
}

Frame next_ogg_frame(Reader& in) {
    if (as_text(in.take(26, "page's header")).substr(0, 5) != std::string_view("OggS\0", 5))
        return Frame::bad;
    const Bytes sizes = in.take(in.read<std::uint8_t>("number of segments"), "segments' sizes");
    in.take(std::reduce(sizes.begin(), sizes.end(), std::size_t{0}), "segments");
    return in.remaining() == 0 ? Frame::last : Frame::more_follow;
}

Frame next_png_frame(Reader& in) {
    if (in.offset() == 0) in.take(8, "signature");
    const std::uint64_t size = in.read_big_endian<std::uint32_t>("chunk's size");
    return as_text(in.take(size + 8, "chunk")).starts_with("IEND") ? Frame::last : Frame::more_follow;
}

// Coded data has no length, and runs up to the next marker. It counts as a frame in pieces of up to this
// size.
constexpr std::size_t jpeg_piece_bytes = 4096;

class JpegFrames {
public:
    Frame operator()(Reader& in) {
        const std::string_view piece = as_text(in.rest()).substr(0, jpeg_piece_bytes);
        if (is_in_scan_ && !piece.empty() && piece[0] != '\xff') {
            in.take(std::min(piece.find('\xff'), piece.size()), "coded data");
            return Frame::more_follow;
        }
        if (in.read<std::uint8_t>("marker") != 0xff) return Frame::bad;
        if (as_text(in.rest()).starts_with('\xff')) return Frame::more_follow;
        const auto marker = in.read<std::uint8_t>("marker");
        if (marker == 0xd9) return Frame::last;
        if (marker == 0) return is_in_scan_ ? Frame::more_follow : Frame::bad;
        if (marker == 1 || (marker >= 0xd0 && marker <= 0xd8)) return Frame::more_follow;
        const std::size_t size = in.read_big_endian<std::uint16_t>("segment's size");
        if (size < 2) return Frame::bad;
        in.take(size - 2, "segment");
        is_in_scan_ = marker == 0xda;
        return Frame::more_follow;
    }

private:
    bool is_in_scan_ = false;
};

std::function<Frame(Reader&)> frames_of(std::string_view content) {
    if (content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == "WAVE")
        return next_wave_frame;
    if (content.starts_with("OggS")) return next_ogg_frame;
    if (content.starts_with("\x89PNG\r\n\x1a\n")) return next_png_frame;
    if (content.starts_with("\xff\xd8\xff")) return JpegFrames();
    return {};
}

}  // namespace

bool is_well_framed(Bytes content, std::size_t chunk_bytes, const std::function<bool()>& goes_on) {
    const std::function<Frame(Reader&)> next_frame = frames_of(as_text(content));
    const auto walk = [&] {
        Reader in(content);
        for (std::uint64_t asked_at = 0;;) {
            if (const Frame frame = next_frame(in); frame != Frame::more_follow)
                return frame == Frame::last && in.remaining() == 0;
            if (in.offset() - asked_at < chunk_bytes) continue;
            asked_at = in.offset();
            if (!goes_on()) return false;
        }
    };
    return !next_frame || guarded({}, walk).value_or(false);
}

}  // namespace urtext::level
