#include <bit>

#include "core/sizes.hpp"
#include "idtech4/md5/joints.hpp"

namespace urtext::idtech4 {
namespace {

class AnimParser {
public:
    AnimParser(Bytes bytes, const TextOptions& options) : lexer_(bytes, syntax::map_and_anim, options) {}

    Md5Anim parse() {
        read_md5_header(lexer_);
        const std::int32_t frame_count = read_positive_count("numFrames", 14);
        const std::int32_t joint_count = read_positive_count("numJoints", 14);
        anim_.frame_rate = read_positive_count("frameRate", 0);
        anim_.components_per_frame = read_named_count(lexer_, "numAnimatedComponents", frame_count);
        if (anim_.components_per_frame > std::int64_t{6} * joint_count)
            lexer_.out_of_range(anim_.components_per_frame, 0, std::int64_t{6} * joint_count + 1,
                                "numAnimatedComponents");
        const std::int64_t length =
            (std::int64_t{frame_count - 1} * 1000 + anim_.frame_rate - 1) / anim_.frame_rate;
        if (length > INT32_MAX)
            malformed(lexer_.place(), "the animation lasts {} ms, which the engine cannot count", length);
        anim_.length_ms = static_cast<std::int32_t>(length);

        start_section("hierarchy");
        for (std::int32_t joint = 0; joint < joint_count; ++joint) parse_joint(joint);
        lexer_.expect('}', "end of hierarchy");

        start_section("bounds");
        for (Bounds& bounds : bounds_.extend(frame_count)) {
            bounds.mins = lexer_.read_vector<3>("frame's bounds");
            bounds.maxs = lexer_.read_vector<3>("frame's bounds");
        }
        lexer_.expect('}', "end of bounds");

        start_section("baseframe");
        for (JointPose& pose : skeleton_.pose.extend(joint_count)) pose = read_joint_pose(lexer_);
        lexer_.expect('}', "end of baseframe");

        parse_frames(frame_count);
        take_out_root_position();
        anim_.skeleton = skeleton_.finish();
        anim_.channels = channels_.finish();
        anim_.bounds = bounds_.finish();
        anim_.components = components_.finish();
        return std::move(anim_);
    }

private:
    std::int32_t read_positive_count(std::string_view keyword, std::int64_t tokens_each) {
        const std::int32_t count = read_named_count(lexer_, keyword, tokens_each);
        if (count == 0) malformed(lexer_.place(), "{}: found 0, expected at least 1", keyword);
        return count;
    }

    void start_section(std::string_view keyword) {
        lexer_.expect(keyword, "section");
        lexer_.expect('{', keyword);
    }

    void parse_joint(std::int32_t joint) {
        skeleton_.names.add(lexer_.read_word("joint's name"));
        const std::int32_t parent = lexer_.read_integer("joint's parent");
        if (parent >= joint || (parent < 0 && joint > 0))
            lexer_.out_of_range(parent, joint == 0 ? -1 : 0, joint, "joint's parent");
        skeleton_.parents.push_back(std::max(parent, -1));

        const auto bits = static_cast<std::uint32_t>(lexer_.read_index(64, "joint's animation bits"));
        const std::int32_t first = lexer_.read_integer("joint's first component");
        const std::int32_t count = anim_.components_per_frame;
        // Without components the engine never looks at either number.
        if (count == 0) return channels_.push_back({});
        const std::int32_t end = count - std::max(std::popcount(bits), 1) + 1;
        if (first < 0 || first >= end) lexer_.out_of_range(first, 0, end, "joint's first component");
        channels_.push_back({bits, first});
    }

    void parse_frames(std::int32_t frame_count) {
        const auto size = static_cast<std::size_t>(anim_.components_per_frame);
        const std::span<float> all = components_.extend(to_size(std::uint64_t{size} * frame_count));
        for (std::int32_t frame = 0; frame < frame_count; ++frame) {
            lexer_.expect("frame", "section");
            if (const std::int32_t number = lexer_.read_integer("frame's number"); number != frame)
                malformed(lexer_.place(), "frame's number: found {}, expected {}", number, frame);
            lexer_.expect('{', "frame");
            lexer_.read_floats(all.subspan(frame * size, size), "frame's component");
            lexer_.expect('}', "end of a frame");
        }
    }

    void take_out_root_position() {
        Vec3& base = skeleton_.pose[0].position;
        std::int32_t component = channels_[0].first_component;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if ((channels_[0].bits >> axis & 1) == 0) continue;
            for (std::int64_t i = component++; i < components_.size(); i += anim_.components_per_frame)
                anim_.total_delta[axis] = components_[to_size(i)] -= base[axis];
        }
        base = {};
    }

    Lexer lexer_;
    Md5Anim anim_;
    SkeletonBuilder skeleton_;
    ArrayBuilder<Md5Channel> channels_;
    ArrayBuilder<Bounds> bounds_;
    ArrayBuilder<float> components_;
};

}  // namespace

Result<Md5Anim> parse_md5anim(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return AnimParser(bytes, options).parse(); });
}

}  // namespace urtext::idtech4
