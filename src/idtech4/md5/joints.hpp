// What the MD5 family of formats shares.
#pragma once

#include "core/array_builder.hpp"
#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/md5.hpp"

namespace urtext::idtech4 {

struct SkeletonBuilder {
    NamesBuilder names;
    ArrayBuilder<std::int32_t> parents;
    ArrayBuilder<JointPose> pose;

    Skeleton finish() { return {names.finish(), parents.finish(), pose.finish()}; }
};

/// Files leave out an orientation's w.
JointPose joint_pose(const Vec3& position, const Vec3& orientation);
JointPose read_joint_pose(Lexer& lexer);
/// Where a point lies as the joint sees it.
Vec3 in_space_of(const JointPose& joint, const Vec3& point);

void expect_version(Lexer& lexer, std::int32_t expected);
void read_md5_header(Lexer& lexer);
/// `keyword`, then a count as Lexer::read_count reads it.
std::int32_t read_named_count(Lexer& lexer, std::string_view keyword, std::int64_t tokens_each);

}  // namespace urtext::idtech4
