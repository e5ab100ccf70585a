#include "idtech4/static/lwo_file.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"

namespace urtext::idtech4 {
namespace {

std::string_view read_id(Reader& reader) {
    return as_text(reader.take(4, "chunk's name"));
}

// Ended by a NUL, and padded to an even length.
std::string read_padded_text(Reader& reader) {
    const std::string_view rest = as_text(reader.rest());
    const std::string_view text = rest.substr(0, rest.find('\0'));
    reader.take(std::min((text.size() + 2) / 2 * 2, rest.size()), "name");
    return std::string(text);
}

// The engine takes numbers too small to be normal as 0, except in points.
float read_lwo_float(Reader& reader, std::string_view field) {
    const auto value = reader.read_big_endian<float>(field);
    return std::fpclassify(value) == FP_SUBNORMAL ? 0 : value;
}

// Two bytes, or four if the first is 255.
std::uint32_t read_short_or_long(Reader& reader, std::string_view field) {
    const std::uint32_t first = reader.read_big_endian<std::uint16_t>(field);
    return first < 0xff00 ? first : (first & 0xff) << 16 | reader.read_big_endian<std::uint16_t>(field);
}

// A chunk's size counts no padding, which the last chunk of a file sometimes lacks.
template <class Size>
void read_chunks(Reader reader, const auto& visit) {
    while (reader.remaining() > 0) {
        const std::string_view id = read_id(reader);
        const auto size = reader.read_big_endian<Size>("chunk's size");
        visit(id, reader.section(size, "chunk " + quote(id)));
        reader.take(std::min<std::size_t>(size % 2, reader.remaining()), "padding");
    }
}

class LwoReader {
public:
    LwoFile read(Bytes bytes) {
        Reader reader(bytes);
        const std::string_view form = read_id(reader);
        const auto size = reader.read_big_endian<std::uint32_t>("size");
        const std::string_view kind = read_id(reader);
        if (form != "FORM" || (kind != "LWO2" && kind != "LWOB")) {
            fail(ErrorCode::unsupported, at_byte(0),
                 "signature: found {} and {}, expected FORM and LWO2 or LWOB", quote(form), quote(kind));
        }
        is_old_ = kind == "LWOB";
        file_.layers.emplace_back();
        read_chunks<std::uint32_t>(reader.section(size - std::min(size, 4U), "object"),
                                   [&](std::string_view id, Reader chunk) { read_chunk(id, chunk); });
        return std::move(file_);
    }

private:
    LwoLayer& layer() { return file_.layers.back(); }

    void read_chunk(std::string_view id, Reader& chunk) {
        if (id == "LAYR" && !is_old_ && std::exchange(has_layer_, true)) {
            file_.layers.emplace_back();
            first_point_ = first_polygon_ = 0;
        }
        if (id == "PNTS") read_points(chunk);
        if (id == "POLS" && chunk.remaining() > 0) read_polygons(chunk);
        if (id == "SURF") read_surface(chunk);
        if (id == (is_old_ ? "SRFS" : "TAGS")) {
            first_tag_ = file_.tags.size();
            while (chunk.remaining() > 0) file_.tags.push_back(read_padded_text(chunk));
        }
        if (id == "PTAG" && !is_old_) read_polygon_tags(chunk);
        if ((id == "VMAP" || id == "VMAD") && !is_old_) read_map(chunk, id == "VMAD");
    }

    void read_points(Reader& chunk) {
        first_point_ = layer().points.size();
        while (chunk.remaining() > 0) {
            for (float& coordinate : layer().points.emplace_back())
                coordinate = chunk.read_big_endian<float>("point");
        }
    }

    std::uint32_t read_index(Reader& chunk, std::size_t first, std::size_t end,
                             std::string_view field) const {
        const Place place = at_byte(chunk.offset());
        const std::size_t index = first + (is_old_ ? chunk.read_big_endian<std::uint16_t>(field)
                                                   : read_short_or_long(chunk, field));
        if (index >= end) malformed(place, "{}: found {}, but there are {}", field, index, end);
        return static_cast<std::uint32_t>(index);
    }

    void read_polygons(Reader& chunk) {
        if (!is_old_) read_id(chunk);
        first_polygon_ = layer().polygons.size();
        std::vector<std::uint32_t>& corners = layer().corners;
        while (chunk.remaining() > 0) {
            const std::int32_t count =
                chunk.read_big_endian<std::uint16_t>("number of corners") & (is_old_ ? 0xffff : 0x3ff);
            LwoPolygon polygon{{static_cast<std::int32_t>(corners.size()), count}};
            for (std::int32_t i = 0; i < count; ++i)
                corners.push_back(read_index(chunk, first_point_, layer().points.size(), "polygon's point"));
            if (is_old_) {
                const auto surface = chunk.read_big_endian<std::int16_t>("polygon's surface");
                if (surface < 0) chunk.take(2, "number of detail polygons");
                polygon.tag = static_cast<std::uint32_t>(std::abs(surface) - 1);
            }
            layer().polygons.push_back(polygon);
        }
    }

    void read_polygon_tags(Reader& chunk) {
        const std::string_view kind = read_id(chunk);
        while (chunk.remaining() > 0 && (kind == "SURF" || kind == "SMGP")) {
            LwoPolygon& polygon =
                layer()
                    .polygons[read_index(chunk, first_polygon_, layer().polygons.size(), "tagged polygon")];
            (kind == "SURF" ? polygon.tag : polygon.smoothing_group) =
                static_cast<std::uint32_t>(first_tag_) + read_short_or_long(chunk, "tag");
        }
    }

    void read_map(Reader& chunk, bool is_per_polygon) {
        const std::string_view kind = read_id(chunk);
        if (kind != "TXUV" && kind != "RGBA") return;
        const std::size_t used = kind == "TXUV" ? 2 : 4;
        const Place place = at_byte(chunk.offset());
        const auto dimension = chunk.read_big_endian<std::uint16_t>("map's dimension");
        read_padded_text(chunk);
        while (chunk.remaining() > 0) {
            if (dimension < used)
                malformed(place, "dimension of a {} map: found {}, expected {}", kind, dimension, used);
            LwoValue value{read_index(chunk, 0, layer().points.size(), "mapped point")};
            if (is_per_polygon)
                value.polygon = read_index(chunk, 0, layer().polygons.size(), "mapped polygon");
            for (float& number : std::span(value.values).first(used))
                number = read_lwo_float(chunk, "mapped value");
            chunk.take(4 * (dimension - used), "mapped value");
            (kind == "TXUV" ? layer().coordinates : layer().colors).push_back(value);
        }
    }

    void read_surface(Reader& chunk) {
        LwoSurface surface{read_padded_text(chunk)};
        if (!is_old_) read_padded_text(chunk);
        read_chunks<std::uint16_t>(chunk, [&](std::string_view id, Reader part) {
            if (id == "SMAN") surface.smoothing_angle = read_lwo_float(part, "smoothing angle");
            if (id == "FLAG" && is_old_ && (part.read_big_endian<std::uint16_t>("flags") & 4) != 0)
                surface.smoothing_angle = 1.56207f;
            if (id != "COLR") return;
            for (float& channel : surface.color)
                channel = is_old_ ? static_cast<float>(part.read<std::uint8_t>("colour")) / 255
                                  : read_lwo_float(part, "colour");
        });
        file_.surfaces.push_back(std::move(surface));
    }

    LwoFile file_;
    bool is_old_ = false;
    bool has_layer_ = false;
    // Indices count from the latest chunk of their kind.
    std::size_t first_point_ = 0;
    std::size_t first_polygon_ = 0;
    std::size_t first_tag_ = 0;
};

}  // namespace

LwoFile read_lwo_file(Bytes bytes) {
    return LwoReader().read(bytes);
}

}  // namespace urtext::idtech4
