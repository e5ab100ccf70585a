// What the parsers guarantee, for data that comes from a record and not from them.
#pragma once

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/proc.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::idtech4 {

bool is_sound(const Map& map);
bool is_sound(const Proc& proc);
bool is_sound(const Cm& cm);
bool is_sound(const StaticModel& model);
bool is_sound(const Md5Mesh& mesh);
bool is_sound(const Md5Anim& anim);
bool is_sound(const Md5r& md5r);

// Parts of those.
bool is_sound(const Areas& areas);
bool is_sound(const Skeleton& skeleton);
bool has_parents_first(const Skeleton& skeleton);

}  // namespace urtext::idtech4
