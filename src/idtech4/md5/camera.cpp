#include "idtech4/md5/joints.hpp"
#include "urtext/idtech4/md5camera.hpp"

namespace urtext::idtech4 {

Result<Md5Camera> parse_md5camera(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] {
        Lexer lexer(bytes, syntax::map_and_anim, options);
        read_md5_header(lexer);
        const std::int32_t frame_count = read_named_count(lexer, "numFrames", 11);
        if (frame_count == 0) malformed(lexer.place(), "numFrames: found 0, expected at least 1");
        lexer.expect("frameRate", "header");
        const std::int32_t frame_rate = lexer.read_index(std::int64_t{INT32_MAX} + 1, "frameRate", 1);
        lexer.expect("numCuts", "count");
        const std::int32_t cut_count = lexer.read_index(std::int64_t{frame_count} + 1, "numCuts");

        ArrayBuilder<std::int32_t> cuts;
        lexer.expect("cuts", "section");
        lexer.expect('{', "cuts");
        for (std::int32_t& cut : cuts.extend(cut_count)) cut = lexer.read_index(frame_count, "cut", 1);
        lexer.expect('}', "end of cuts");

        ArrayBuilder<CameraFrame> frames;
        lexer.expect("camera", "section");
        lexer.expect('{', "camera");
        for (CameraFrame& frame : frames.extend(frame_count)) {
            const Vec3 position = lexer.read_vector<3>("camera's position");
            frame.pose = joint_pose(position, lexer.read_vector<3>("camera's orientation"));
            frame.field_of_view = lexer.read_float("field of view");
        }
        lexer.expect('}', "end of camera");
        return Md5Camera{frame_rate, cuts.finish(), frames.finish()};
    });
}

}  // namespace urtext::idtech4
