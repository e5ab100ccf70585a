#include "idtech4/md5/joints.hpp"

#include "core/vector_math.hpp"

namespace urtext::idtech4 {

JointPose joint_pose(const Vec3& position, const Vec3& orientation) {
    const auto [x, y, z] = orientation;
    return {position, {x, y, z, std::sqrt(std::abs(1 - dot(orientation, orientation)))}};
}

JointPose read_joint_pose(Lexer& lexer) {
    const Vec3 position = lexer.read_vector<3>("joint's position");
    return joint_pose(position, lexer.read_vector<3>("joint's orientation"));
}

void expect_version(Lexer& lexer, std::int32_t expected) {
    if (const std::int32_t version = lexer.read_integer("version"); version != expected)
        fail(ErrorCode::unsupported, Code::other_version, lexer.place(), "version: found {}, expected {}",
             version, expected);
}

void read_md5_header(Lexer& lexer) {
    lexer.expect("MD5Version", "header");
    expect_version(lexer, 10);
    lexer.expect("commandline", "header");
    lexer.read_word("command line");
}

std::int32_t read_named_count(Lexer& lexer, std::string_view keyword, std::int64_t tokens_each) {
    lexer.expect(keyword, "count");
    return lexer.read_count(tokens_each, keyword);
}

}  // namespace urtext::idtech4
