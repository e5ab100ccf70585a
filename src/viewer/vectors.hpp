#pragma once

#include <bit>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "urtext/core/geometry.hpp"

namespace urtext::viewer {

inline glm::vec3 vector_of(const Vec3& numbers) {
    return std::bit_cast<glm::vec3>(numbers);
}

inline Vec3 numbers_of(const glm::vec3& vector) {
    return std::bit_cast<Vec3>(vector);
}

}  // namespace urtext::viewer
