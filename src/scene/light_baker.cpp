#include "scene/light_baker.hpp"

#include <bit>
#include <unordered_map>

#include "core/vector_math.hpp"
#include "image/sampling.hpp"

namespace urtext::scene {
namespace {

constexpr float tolerance = 18.0f / 255;
/// In a lightmap's texels. Quake 3's are as a rule 16 units apart.
constexpr float shortest_edge = 2;
constexpr float most_steps_along_an_edge = 8;

using Corners = std::array<std::uint32_t, 3>;

std::uint64_t edge_key(std::uint32_t one, std::uint32_t other) {
    return std::uint64_t{std::min(one, other)} << 32 | std::max(one, other);
}

template <class Item>
void add_middle(std::vector<Item>& items, std::uint32_t one, std::uint32_t other) {
    if (items.empty()) return;
    Item middle = items[one];
    for (std::size_t i = 0; i < middle.size(); ++i)
        middle[i] = static_cast<typename Item::value_type>((middle[i] + items[other][i]) / 2);
    items.push_back(middle);
}

/// A primitive while it is being divided.
struct Part : LitPrimitive {
    Color light_at(const Vec2& coordinates) const { return sample_of(*lightmap, coordinates); }

    void add_light() {
        if (lightmap != nullptr) light.push_back(light_at(primitive->second_coordinates[light.size()]));
    }

    float squared_length(const Corners& corners, std::size_t edge) const {
        const Vec3 way = primitive->positions[corners[(edge + 1) % 3]] - primitive->positions[corners[edge]];
        return dot(way, way);
    }

    float longest_edge_in_texels(const Corners& corners) const {
        float longest = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec2& from = primitive->second_coordinates[corners[i]];
            const Vec2& to = primitive->second_coordinates[corners[(i + 1) % 3]];
            const float across = (to[0] - from[0]) * static_cast<float>(lightmap->width);
            const float down = (to[1] - from[1]) * static_cast<float>(lightmap->height);
            longest = std::max(longest, across * across + down * down);
        }
        return std::sqrt(longest);
    }

    // Viewers blend the corners' colours as linear ones, which are about the squares of their levels.
    bool misses_light_at(const Corners& corners, const Vec3& shares) const {
        Vec2 coordinates{};
        Color squares{};
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [u, v] = primitive->second_coordinates[corners[i]];
            coordinates = {coordinates[0] + u * shares[i], coordinates[1] + v * shares[i]};
            squares = squares + light[corners[i]] * light[corners[i]] * shares[i];
        }
        const Color right = light_at(coordinates);
        const Color least = (right - Color::all(tolerance)).clamped();
        const Color most = right + Color::all(tolerance);
        return (squares - least * least).least() < 0 || (squares - most * most).most() > 0;
    }

    bool is_too_coarse(const Corners& corners) const {
        const float longest = longest_edge_in_texels(corners);
        if (!(longest > shortest_edge)) return false;
        const auto steps = static_cast<int>(std::min(longest / shortest_edge + 1, most_steps_along_an_edge));
        for (int i = 0; i < steps; ++i) {
            for (int j = i == 0 ? 1 : 0; i + j <= steps && j < steps; ++j) {
                const Vec3 shares{static_cast<float>(i), static_cast<float>(j),
                                  static_cast<float>(steps - i - j)};
                if (misses_light_at(corners, shares * (1 / static_cast<float>(steps)))) return true;
            }
        }
        return false;
    }

    std::vector<std::uint32_t> places = {};  ///< For each vertex: a number that all at its position share.
    std::vector<Color> light = {};
    std::vector<Corners> coarse = {}, fine = {};
};

class Divider {
public:
    explicit Divider(std::span<const LitPrimitive> primitives) {
        for (const LitPrimitive& given : primitives) {
            Part& part = parts_.emplace_back(Part{given});
            const std::vector<std::uint32_t>& indices = part.primitive->indices;
            for (std::size_t i = 0; i < indices.size(); i += 3)
                (part.lightmap != nullptr ? part.coarse : part.fine)
                    .push_back({indices[i], indices[i + 1], indices[i + 2]});
            part.places.resize(part.primitive->positions.size());
            for (std::size_t i = 0; i < part.places.size(); ++i) part.add_light();
        }
        number_places();
    }

    void divide(std::int64_t& spare_triangles) {
        constexpr int most_rounds = 24;
        for (int round = 0; round < most_rounds && spare_triangles > 0; ++round) {
            marked_.clear();
            std::ranges::fill(ends_marked_edge_, 0);
            for (Part& part : parts_) mark_edges(part, spare_triangles);
            if (marked_.empty()) return;
            for (Part& part : parts_) {
                middles_.clear();
                spare_triangles -= split_marked(part, part.coarse) + split_marked(part, part.fine);
            }
        }
    }

    void finish() {
        for (Part& part : parts_) {
            Primitive& primitive = *part.primitive;
            part.fine.insert(part.fine.end(), part.coarse.begin(), part.coarse.end());
            primitive.indices.clear();
            for (const Corners& corners : part.fine)
                primitive.indices.insert(primitive.indices.end(), corners.begin(), corners.end());
            if (part.lightmap != nullptr) primitive.colors.resize(part.light.size(), {255, 255, 255, 255});
            for (std::size_t vertex = 0; vertex < part.light.size(); ++vertex)
                primitive.colors[vertex] =
                    (Color::of(primitive.colors[vertex]) * part.light[vertex].with_alpha(1)).texel();
        }
    }

private:
    void number_places() {
        std::vector<std::pair<Corners, std::uint32_t*>> all;
        for (Part& part : parts_) {
            for (std::size_t i = 0; i < part.places.size(); ++i)  // Adding 0 makes -0 the same as 0.
                all.emplace_back(std::bit_cast<Corners>(part.primitive->positions[i] + Vec3{}),
                                 &part.places[i]);
        }
        std::ranges::sort(all, {}, [](const auto& vertex) -> const Corners& { return vertex.first; });
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (i == 0 || all[i].first != all[i - 1].first) ends_marked_edge_.push_back(0);
            *all[i].second = static_cast<std::uint32_t>(ends_marked_edge_.size() - 1);
        }
    }

    void mark_edges(Part& part, std::int64_t most) {
        std::erase_if(part.coarse, [&](const Corners& corners) {
            if (std::ssize(marked_) >= most) return false;
            if (!part.is_too_coarse(corners)) {
                part.fine.push_back(corners);
                return true;
            }
            const std::size_t edge =
                std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {},
                                 [&](std::size_t i) { return part.squared_length(corners, i); });
            const std::uint32_t one = part.places[corners[edge]];
            const std::uint32_t other = part.places[corners[(edge + 1) % 3]];
            ends_marked_edge_[one] = ends_marked_edge_[other] = 1;
            if (marked_.try_emplace(edge_key(one, other), ends_marked_edge_.size()).second)
                ends_marked_edge_.push_back(0);
            return false;
        });
    }

    /// Of those that are marked, or 3.
    std::size_t longest_marked_edge(const Part& part, const Corners& corners) const {
        std::size_t found = 3;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const std::uint32_t one = part.places[corners[edge]];
            const std::uint32_t other = part.places[corners[(edge + 1) % 3]];
            if (ends_marked_edge_[one] != 0 && ends_marked_edge_[other] != 0 &&
                marked_.contains(edge_key(one, other)) &&
                (found == 3 || part.squared_length(corners, edge) > part.squared_length(corners, found)))
                found = edge;
        }
        return found;
    }

    std::uint32_t middle_of(Part& part, std::uint32_t one, std::uint32_t other) {
        const auto [entry, is_new] = middles_.try_emplace(edge_key(one, other), part.places.size());
        if (!is_new) return entry->second;
        part.places.push_back(marked_.at(edge_key(part.places[one], part.places[other])));
        add_middle(part.primitive->positions, one, other);
        add_middle(part.primitive->normals, one, other);
        add_middle(part.primitive->coordinates, one, other);
        add_middle(part.primitive->second_coordinates, one, other);
        add_middle(part.primitive->colors, one, other);
        part.add_light();
        return entry->second;
    }

    /// Gives the number of triangles added.
    std::int64_t split_marked(Part& part, std::vector<Corners>& triangles) {
        const std::int64_t before = std::ssize(triangles);
        for (std::size_t i = 0; i < triangles.size();) {
            const std::size_t edge = longest_marked_edge(part, triangles[i]);
            if (edge == 3) {
                ++i;
                continue;
            }
            Corners half = triangles[i];
            triangles[i][edge] = half[(edge + 1) % 3] = middle_of(part, half[edge], half[(edge + 1) % 3]);
            triangles.push_back(half);
        }
        return std::ssize(triangles) - before;
    }

    std::vector<Part> parts_;
    std::vector<std::uint8_t> ends_marked_edge_;  // For each place. It spares most searches of marked_.
    std::unordered_map<std::uint64_t, std::uint32_t> marked_;   // From two places to that between them.
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;  // The same for one part's vertices.
};

}  // namespace

void bake_lightmaps(std::span<const LitPrimitive> primitives, std::int64_t& spare_triangles) {
    if (std::ranges::count(primitives, nullptr, &LitPrimitive::lightmap) == std::ssize(primitives)) return;
    Divider divider(primitives);
    divider.divide(spare_triangles);
    divider.finish();
}

}  // namespace urtext::scene
