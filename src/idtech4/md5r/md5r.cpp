#include "core/work_budget.hpp"
#include "idtech4/md5/joints.hpp"
#include "idtech4/md5r/buffers.hpp"
#include "idtech4/world/area_parser.hpp"

namespace urtext::idtech4 {
namespace {

class Md5rParser {
public:
    Md5rParser(Bytes bytes, Syntax syntax, const TextOptions& options)
        : lexer_(bytes, syntax, options), buffers_(lexer_), areas_(lexer_), budget_(bytes.size()) {}

    Md5r parse_model_file() {
        if (!lexer_.accept_without_case("MD5RVersion")) lexer_.unexpected("header", "MD5RVersion");
        expect_version(lexer_, 1);
        if (lexer_.accept_without_case("CommandLine")) lexer_.read_word("command line");
        if (lexer_.accept_without_case("Joint")) parse_joints();
        while (buffers_.parse_list()) {
        }
        if (lexer_.accept_without_case("LevelOfDetail")) {
            lexer_.read_floats(distances_.extend(open_list(lexer_, "LevelOfDetail", 1)), "distance");
            lexer_.expect('}', "LevelOfDetail");
        }
        parse_model(names_.add(""));
        return finish(0);
    }

    Md5r parse_level_file() {
        if (!lexer_.accept_without_case("MD5RProcVersion")) lexer_.unexpected("header", "MD5RProcVersion");
        expect_version(lexer_, 4);
        const auto map_crc = static_cast<std::uint32_t>(lexer_.read_integer("map's CRC"));
        while (true) {
            if (buffers_.parse_list()) continue;
            if (!lexer_.next()) return finish(map_crc);
            if (lexer_.text() == "Model") {
                read_keyword_list(lexer_, "Model", [&] {
                    const std::int32_t name = names_.add(lexer_.read_word("model's name"));
                    lexer_.expect('{', "Model");
                    parse_model(name);
                    lexer_.expect('}', "end of a model");
                });
            } else if (!areas_.parse_section(lexer_.text())) {
                lexer_.unexpected("section", "buffers, Model, interAreaPortals or nodes");
            }
        }
    }

private:
    // With brackets or without.
    Vec3 read_triple(std::string_view field) {
        Vec3 triple{};
        const bool bracketed = lexer_.accept('(');
        lexer_.read_floats(triple, field);
        if (bracketed) lexer_.expect(')', field);
        return triple;
    }

    Bounds read_optional_bounds() {
        if (!lexer_.accept_without_case("Bounds")) return {};
        return {read_triple("bounds"), read_triple("bounds")};
    }

    void parse_joints() {
        for (JointPose& pose : skeleton_.pose.extend(open_list(lexer_, "Joint", 8))) {
            const std::int32_t joint = skeleton_.names.add(lexer_.read_word("joint's name"));
            skeleton_.parents.push_back(lexer_.read_index(joint, "joint's parent", -1));
            const Vec3 position = read_triple("joint's position");
            pose = joint_pose(position, read_triple("joint's orientation"));
        }
        lexer_.expect('}', "end of joints");
    }

    void parse_model(std::int32_t name) {
        const std::int32_t first = meshes_.size();
        lexer_.expect("Mesh", "model");
        read_keyword_list(lexer_, "Mesh", [&] { parse_mesh(); });
        models_.push_back({name, meshes_.since(first), read_optional_bounds(),
                           lexer_.accept_without_case("HasSky") ? 1 : 0});
    }

    void parse_mesh() {
        PackedMesh mesh;
        lexer_.expect('{', "Mesh");
        if (lexer_.accept_without_case("LevelOfDetail"))
            mesh.level_of_detail = lexer_.read_index(std::max(distances_.size(), 1), "level of detail", -1);
        if (!lexer_.accept_without_case("Material")) lexer_.unexpected("mesh", "Material");
        mesh.material = materials_.intern(lexer_.read_word("mesh's material"));
        mesh.trace = read_buffer_pair("SilTraceBuffers");
        mesh.draw = read_buffer_pair("DrawBuffers");
        mesh.shadow = read_buffer_pair("ShadowVolumeBuffers");
        if (!lexer_.accept_without_case("PrimBatch")) lexer_.unexpected("mesh", "PrimBatch");
        const std::int32_t first = batches_.size();
        read_keyword_list(lexer_, "PrimBatch", [&] { parse_batch(mesh); });
        mesh.batches = batches_.since(first);
        mesh.bounds = read_optional_bounds();
        lexer_.expect('}', "end of a mesh");
        meshes_.push_back(mesh);
    }

    BufferPair read_buffer_pair(std::string_view keyword) {
        if (!lexer_.accept_without_case(keyword)) return {};
        return {lexer_.read_index(buffers_.vertex_buffers.size(), "mesh's vertex buffer"),
                lexer_.read_index(buffers_.index_buffers.size(), "mesh's index buffer")};
    }

    void parse_batch(const PackedMesh& mesh) {
        Batch batch{.joints = {batch_joints_.size()}};
        lexer_.expect('{', "PrimBatch");
        if (lexer_.accept_without_case("Transform")) {
            batch.joints.count = open_list(lexer_, "Transform", 1);
            for (std::int32_t& joint : batch_joints_.extend(batch.joints.count))
                joint = lexer_.read_index(std::max(skeleton_.parents.size(), 1), "batch's joint");
            lexer_.expect('}', "Transform");
        }
        if (lexer_.accept_without_case("SilTraceIndexedTriList"))
            batch.trace = read_triangles(mesh.trace, false);
        if (lexer_.accept_without_case("DrawIndexedTriList")) batch.draw = read_triangles(mesh.draw, true);
        if (lexer_.accept_without_case("ShadowVerts")) {
            const std::int32_t count = 2 * batch.trace.vertices.count;
            batch.shadow.vertices = {
                lexer_.read_index(vertex_count(mesh.shadow) - count + 1, "first shadow vertex"), count};
        } else if (lexer_.accept_without_case("ShadowIndexedTriList")) {
            batch.shadow = read_triangles(mesh.shadow, false);
            batch.shadow_triangles_without_caps =
                lexer_.read_index(batch.shadow.indices.count / 3 + 1, "triangles without caps");
            batch.cap_plane_bits = lexer_.read_integer("cap plane bits");
        }
        if (lexer_.accept_without_case("SilhouetteEdge"))
            batch.silhouette_edges = read_part(buffers_.silhouette_edges.size(), 1, "silhouette edges");
        check_blending(mesh.trace, batch.trace.vertices, batch);
        check_blending(mesh.draw, batch.draw.vertices, batch);
        lexer_.expect('}', "end of a batch");
        batches_.push_back(batch);
    }

    std::int32_t vertex_count(const BufferPair& pair) {
        if (pair.vertices < 0)
            malformed(lexer_.place(), "the batch uses buffers that its mesh does not name");
        return buffers_.vertex_buffers[pair.vertices].count;
    }

    // Reads a start and a count of groups, which must lie within `size`.
    Range read_part(std::int32_t size, std::int32_t group, std::string_view field) {
        const std::int32_t first = lexer_.read_index(std::int64_t{size} + 1, field);
        const Range part{first, group * lexer_.read_index(std::int64_t{size - first} / group + 1, field)};
        budget_.spend(static_cast<std::uint64_t>(part.count), "vertices and indices that batches use");
        return part;
    }

    TriangleList read_triangles(const BufferPair& pair, bool stays_in_batch) {
        const Range buffer{0, vertex_count(pair)};
        const Range all_indices = buffers_.index_buffers[pair.indices];
        const TriangleList list{read_part(buffer.count, 1, "batch's vertices"),
                                read_part(all_indices.count, 3, "batch's triangles")};
        const auto [first, count] = stays_in_batch ? list.vertices : buffer;
        for (const std::int64_t index : list.indices.of(all_indices.of(buffers_.indices.items()))) {
            if (index < first || index >= first + count)
                lexer_.out_of_range(index, first, first + count, "index in this batch");
        }
        return list;
    }

    void check_blending(const BufferPair& pair, Range vertices, const Batch& batch) {
        if (vertices.count == 0 || batch.joints.count == 0) return;
        const VertexBuffer& buffer = buffers_.vertex_buffers[pair.vertices];
        if (buffer[Attribute::blend_index].width == 0) return;
        vertices.first += buffer[Attribute::blend_index].first;
        for (const std::uint32_t entries : vertices.of(buffers_.packed.items())) {
            for (std::int32_t i = 0; i < std::clamp(buffer.joints_per_vertex, 1, 4); ++i) {
                const std::int64_t entry = entries >> (8 * i) & 0xff;
                if (entry >= batch.joints.count)
                    lexer_.out_of_range(entry, 0, batch.joints.count, "blend index in this batch");
            }
        }
    }

    Md5r finish(std::uint32_t map_crc) {
        Md5r md5r{.map_crc = map_crc,
                  .skeleton = skeleton_.finish(),
                  .detail_distances = distances_.finish(),
                  .names = names_.finish(),
                  .materials = materials_.finish(),
                  .models = models_.finish(),
                  .meshes = meshes_.finish(),
                  .batches = batches_.finish(),
                  .batch_joints = batch_joints_.finish(),
                  .areas = areas_.finish()};
        buffers_.finish(md5r);
        return md5r;
    }

    Lexer lexer_;
    BufferParser buffers_;
    AreaParser areas_;
    WorkBudget budget_;
    SkeletonBuilder skeleton_;
    ArrayBuilder<float> distances_;
    NamesBuilder names_;
    NamesBuilder materials_;
    ArrayBuilder<PackedModel> models_;
    ArrayBuilder<PackedMesh> meshes_;
    ArrayBuilder<Batch> batches_;
    ArrayBuilder<std::int32_t> batch_joints_;
};

}  // namespace

Result<Md5r> parse_md5r(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return Md5rParser(bytes, syntax::mesh, options).parse_model_file(); });
}

Result<Md5r> parse_md5r_proc(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return Md5rParser(bytes, syntax::proc_and_cm, options).parse_level_file(); });
}

}  // namespace urtext::idtech4
