// The two sides that the parsers are measured against, and the checks that they read the same.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <assimp/scene.h>

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/md5.hpp"
#include "urtext/idtech4/proc.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::bench {

/// Skips words, strings and comments, and stores every number as strtof reads it. It has no grammar and
/// checks nothing. `numbers` keeps its memory from one call to the next.
void scan_with_strtof(const std::string& text, std::vector<float>& numbers);

using AssimpScene = std::shared_ptr<const aiScene>;

AssimpScene import_with_assimp(const std::string& text, const char* extension, unsigned post_processing = 0);

/// For each frame, each joint.
using Poses = std::vector<std::vector<idtech4::JointPose>>;

/// Each throws unless the two agree.
void check_agreement(const idtech4::Proc& ours, const std::vector<float>& scanned);
void check_agreement(const idtech4::Cm& ours, const std::vector<float>& scanned);
void check_agreement(const idtech4::Map& ours, const std::vector<float>& scanned);
void check_agreement(const idtech4::Geometry& posed, const aiScene& theirs);
void check_agreement(const Poses& ours, const aiScene& theirs);
void check_agreement(const idtech4::StaticModel& ours, const aiScene& theirs);

}  // namespace urtext::bench
