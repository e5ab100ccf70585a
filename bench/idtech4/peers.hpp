// The two sides that the parsers are measured against, and the checks that they read the same.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <assimp/scene.h>

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/md5.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::bench {

/// Skips words, strings and comments, and stores every number as strtof reads it. It has no grammar and
/// checks nothing. `numbers` keeps its memory from one call to the next.
void scan_with_strtof(const std::string& text, std::vector<float>& numbers);

using AssimpScene = std::shared_ptr<const aiScene>;

/// With no post-processing.
AssimpScene import_with_assimp(const std::string& text, const char* extension);

/// Each throws unless the two agree.
void check_agreement(const idtech4::Proc& ours, const std::vector<float>& scanned);
void check_agreement(const idtech4::Cm& ours, const std::vector<float>& scanned);
void check_agreement(const idtech4::Md5Mesh& ours, const aiScene& theirs);
void check_agreement(const idtech4::Md5Anim& ours, const aiScene& theirs);

}  // namespace urtext::bench
