// The parts of a scene, each as glTF has it. The scene must keep its rules.
#pragma once

#include <algorithm>
#include <cmath>

#include "scene/gltf_file.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

// Game files hold numbers that glTF forbids. The next three functions replace them.
template <std::size_t Size>
std::array<float, Size> finite(std::array<float, Size> numbers) {
    std::ranges::replace_if(numbers, [](float number) { return !std::isfinite(number); }, 0.0f);
    return numbers;
}

/// Clamped from 0 to 1.
template <std::size_t Size>
std::array<float, Size> saturated(std::array<float, Size> numbers) {
    for (float& number : numbers) number = number > 0 ? std::min(number, 1.0f) : 0;
    return numbers;
}

/// Normalised. A vector without a direction becomes the last axis.
template <std::size_t Size>
std::array<float, Size> unit(std::array<float, Size> numbers) {
    double squared = 0;
    for (const float number : numbers) squared += static_cast<double>(number) * static_cast<double>(number);
    if (!std::isnormal(squared)) {
        numbers = {};
        numbers.back() = 1;
        return numbers;
    }
    for (float& number : numbers)
        number = static_cast<float>(static_cast<double>(number) / std::sqrt(squared));
    return numbers;
}

template <class Item>
auto each(const std::vector<Item>& items, const auto& change) {
    std::vector<decltype(change(items[0]))> changed(items.size());
    std::ranges::transform(items, changed.begin(), change);
    return changed;
}

inline float finite(float number) {
    return finite(std::array{number})[0];
}

/// Adds the accessors to the file. `material` may be null, and `primitive` must have triangles.
Record write_primitive(GltfFile& file, const Primitive& primitive, const Material* material);

/// With their pictures, which `progress` counts.
void write_materials(GltfFile& file, const Scene& scene, unsigned jobs, const ProgressSink& progress);

void write_animation(GltfFile& file, const Scene& scene, const Animation& animation);

/// glTF has no place for a mesh without any.
inline bool has_triangles(const Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives, [](const Primitive& one) { return !one.indices.empty(); });
}

}  // namespace urtext::scene
