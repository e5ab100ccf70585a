// What the engine takes from a LightWave object, still in LightWave's axes.
#pragma once

#include <string>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::idtech4 {

struct LwoPolygon {
    Range corners;
    std::uint32_t tag = 0;  ///< The index of the tag that names its surface.
    std::uint32_t smoothing_group = 0;
};

/// A value of a TXUV or an RGBA map.
struct LwoValue {
    std::uint32_t point = 0;
    std::int64_t polygon = -1;  ///< -1 if it holds for all polygons at that point.
    std::array<float, 4> values{};
};

struct LwoLayer {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> corners;  ///< Each is a point.
    std::vector<LwoPolygon> polygons;
    std::vector<LwoValue> coordinates;
    std::vector<LwoValue> colors;
};

struct LwoSurface {
    std::string name;
    Vec3 color{0.78431f, 0.78431f, 0.78431f};
    float smoothing_angle = 0;
};

struct LwoFile {
    std::vector<std::string> tags;
    std::vector<LwoSurface> surfaces;
    std::vector<LwoLayer> layers;  ///< At least one.
};

/// Reads LWO2 and LWOB. All indices are in range but a polygon's tag. Throws a Failure.
LwoFile read_lwo_file(Bytes bytes);

}  // namespace urtext::idtech4
