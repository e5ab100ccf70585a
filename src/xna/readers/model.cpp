#include "urtext/xna/model.hpp"

#include <cmath>

#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

// Parents before their children. It lacks the bones of a cycle, and those below them.
std::vector<std::int32_t> from_roots_down(const std::vector<Bone>& bones) {
    std::vector<std::int32_t> order;
    std::vector<std::vector<std::int32_t>> children(bones.size());
    for (std::int32_t i = 0; i < std::ssize(bones); ++i)
        (bones[i].parent < 0 ? order : children.at(bones[i].parent)).push_back(i);
    for (std::size_t i = 0; i < order.size(); ++i)
        order.insert(order.end(), children[order[i]].begin(), children[order[i]].end());
    return order;
}

void check_ranges(const MeshPart& part, const Place& place, WorkBudget& budget) {
    if (part.vertices && part.vertex_count > part.vertices->count - part.vertex_offset)
        malformed(place, "part's vertices: found {} from {}, but its buffer has {}", part.vertex_count,
                  part.vertex_offset, part.vertices->count);
    if (!part.indices) return;
    const std::uint64_t end = part.start_index + std::uint64_t{3} * part.triangle_count;
    if (end > part.indices->size())
        malformed(place, "part's triangles: found {} from index {}, but its buffer has {} indices",
                  part.triangle_count, part.start_index, part.indices->size());
    budget.spend(end - part.start_index, "indices that parts use");
    for (std::size_t i = part.start_index; part.vertices && i < end; ++i) {
        if (const std::int64_t vertex = std::int64_t{(*part.indices)[i]} + part.vertex_offset;
            vertex >= part.vertices->count)
            malformed(place, "part's index {}: found vertex {}, but its buffer has {}", i, vertex,
                      part.vertices->count);
    }
}

// Links a part to its buffers and material. Returns what it lacks, or an empty string.
std::string_view link_part(MeshPart& part, const ObjectList& shared) {
    const auto linked = [&](std::size_t i) {
        const Object resource = part.links[i].index < 0 ? Object() : shared[part.links[i].index];
        // A game's own kind of buffer or effect is often a usual one with something added.
        const auto* own = resource.get<Structure>();
        return own ? own->at(0) : resource;
    };
    part.vertices = linked(0).share<VertexBuffer>();
    part.indices = linked(1).share<IndexBuffer>();
    part.material = linked(2).share<Material>();
    if (!part.vertices) return "vertex buffer that Urtext knows";
    if (!part.indices) return "index buffer that Urtext knows";
    if (!part.material) return "effect that Urtext knows";
    return part.vertex_count == 0 || part.triangle_count == 0 ? "triangles" : "";
}

class ModelReader {
public:
    explicit ModelReader(Decoder& decoder) : decoder_(decoder) {}

    Object read() {
        read_bones();
        for (std::size_t left =
                 decoder_.is_before_xna_4() ? read_count(decoder_.in, 5, "number of declarations") : 0;
             left > 0; --left)
            declarations_.push_back(decoder_.read_required<VertexDeclaration>("vertex declaration"));
        for (std::size_t left = read_count(decoder_.in, 23, "number of meshes"); left > 0; --left)
            model_->meshes.push_back(read_mesh());
        model_->root = read_bone_link("root bone");
        model_->tag = decoder_.read_model_tag();
        decoder_.when_shared_are_read([model = model_, places = std::move(part_places_),
                                       &decoder = decoder_](const ObjectList& shared) {
            auto place = places.begin();
            for (Mesh& mesh : model->meshes) {
                for (MeshPart& part : mesh.parts) {
                    if (const std::string_view lack = link_part(part, shared); !lack.empty())
                        decoder.warn(*place, fmt::format("this part has no {}", lack));
                    check_ranges(part, *place++, decoder.budget);
                }
            }
        });
        return Object(model_);
    }

private:
    std::optional<std::string> read_name(std::string_view field) {
        const Place start = decoder_.place();
        const Object name = decoder_.read_object_as(field);
        if (name.is_null()) return std::nullopt;
        if (!name.get<std::string>()) malformed(start, "{}: found an object that is no string", field);
        return *name.get<std::string>();
    }

    std::int32_t read_bone_link(std::string_view field) {
        const Place start = decoder_.place();
        const std::size_t count = model_->bones.size();
        const std::uint32_t link = bone_link_bytes(count) == 1 ? decoder_.in.read<std::uint8_t>(field)
                                                               : decoder_.in.read<std::uint32_t>(field);
        if (link > count) malformed(start, "{}: found bone {}, but there are {}", field, link - 1, count);
        return static_cast<std::int32_t>(link) - 1;
    }

    void read_bones() {
        std::vector<Bone>& bones = model_->bones;
        for (std::size_t left = read_count(decoder_.in, 70, "number of bones"); left > 0; --left) {
            std::optional<std::string> name = read_name("bone's name");
            bones.push_back({std::move(name), decoder_.in.read<Matrix>("bone's transform")});
        }
        const Place start = decoder_.place();
        for (Bone& bone : bones) {
            bone.parent = read_bone_link("bone's parent");
            for (std::size_t left = read_count(decoder_.in, 1, "number of a bone's children"); left > 0;
                 --left) {
                if (const std::int32_t child = read_bone_link("bone's child"); child >= 0)
                    bone.children.push_back(child);
            }
        }
        if (from_roots_down(bones).size() != bones.size()) malformed(start, "a bone is its own ancestor");
    }

    Mesh read_mesh() {
        Mesh mesh{read_name("mesh's name"), read_bone_link("mesh's bone")};
        const Place sphere = decoder_.place();
        mesh.sphere = decoder_.in.read<Vec4>("mesh's bounds");
        if (!std::ranges::all_of(mesh.sphere, [](float value) { return std::isfinite(value); }))
            decoder_.warn(sphere, "this mesh's bounds are not finite");
        decoder_.is_before_xna_4() ? read_old_parts(mesh) : read_parts(mesh);
        return mesh;
    }

    template <std::size_t Count>
    std::array<std::int32_t, Count> read_part_ranges() {
        const Place start = part_places_.emplace_back(decoder_.place());
        const auto numbers = decoder_.in.read<std::array<std::int32_t, Count>>("part's ranges");
        if (std::ranges::min(numbers) < 0)
            malformed(start, "part's ranges: found {}, expected none below 0", std::ranges::min(numbers));
        return numbers;
    }

    void read_parts(Mesh& mesh) {
        mesh.tag = decoder_.read_object_as("mesh's tag");
        for (std::size_t left = read_count(decoder_.in, 20, "number of parts"); left > 0; --left) {
            const auto [base, vertices, first, triangles] = read_part_ranges<4>();
            MeshPart& part = mesh.parts.emplace_back(
                MeshPart{base, vertices, first, triangles, decoder_.read_object_as("part's tag")});
            for (SharedLink& link : part.links) link = decoder_.read_shared_link();
        }
    }

    // The mesh has the buffers, which become shared resources as in XNA 4.
    void read_old_parts(Mesh& mesh) {
        const Blob data = decoder_.read_required<VertexBuffer>("mesh's vertices")->data;
        const SharedLink indices =
            decoder_.add_shared(Object(decoder_.read_required<IndexBuffer>("mesh's indices")));
        mesh.tag = decoder_.read_object_as("mesh's tag");
        std::map<std::pair<std::int32_t, std::int32_t>, SharedLink> buffers;
        for (std::size_t left = read_count(decoder_.in, 26, "number of parts"); left > 0; --left) {
            const auto [start, base, vertices, first, triangles, declaration] = read_part_ranges<6>();
            if (declaration >= std::ssize(declarations_) || std::cmp_greater(start, data.size()))
                malformed(part_places_.back(),
                          "part's vertices: found declaration {} and byte {}, but there are {} and {}",
                          declaration, start, declarations_.size(), data.size());
            const auto [buffer, is_new] = buffers.try_emplace({start, declaration});
            if (is_new)
                buffer->second = decoder_.add_shared(
                    Object::of(declared_buffer(decoder_, data, start, *declarations_[declaration])));
            MeshPart& part = mesh.parts.emplace_back(
                MeshPart{base, vertices, first, triangles, decoder_.read_object_as("part's tag")});
            part.links = {buffer->second, indices, decoder_.read_shared_link()};
        }
    }

    Decoder& decoder_;
    std::shared_ptr<Model> model_ = std::make_shared<Model>();
    std::vector<Place> part_places_;
    std::vector<std::shared_ptr<const VertexDeclaration>> declarations_;
};

}  // namespace

Object read_model(Decoder& decoder) {
    return ModelReader(decoder).read();
}

Matrix multiplied(const Matrix& first, const Matrix& second) {
    Matrix product{};
    for (std::size_t row = 0; row < 16; row += 4) {
        for (std::size_t column = 0; column < 4; ++column) {
            product[row + column] = first[row] * second[column] + first[row + 1] * second[4 + column] +
                                    first[row + 2] * second[8 + column] +
                                    first[row + 3] * second[12 + column];
        }
    }
    return product;
}

std::vector<Matrix> absolute_transforms(const Model& model) {
    std::vector<Matrix> transforms(model.bones.size());
    for (const std::int32_t index : from_roots_down(model.bones)) {
        const Bone& bone = model.bones[index];
        transforms[index] =
            bone.parent < 0 ? bone.transform : multiplied(bone.transform, transforms[bone.parent]);
    }
    return transforms;
}

}  // namespace urtext::xna
