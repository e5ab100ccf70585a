// Checks that data from the level cache has the invariants that the parsers guarantee.
#pragma once

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/finished.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/proc.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::idtech4 {

bool is_valid(const Map& map);
bool is_valid(const Proc& proc);
bool is_valid(const Cm& cm);
bool is_valid(const StaticModel& model);
bool is_valid(const FinishedModels& finished);
bool is_valid(const Md5Mesh& mesh);
bool is_valid(const Md5Anim& anim);
bool is_valid(const Md5r& md5r);

// Parts of those.
bool is_valid(const Areas& areas);
bool is_valid(const Skeleton& skeleton);
bool has_parents_first(const Skeleton& skeleton);

}  // namespace urtext::idtech4
