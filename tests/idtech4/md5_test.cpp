#include "parsing.hpp"
#include "urtext/idtech4/md5r.hpp"

namespace urtext::testing {
namespace {

Geometry sample_at(std::int64_t milliseconds) {
    return value_of(skin_at(value_of(parse_md5mesh(as_bytes(samples::md5mesh))),
                            value_of(parse_md5anim(as_bytes(samples::md5anim))), milliseconds));
}

TEST(Md5, TheRootsBasePositionIsTakenOut) {
    const Md5Anim anim = value_of(parse_md5anim(as_bytes(samples::md5anim)));
    EXPECT_EQ(anim.length_ms, 200);
    EXPECT_THAT(anim.total_delta, ElementsAre(4, 0, 0));
    EXPECT_THAT(pose_in_frame(anim, 1)[0].position, ElementsAre(1, 0, 0));
    EXPECT_THAT(pose_in_frame(anim, 99)[0].position, ElementsAre(4, 0, 0));
}

TEST(Md5, AMeshIsPosedAtAnyTime) {
    const Geometry rest = sample_at(0);
    EXPECT_EQ(rest.materials[0], "models/arm");
    EXPECT_THAT(rest.vertices[1].position, is_near({3, 0, 0}));
    EXPECT_THAT(rest.vertices[2].position, is_near({2, 2, 0}));
    EXPECT_THAT(rest.vertices[0].normal, is_near({0, 0, 1}));

    // Halfway through the quarter turn, with the root at 2.5.
    const float leg = std::sqrt(0.5f);
    for (const std::int64_t time :
         {std::int64_t{150}, std::int64_t{350}, 150 + (INT64_MAX / 200 - 1) * 200}) {
        EXPECT_THAT(sample_at(time).vertices[1].position, is_near({4.5f + leg, leg, 0}));
        EXPECT_THAT(sample_at(time).vertices[2].position, is_near({4.5f - leg, 1 + leg, 0}));
    }
    EXPECT_THAT(sample_at(200).vertices[1].position, is_near({3, 0, 0}));
    EXPECT_THAT(sample_at(-5).vertices[1].position, is_near({3, 0, 0}));
}

// Of the bounds that this file's exporter wrote for each frame, only the lowest x and the highest z are
// right.
TEST(Md5, RealPosesHaveTheExportersBounds) {
    if (!corpus()) GTEST_SKIP();
    const Md5Mesh mesh = value_of(parse_md5mesh(as_bytes(idtech4_file("opentech/models/joint.md5mesh"))));
    const Md5Anim anim = value_of(parse_md5anim(as_bytes(idtech4_file("opentech/models/joint.md5anim"))));
    for (std::int64_t frame = 0; frame < std::ssize(anim.bounds); ++frame) {
        std::vector<JointPose> pose = pose_in_frame(anim, frame);
        // The base position, which the engine takes out.
        pose[0].position[0] -= 1.997975f;
        pose[0].position[2] += 11.797051f;
        const Bounds bounds = bounds_of(value_of(skin(mesh, to_model_space(anim, pose)))).value();
        EXPECT_NEAR(bounds.mins[0], anim.bounds[static_cast<std::size_t>(frame)].mins[0], 0.002f) << frame;
        EXPECT_NEAR(bounds.maxs[2], anim.bounds[static_cast<std::size_t>(frame)].maxs[2], 0.002f) << frame;
    }
}

TEST(Md5, AnAnimationMustFitItsMesh) {
    const Md5Mesh mesh = value_of(parse_md5mesh(as_bytes(samples::md5mesh)));
    const Md5Anim other = value_of(parse_md5anim(as_bytes(replaced(samples::md5anim, "arm", "leg"))));
    EXPECT_THAT(error_of(skin_at(mesh, other, 0)),
                HasSubstr(R"(joint 1 is "arm" under 0 in the mesh, and "leg")"));
    EXPECT_THAT(error_of(skin(mesh, {})), HasSubstr("the mesh has 2 joints, and the pose 0"));
}

TEST(Md5, ChecksEveryIndexOfAMesh) {
    expect_errors(parse_md5mesh, samples::md5mesh,
                  {{"Version 10", "Version 6", "line 1: version: found 6, expected 10"},
                   {"\"arm\" 0", "\"arm\" 1", "line 4: joint's parent: found 1, expected -1 to 0"},
                   {") 1 1", ") 1 0", "line 9: vertex's number of weights: found 0"},
                   {") 1 1", ") -1 1", "line 9: vertex's first weight: found -1"},
                   {") 1 1", ") 1 4", "line 9: vertex's weights: found one numbered 4, but the mesh has 4"},
                   {"0 0 2 1", "0 0 3 1", "line 11: triangle's vertex: found 3, expected 0 to 2"},
                   {"3 1 0.5", "3 2 0.5", "line 16: weight's joint: found 2, expected 0 to 1"}});
}

TEST(Md5, ChecksEveryIndexOfAnAnimation) {
    expect_errors(
        parse_md5anim, samples::md5anim,
        {{"numFrames 3", "numFrames 0", "line 2: numFrames: found 0"},
         {"frameRate 10", "frameRate 0", "line 2: frameRate: found 0"},
         {"Components 2", "Components 13", "line 2: numAnimatedComponents: found 13, expected 0 to 12"},
         {"\"arm\" 0", "\"arm\" -1", "line 5: joint's parent: found -1, expected 0 to 0"},
         {"\"arm\" 0", "\"arm\" 1", "line 5: joint's parent: found 1"},
         {"32 1", "64 1", "line 5: joint's animation bits: found 64"},
         {"32 1", "0 2", "line 5: joint's first component: found 2, expected 0 to 1"},
         {"32 1", "48 1", "line 5: joint's first component: found 1, expected 0 to 0"},
         {"frame 1", "frame 2", "line 10: frame's number: found 2, expected 1"}});
}

TEST(Md5r, ReadsEveryLayoutOfVertices) {
    const Md5r model = value_of(parse_md5r(as_bytes(samples::md5r)));
    EXPECT_THAT(model.skeleton.pose[1].position, ElementsAre(2, 0, 0));
    const auto values = [&](int buffer, Attribute attribute) {
        const auto [first, width] = model.vertex_buffers[buffer][attribute];
        return listed(Range{first, width * model.vertex_buffers[buffer].count}.of(model.values));
    };
    EXPECT_THAT(values(0, Attribute::blend_weight), ElementsAre(1, 0.5f, 1, 1));
    EXPECT_THAT(values(1, Attribute::position),
                ElementsAre(0, 10, 20, 1, 11, 21, 2, 12, 22, 3, 13, 23, 4, 14, 24, 5, 15, 25));
    EXPECT_THAT(values(1, Attribute::point_size), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(model.batches[0].shadow.vertices, (Range{0, 6}));
    EXPECT_EQ(model.models[0].bounds, (Bounds{{0, 0, 0}, {1, 2, 0}}));

    const Geometry drawn = unpack(model);
    EXPECT_THAT(listed(drawn.indices), ElementsAre(0, 2, 1));
    EXPECT_THAT(drawn.vertices[0].color, ElementsAre(1, 0, 0, 255));
    EXPECT_THAT(drawn.vertices[2].position, ElementsAre(0, 2, 0));
    EXPECT_THAT(drawn.vertices[2].st, ElementsAre(0, 1));
    EXPECT_THAT(drawn.vertices[2].normal, ElementsAre(0, 0, 1));
}

TEST(Md5r, ALevelsModelsShareItsBuffers) {
    const Md5r level = value_of(parse_md5r_proc(as_bytes(samples::md5r_proc)));
    EXPECT_EQ(level.map_crc, 77U);
    EXPECT_EQ(level.vertex_buffers.size(), 2U);
    ASSERT_EQ(level.models.size(), 2U);
    EXPECT_EQ(level.models[0].sky, 1);
    EXPECT_EQ(level.batches[2].cap_plane_bits, 63);
    EXPECT_EQ(point_in_area(level.areas, {9, 0, 1}), 2);
    EXPECT_THAT(listed(unpack(level).indices), ElementsAre(0, 1, 2, 3, 5, 4));
}

TEST(Md5r, ChecksEveryIndex) {
    expect_errors(parse_md5r, samples::md5r,
                  {{"\"arm\" 0", "\"arm\" 1", "line 2: joint's parent: found 1, expected -1 to 0"},
                   {"TexCoord 2 0", "TexCoord 2 7", "line 5: set of texture coordinates: found 7"},
                   {"Vertex[ 4 ]", "Vertex[ 400 ]", "line 6: Vertex: found 400, but only"},
                   {"1 3 2 }", "1 65536 2 }", "line 16: index: found 65536"},
                   {"1 3 2 }", "0 3 2 }", "line 22: index in this batch: found 0, expected 1 to 3"},
                   {"DrawBuffers 0 0", "DrawBuffers 2 0", "line 20: mesh's vertex buffer: found 2"},
                   {"DrawBuffers 0 0", "", "line 22: the batch uses buffers that its mesh does not name"},
                   {"{ 1 0 }", "{ 2 0 }", "line 21: batch's joint: found 2"},
                   {"256 0.5", "512 0.5", "line 22: blend index in this batch: found 2"},
                   {"List 1 3 3 1", "List 1 4 3 1", "line 22: batch's vertices: found 4, expected 0 to 3"},
                   {"List 1 3 3 1", "List 1 3 3 2", "line 22: batch's triangles: found 2, expected 0 to 1"},
                   {"ShadowVerts 0", "ShadowVerts 1", "line 22: first shadow vertex: found 1"},
                   {"Edge 0 1", "Edge 1 1", "line 22: silhouette edges: found 1"}});
}

}  // namespace
}  // namespace urtext::testing
