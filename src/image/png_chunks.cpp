#include "image/png_chunks.hpp"

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

bool has_png_palette(const PngChunks& chunks) {
    return chunks.header.size() == 13 && chunks.header[9] == 3;
}

void note_png_flaw(PngChunks& chunks, std::string flaw) {
    if (chunks.flaw.empty()) chunks.flaw = std::move(flaw);
}

// The first palette counts, and the first transparency after it.
void take_png_chunk(std::string_view type, Bytes content, PngChunks& chunks) {
    if (type == "IDAT") chunks.data.push_back(content);
    if (type == "PLTE" && !chunks.palette.empty()) note_png_flaw(chunks, "it has a second palette");
    if (type == "PLTE" && chunks.palette.empty()) chunks.palette = content;
    if (type != "tRNS" || !chunks.transparency.empty() || (has_png_palette(chunks) && chunks.palette.empty()))
        return;
    chunks.transparency = content;
    if (!chunks.data.empty()) note_png_flaw(chunks, "its transparency comes after its pixels");
    if (has_png_palette(chunks) && content.size() > chunks.palette.size() / 3)
        note_png_flaw(chunks, "its transparency is for more colours than its palette has");
}

void write_png_chunk(Writer& out, std::string_view type, Bytes content) {
    const auto write_big_endian = [&](std::size_t number) {
        for (int shift = 24; shift >= 0; shift -= 8) out.write(static_cast<std::uint8_t>(number >> shift));
    };
    write_big_endian(content.size());
    out.write(type, content);
    write_big_endian(crc32(out.bytes().last(type.size() + content.size())));
}

}  // namespace

PngChunks find_png_chunks(Bytes file) {
    PngChunks chunks;
    if (!as_text(file).starts_with(png_signature)) return chunks;
    for (Reader in(file.subspan(png_signature.size()), png_signature.size()); in.remaining() >= 12;) {
        const std::uint64_t start = in.offset();
        const std::uint64_t length = in.read_big_endian<std::uint32_t>("length");
        if (length + 8 > in.remaining()) break;
        const Bytes summed = in.take(4 + length, "chunk");
        const std::string_view type = as_text(summed.first(4));
        const Bytes content = summed.subspan(4);
        if (in.read_big_endian<std::uint32_t>("checksum") != crc32(summed))
            note_png_flaw(chunks,
                          fmt::format("the chunk {} at byte {} has a wrong checksum", quote(type), start));
        if (type == "IEND") break;
        if (type == "IHDR" && start == png_signature.size()) chunks.header = content;
        take_png_chunk(type, content, chunks);
    }
    return chunks;
}

std::vector<std::uint8_t> orderly_png(const PngChunks& chunks) {
    Writer out;
    out.write(png_signature);
    write_png_chunk(out, "IHDR", chunks.header);
    Bytes transparency = chunks.transparency;
    if (has_png_palette(chunks) && !chunks.palette.empty()) {
        const std::size_t count = std::size_t{1} << std::min<int>(chunks.header[8], 8);
        std::vector palette(chunks.palette.begin(), chunks.palette.end());
        palette.resize(3 * count);
        write_png_chunk(out, "PLTE", palette);
        transparency = transparency.first(std::min(transparency.size(), count));
    }
    if (!transparency.empty()) write_png_chunk(out, "tRNS", transparency);
    std::vector<std::uint8_t> stream;
    for (const Bytes part : chunks.data) stream.insert(stream.end(), part.begin(), part.end());
    constexpr std::array<std::uint8_t, 2> largest_window{0x78, 0x01};
    if (stream.size() >= largest_window.size()) std::ranges::copy(largest_window, stream.begin());
    write_png_chunk(out, "IDAT", stream);
    write_png_chunk(out, "IEND", {});
    return std::move(out).finish();
}

}  // namespace urtext
