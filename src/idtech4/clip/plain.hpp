// The engine's queries, one feature at a time. This is the definition of every answer.
#pragma once

#include "idtech4/clip/rotation.hpp"

namespace urtext::idtech4::clip::plain {

void translate(const Query& query, const Move& move, Findings& findings);
void rotate(const Query& query, Arc& arc);
/// For a shape.
std::optional<Hit> test_position(const Query& query);
std::uint32_t point_contents(const Model& model, const Vec3& point);

}  // namespace urtext::idtech4::clip::plain
