#include "quake3/model/md3.hpp"

#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/work_budget.hpp"
#include "level/validation.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3 {
namespace {

struct Md3Header {
    std::array<char, 4> magic;
    std::int32_t version;
    ShaderName name;
    std::int32_t flags, frames, tags, surfaces, unused;
    std::int32_t frames_at, tags_at, surfaces_at, end_at;
};

struct StoredFrame {
    Md3::Frame frame;
    std::array<char, 16> name;
};

struct StoredTag {
    ShaderName name;
    Pose pose;
};

struct SurfaceHeader {
    std::array<char, 4> magic;
    ShaderName name;
    std::int32_t flags, frames, materials, vertices, triangles;
    std::int32_t triangles_at, materials_at, st_at, vertices_at, next_at;
};

struct StoredMaterial {
    ShaderName name;
    std::int32_t unused;
};

static_assert(sizeof(Md3Header) == 108 && sizeof(SurfaceHeader) == 108 && sizeof(StoredFrame) == 56 &&
              sizeof(StoredTag) == 112);

std::string name_for_skins(std::string_view name) {
    const bool has_ending = name.size() > 2 && name[name.size() - 2] == '_';
    return lower_case(name.substr(0, name.size() - (has_ending ? 2 : 0)));
}

class Md3Parser {
public:
    explicit Md3Parser(Bytes file) : file_(file), budget_(file.size()) {}

    Md3 parse() && {
        const auto header = Reader(file_).read<Md3Header>("the header");
        if (const std::string_view magic(header.magic.data(), 4); magic != "IDP3")
            malformed(at_byte(0), "magic: found {}, expected \"IDP3\"", quote(magic));
        if (header.version != 15)
            fail(ErrorCode::unsupported, Code::other_version, at_byte(4), "version: found {}, expected 15",
                 header.version);
        if (header.frames < 1)
            malformed(at_byte(offsetof(Md3Header, frames)), "frames: found {}, expected 1 or more",
                      header.frames);
        if (header.surfaces < 0)
            malformed(at_byte(offsetof(Md3Header, surfaces)), "surfaces: found {}, expected 0 or more",
                      header.surfaces);
        frames_ = header.frames;
        Md3 model;
        std::vector<Md3::Frame> frames;
        for (const StoredFrame& stored : block<StoredFrame>(file_, header.frames_at, frames_, "the frames"))
            frames.push_back(stored.frame);
        model.frames = std::move(frames);
        read_tags(header, model);

        Reader surface = header.surfaces > 0 ? part(file_, header.surfaces_at, "the surfaces") : file_;
        if (static_cast<std::size_t>(header.surfaces) > surface.remaining() / sizeof(SurfaceHeader))
            malformed(at_byte(offsetof(Md3Header, surfaces)),
                      "surfaces: found {}, but only {} bytes are left for them", header.surfaces,
                      surface.remaining());
        for (std::int32_t left = header.surfaces; left > 0; --left) {
            const auto own = Reader(surface).read<SurfaceHeader>("a surface");
            read_surface(surface, own);
            if (left > 1) surface = part(surface, own.next_at, "the next surface");
        }
        model.surface_names = surface_names_.finish();
        model.surfaces = surfaces_.finish();
        model.materials = materials_.finish();
        model.st = st_.finish();
        model.vertices = vertices_.finish();
        model.indices = indices_.finish();
        return model;
    }

private:
    static Reader part(const Reader& whole, std::int32_t offset, std::string_view field) {
        if (offset < 0) malformed(at_byte(whole.offset()), "{}: found the offset {}", field, offset);
        return whole.from(offset, field);
    }

    // Surfaces may share their blocks, so what is copied has a budget.
    template <class T>
    std::vector<T> block(const Reader& whole, std::int32_t offset, std::int64_t count,
                         std::string_view field) {
        if (count < 0) malformed(at_byte(whole.offset()), "{}: found a count below 0", field);
        if (count == 0) return {};
        std::vector<T> items = part(whole, offset, field).template read_array<T>(count, field);
        budget_.spend(items.size() * sizeof(T), "bytes that its surfaces refer to");
        return items;
    }

    void read_tags(const Md3Header& header, Md3& model) {
        NamesBuilder names;
        std::vector<Pose> poses;
        for (const StoredTag& tag :
             block<StoredTag>(file_, header.tags_at, frames_ * header.tags, "the tags")) {
            if (names.size() < header.tags) names.add(tag.name.text());
            poses.push_back(tag.pose);
        }
        model.tag_names = names.finish();
        model.tags = std::move(poses);
    }

    void read_surface(const Reader& start, const SurfaceHeader& header) {
        const std::string title = "surface " + quote(header.name.text());
        if (header.frames < frames_ && header.vertices != 0)
            malformed(at_byte(start.offset() + offsetof(SurfaceHeader, frames)),
                      "{}: found {} frames, but the model has {}", title, header.frames, frames_);
        const auto indices = block<std::uint32_t>(start, header.triangles_at,
                                                  std::int64_t{3} * header.triangles, title + ": triangles");
        Md3::Surface surface{st_.append(block<Vec2>(start, header.st_at, header.vertices, title + ": st")),
                             vertices_
                                 .append(block<Md3::Vertex>(start, header.vertices_at,
                                                            frames_ * header.vertices, title + ": vertices"))
                                 .first,
                             indices_.append(indices), Range{materials_.size(), header.materials}};
        const auto stray = std::ranges::find_if(
            indices, [&](std::uint32_t index) { return std::cmp_greater_equal(index, header.vertices); });
        if (stray != indices.end())
            malformed(at_byte(start.offset() + header.triangles_at + 4 * (stray - indices.begin())),
                      "{}: a triangle has the vertex {}, but there are {}", title,
                      static_cast<std::int32_t>(*stray), header.vertices);
        for (const StoredMaterial& material :
             block<StoredMaterial>(start, header.materials_at, header.materials, title + ": shaders"))
            materials_.add(material.name.text());
        surface_names_.add(name_for_skins(header.name.text()));
        surfaces_.push_back(surface);
    }

    Reader file_;
    WorkBudget budget_;
    std::int64_t frames_ = 0;
    NamesBuilder surface_names_, materials_;
    ArrayBuilder<Md3::Surface> surfaces_;
    ArrayBuilder<Vec2> st_;
    ArrayBuilder<Md3::Vertex> vertices_;
    ArrayBuilder<std::uint32_t> indices_;
};

}  // namespace

Result<Md3> parse_md3(Bytes file, std::string_view name) {
    return guarded(name, [&] { return Md3Parser(file).parse(); });
}

std::optional<Warning> refusal_of(const Md3& model, std::string_view name) {
    constexpr std::int32_t most_vertices = 999;
    constexpr std::int32_t most_triangles = 1999;
    for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
        const Md3::Surface& surface = model.surfaces[i];
        if (surface.st.count <= most_vertices && surface.indices.count / 3 <= most_triangles) continue;
        return Warning{Place{std::string(name)},
                       fmt::format("surface {} has {} vertices and {} triangles, and the engine leaves out a "
                                   "model past {} or {}",
                                   quote(model.surface_names[i]), surface.st.count, surface.indices.count / 3,
                                   most_vertices, most_triangles),
                       Code::refused_model};
    }
    return std::nullopt;
}

bool is_valid(const Md3& model) {
    using level::lies_within;
    const std::uint64_t frames = model.frames.size();
    const auto is_whole = [&](const Md3::Surface& surface) {
        return lies_within(surface.st, model.st.size()) &&
               lies_within(surface.materials, model.materials.size()) && surface.first_vertex >= 0 &&
               surface.first_vertex + frames * surface.st.count <=
                   std::min<std::size_t>(model.vertices.size(), INT32_MAX) &&
               lies_within(surface.indices, model.indices.size()) && surface.indices.count % 3 == 0 &&
               level::are_indices(surface.indices.of(model.indices), surface.st.count);
    };
    return frames > 0 && frames <= INT32_MAX && model.tags.size() == frames * model.tag_names.size() &&
           model.surface_names.size() == model.surfaces.size() && level::is_valid(model.tag_names) &&
           level::is_valid(model.surface_names) && level::is_valid(model.materials) &&
           std::ranges::all_of(model.surfaces, is_whole);
}

}  // namespace urtext::quake3
