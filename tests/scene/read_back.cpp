#include "scene/read_back.hpp"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "core/vector_math.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

aiMatrix4x4 placement_of(const aiScene& scene, const aiNode* node, std::optional<unsigned> key) {
    if (!node) return {};
    aiMatrix4x4 own = node->mTransformation;
    for (unsigned i = 0; key && i < scene.mAnimations[0]->mNumChannels; ++i) {
        const aiNodeAnim& channel = *scene.mAnimations[0]->mChannels[i];
        if (channel.mNodeName == node->mName)
            own = {{1, 1, 1},
                   channel.mRotationKeys[std::min(*key, channel.mNumRotationKeys - 1)].mValue,
                   channel.mPositionKeys[std::min(*key, channel.mNumPositionKeys - 1)].mValue};
    }
    return placement_of(scene, node->mParent, key) * own;
}

std::vector<aiVector3D> placed_vertices(const aiScene& scene, const aiNode& node, const aiMesh& mesh,
                                        std::optional<unsigned> key) {
    std::vector<aiVector3D> placed(mesh.mNumVertices);
    const aiMatrix4x4 own = placement_of(scene, &node, key);
    for (unsigned i = 0; !mesh.HasBones() && i < mesh.mNumVertices; ++i) placed[i] = own * mesh.mVertices[i];
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiMatrix4x4 moved =
            placement_of(scene, scene.mRootNode->FindNode(bone->mName), key) * bone->mOffsetMatrix;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            placed[weight.mVertexId] += moved * mesh.mVertices[weight.mVertexId] * weight.mWeight;
    }
    return placed;
}

void add_node(const aiScene& scene, const aiNode& node, std::optional<unsigned> key, ReadBack& read) {
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[index];
        const std::vector<aiVector3D> placed = placed_vertices(scene, node, mesh, key);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            const auto corner = [&](unsigned i) { return mesh.mVertices[face.mIndices[i]]; };
            const aiVector3D facing = (corner(1) - corner(0)) ^ (corner(2) - corner(0));
            ++read.triangles;
            if (mesh.HasNormals() && facing * mesh.mNormals[face.mIndices[0]] < -1e-6f)
                ++read.against_their_normals;
            for (const unsigned i : std::span(face.mIndices, 3))
                read.corners.push_back({placed[i].x, placed[i].y, placed[i].z});
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        add_node(scene, *child, key, read);
}

}  // namespace

std::string validator_findings(const std::vector<std::filesystem::path>& files) {
    std::vector<std::string> command{"env", "node", "-e", R"(
        const [validator, ...files] = process.argv.slice(1);
        (async () => {
            for (const file of files) {
                const {issues} = await require(validator).validateBytes(require('fs').readFileSync(file), {maxIssues: 0});
                for (const found of issues.messages)
                    if (found.severity < 2) console.log(file, found.pointer, found.message);
            }
        })())",
                                     packaged("npm/node_modules/gltf-validator")};
    command.insert(command.end(), files.begin(), files.end());
    const Outcome outcome = run_program(command);
    return outcome.status == 0 ? outcome.out : "the validator failed: " + outcome.err;
}

nlohmann::json json_of_glb(std::string_view file) {
    std::uint32_t size = 0;
    std::memcpy(&size, &file.at(12), sizeof size);
    return nlohmann::json::parse(file.substr(20, size));
}

ReadBack read_back(const std::filesystem::path& file, std::optional<unsigned> key) {
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(file, 0);
    if (!scene) throw std::runtime_error(importer.GetErrorString());
    ReadBack read;
    add_node(*scene, *scene->mRootNode, key, read);
    if (!read.corners.empty()) read.bounds = {read.corners[0], read.corners[0]};
    for (const Vec3& corner : read.corners) include(read.bounds, {corner, corner});
    return read;
}

void expect_bounds_in_inches(const Bounds& read, const Bounds& expected, float tolerance) {
    const auto near = ::testing::FloatNear(tolerance);
    EXPECT_THAT((Vec3{read.mins[0], -read.maxs[2], read.mins[1]} * (1 / 0.0254f)),
                ::testing::Pointwise(near, expected.mins));
    EXPECT_THAT((Vec3{read.maxs[0], -read.mins[2], read.maxs[1]} * (1 / 0.0254f)),
                ::testing::Pointwise(near, expected.maxs));
}

}  // namespace urtext::testing
