#include "core/work_budget.hpp"
#include "idtech4/md5/joints.hpp"

namespace urtext::idtech4 {
namespace {

class MeshParser {
public:
    MeshParser(Bytes bytes, const TextOptions& options)
        : lexer_(bytes, syntax::mesh, options), budget_(bytes.size()) {}

    Md5Mesh parse() {
        read_md5_header(lexer_);
        const std::int32_t joint_count = read_named_count(lexer_, "numJoints", 12);
        const std::int32_t mesh_count = read_named_count(lexer_, "numMeshes", 11);
        lexer_.expect("joints", "section");
        lexer_.expect('{', "joints");
        for (JointPose& pose : skeleton_.pose.extend(joint_count)) {
            skeleton_.names.add(lexer_.read_word("joint's name"));
            // The engine lets a parent follow its child, unless it is the last joint.
            const std::int32_t parent = lexer_.read_integer("joint's parent");
            if (parent >= joint_count - 1) lexer_.out_of_range(parent, -1, joint_count - 1, "joint's parent");
            skeleton_.parents.push_back(std::max(parent, -1));
            pose = read_joint_pose(lexer_);
        }
        lexer_.expect('}', "end of joints");
        for (std::int32_t i = 0; i < mesh_count; ++i) parse_surface();
        return {skeleton_.finish(), materials_.finish(), surfaces_.finish(),
                vertices_.finish(), weights_.finish(),   indices_.finish()};
    }

private:
    // The vertex that reaches furthest into weights that are yet to come.
    struct Reach {
        std::int64_t end = 0;
        std::size_t offset = 0;
    };

    void parse_surface() {
        lexer_.expect("mesh", "section");
        lexer_.expect('{', "mesh");
        if (lexer_.accept("name")) lexer_.read_word("mesh's name");
        lexer_.expect("shader", "mesh");
        Surface surface{materials_.intern(lexer_.read_word("mesh's material"))};

        surface.vertices = {vertices_.size(), read_named_count(lexer_, "numverts", 8)};
        const Reach reach = parse_vertices(surface.vertices.count);

        const std::int32_t first_index = indices_.size();
        for (std::int32_t left = read_named_count(lexer_, "numtris", 5); left > 0; --left) {
            start_item("tri");
            lexer_.read_indices(indices_.extend(3), surface.vertices.count, "triangle's vertex");
        }
        surface.indices = indices_.since(first_index);

        const std::int32_t weight_count = read_named_count(lexer_, "numweights", 9);
        if (reach.end > weight_count)
            malformed(lexer_.place_of(reach.offset),
                      "vertex's weights: found one numbered {}, but the mesh has {}", reach.end - 1,
                      weight_count);
        parse_weights(weight_count);
        lexer_.expect('}', "end of a mesh");
        surfaces_.push_back(surface);
    }

    Reach parse_vertices(std::int32_t count) {
        Reach reach;
        std::uint64_t used = 0;
        for (Md5Vertex& vertex : vertices_.extend(count)) {
            start_item("vert");
            vertex.st = lexer_.read_vector<2>("vertex's texture coordinates");
            const std::int32_t first =
                lexer_.read_index(INT32_MAX - weights_.size(), "vertex's first weight");
            vertex.weights = {weights_.size() + first,
                              lexer_.read_index(INT32_MAX, "vertex's number of weights", 1)};
            used += static_cast<std::uint64_t>(vertex.weights.count);
            const std::int64_t end = std::int64_t{first} + vertex.weights.count;
            if (end > reach.end) reach = {end, lexer_.offset()};
        }
        if (reach.end <= static_cast<std::int64_t>(lexer_.remaining()))
            budget_.spend(used, "uses of weights");
        return reach;
    }

    void parse_weights(std::int32_t count) {
        for (Md5Weight& weight : weights_.extend(count)) {
            start_item("weight");
            weight.joint = lexer_.read_index(skeleton_.parents.size(), "weight's joint");
            const float share = lexer_.read_float("weight");
            const auto [x, y, z] = lexer_.read_vector<3>("weight's position");
            weight.scaled = {x * share, y * share, z * share, share};
        }
    }

    // Reads the keyword and the item's index, which the engine ignores.
    void start_item(std::string_view keyword) {
        lexer_.expect(keyword, "mesh");
        lexer_.read_integer(keyword);
    }

    Lexer lexer_;
    WorkBudget budget_;
    SkeletonBuilder skeleton_;
    NamesBuilder materials_;
    ArrayBuilder<Surface> surfaces_;
    ArrayBuilder<Md5Vertex> vertices_;
    ArrayBuilder<Md5Weight> weights_;
    ArrayBuilder<std::uint32_t> indices_;
};

}  // namespace

Result<Md5Mesh> parse_md5mesh(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return MeshParser(bytes, options).parse(); });
}

}  // namespace urtext::idtech4
