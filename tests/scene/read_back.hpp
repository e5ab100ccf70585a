// What other programs make of a .glb.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/results.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::testing {

/// The errors and warnings of Khronos's validator, a line each.
std::string validator_findings(const std::vector<std::filesystem::path>& files);

nlohmann::json json_of_glb(std::string_view file);

/// As assimp reads it, with every node in its place.
struct ReadBack {
    std::size_t triangles = 0;
    std::size_t against_their_normals = 0;
    Bounds bounds;  ///< Of the triangles' corners.
    std::vector<Vec3> corners;
};

/// With a `key`, skins are posed by that key of the first animation.
ReadBack read_back(const std::filesystem::path& file, std::optional<unsigned> key = {});

/// `expected` is in id's units and axes.
void expect_bounds_in_inches(const Bounds& read, const Bounds& expected, float tolerance = 0.01f);

}  // namespace urtext::testing
