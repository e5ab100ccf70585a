// The queries of plain.hpp, for a model that has a TunedLayout. False means that the query is not tame, and
// that nothing was done.
#pragma once

#include "idtech4/clip/rotation.hpp"

namespace urtext::idtech4::clip::tuned {

bool translate(const Query& query, const Move& move, Findings& findings);
bool rotate(const Query& query, Arc& arc);
bool test_position(const Query& query, std::optional<Hit>& hit);
std::uint32_t point_contents(const Model& model, const Vec3& point);

}  // namespace urtext::idtech4::clip::tuned
