#include "core/failure.hpp"
#include "idtech4/collision/planes.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/static/tangents.hpp"

namespace urtext::idtech4 {
namespace {

constexpr std::uint32_t no_index = UINT32_MAX;

/// Chains of numbers by a hash, the newest first.
class Chains {
public:
    void reset(std::size_t count) {
        first_.assign(std::bit_ceil(2 * count + 1), no_index);
        next_.resize(count);
    }

    /// The link that leads to the first number that `matches`, or that ends the chain.
    std::uint32_t& find(std::uint64_t key, const auto& matches) {
        std::uint32_t* link = &head(key);
        while (*link != no_index && !matches(*link)) link = &next_[*link];
        return *link;
    }

    void add(std::uint64_t key, std::uint32_t number) { next_[number] = std::exchange(head(key), number); }
    void unlink(std::uint32_t& link) { link = next_[link]; }

private:
    std::uint32_t& head(std::uint64_t key) {
        return first_[((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32) & (first_.size() - 1)];
    }

    std::vector<std::uint32_t> first_, next_;
};

std::uint64_t key_of(const Vec3& position) {
    std::uint64_t key = 0;
    for (const float coordinate : position)
        key = (key + std::bit_cast<std::uint32_t>(coordinate + 0.0f)) * 0x9e3779b97f4a7c15;  // No -0.
    return key;
}

class Finisher {
public:
    /// `model` is null for a world, whose normals are all given.
    Finisher(const Geometry& geometry, const StaticModel* model, const MaterialLookup& lookup)
        : source_(geometry), model_(model) {
        for (std::size_t i = 0; i < geometry.materials.size(); ++i)
            facts_.push_back(lookup(geometry.materials[i]).surface);
    }

    void add_model(Range surfaces) {
        const std::int32_t first = geometry_.surfaces.size();
        for (const bool is_back : {false, true}) {
            for (std::int32_t i = surfaces.first; i < surfaces.first + surfaces.count; ++i) {
                if (!is_back || facts_[source_.surfaces[i].material].back_sides) add_surface(i, is_back);
            }
        }
        models_.push_back(geometry_.surfaces.since(first));
    }

    FinishedModels finish() {
        Geometry geometry = geometry_.finish();
        geometry.materials = source_.materials;
        return {models_.finish(),   std::move(geometry),          surfaces_.finish(),
                tangents_.finish(), silhouette_indices_.finish(), edges_.finish(),
                mirrored_.finish(), duplicates_.finish(),         planes_.finish(),
                dominant_.finish()};
    }

private:
    void add_surface(std::int32_t number, bool is_back) {
        const Surface& source = source_.surfaces[number];
        const SurfaceFacts& facts = facts_[source.material];
        Surface surface{source.material, copy_vertices(source.vertices, is_back)};
        surface.indices = copy_triangles(surface.vertices, source.indices.of(source_.indices), is_back);
        const std::span<const std::uint32_t> corners = surface.indices.of(silhouette_indices_.items());
        FinishedSurface made{find_edges(corners)};
        const bool is_closed = std::ranges::none_of(
            made.silhouette_edges.of(edges_.items()),
            [&](const auto& edge) { return edge.triangles[1] == surface.indices.count / 3; });
        made.is_closed = is_closed ? 1 : 0;
        made.mirrored = split_mirrored(surface);

        const Mesh mesh{surface.vertices.of(geometry_.vertices.items()),
                        surface.indices.of(geometry_.indices.items()),
                        tangents_.extend(surface.vertices.count)};
        made.duplicates = find_duplicates(mesh, corners);
        made.bounds = bounds_with_deform(mesh.vertices, facts.deforms);
        if (facts.unsmoothed_tangents) {
            made.dominant = {dominant_.size(), surface.vertices.count};
            derive_unsmoothed(mesh, dominant_.extend(made.dominant.count));
        } else {
            made.planes = {planes_.size(), surface.indices.count / 3};
            derive_planes(mesh, planes_.extend(made.planes.count));
            if (!is_back && model_ != nullptr && model_->lacks_normals[number] != 0) {
                derive_normals_and_tangents(mesh, made.duplicates.of(duplicates_.items()));
            } else {
                derive_tangents(mesh);
            }
        }
        geometry_.surfaces.push_back(surface);
        surfaces_.push_back(made);
    }

    Range copy_vertices(Range source, bool is_back) {
        const Range copy = geometry_.vertices.append(source.of(source_.vertices));
        const std::span<Vertex> vertices = copy.of(geometry_.vertices.items());
        // Where the parser has made up normals, the engine has none so far.
        const Array<Range> made_up = model_ != nullptr ? model_->derived_normals : Array<Range>();
        for (const auto* part = std::ranges::lower_bound(made_up, source.first, {}, &Range::first);
             part != made_up.end() && part->first + part->count <= source.first + source.count; ++part) {
            for (Vertex& vertex : vertices.subspan(part->first - source.first, part->count))
                vertex.normal = {};
        }
        for (Vertex& vertex : is_back ? vertices : std::span<Vertex>())
            vertex.normal = Vec3{} - vertex.normal;
        return copy;
    }

    Range copy_triangles(Range range, std::span<const std::uint32_t> indices, bool is_back) {
        const std::span<const Vertex> vertices = range.of(geometry_.vertices.items());
        chains_.reset(vertices.size());
        scratch_.resize(vertices.size());
        for (std::uint32_t i = 0; i < vertices.size(); ++i) {
            std::uint32_t& same = chains_.find(key_of(vertices[i].position), [&](std::uint32_t other) {
                return vertices[other].position == vertices[i].position;
            });
            scratch_[i] = same == no_index ? i : same;
            // A NaN equals nothing, and would only lengthen its chain.
            if (same == no_index &&
                !std::ranges::any_of(vertices[i].position, [](float x) { return std::isnan(x); }))
                chains_.add(key_of(vertices[i].position), i);
        }
        const std::int32_t first = geometry_.indices.size();
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const std::array corners{indices[i + (is_back ? 1 : 0)], indices[i + (is_back ? 0 : 1)],
                                     indices[i + 2]};
            const std::array places{scratch_[corners[0]], scratch_[corners[1]], scratch_[corners[2]]};
            if (places[0] == places[1] || places[1] == places[2] || places[0] == places[2]) continue;
            geometry_.indices.append(corners);
            silhouette_indices_.append(places);
        }
        return geometry_.indices.since(first);
    }

    Range find_edges(std::span<const std::uint32_t> corners) {
        constexpr std::int32_t most_edges = 65536;  // The engine leaves out the rest.
        const std::int32_t first = edges_.size();
        const auto triangles = static_cast<std::int32_t>(corners.size() / 3);
        const auto key = [](std::uint64_t from, std::uint64_t to) { return from << 32 | to; };
        chains_.reset(std::min<std::size_t>(corners.size(), most_edges));
        for (std::int32_t corner = 0; corner < 3 * triangles; ++corner) {
            const auto from = static_cast<std::int32_t>(corners[corner]);
            const auto to = static_cast<std::int32_t>(corners[corner % 3 == 2 ? corner - 2 : corner + 1]);
            std::uint32_t& opposite = chains_.find(key(to, from), [&](std::uint32_t edge) {
                return edges_[first + edge].vertices[0] == to && edges_[first + edge].vertices[1] == from;
            });
            if (opposite != no_index) {
                edges_[first + opposite].triangles[1] = corner / 3;
                chains_.unlink(opposite);
            } else if (edges_.size() - first < most_edges) {
                chains_.add(key(from, to), edges_.size() - first);
                edges_.push_back({{corner / 3, triangles}, {from, to}});
            }
        }
        // They are in the order of their first triangles already, so each moves by at most two places.
        const std::span<SilhouetteEdge> edges = edges_.items().subspan(first);
        for (std::size_t i = 1; i < edges.size(); ++i) {
            for (std::size_t at = i; at > 0 && edges[at].triangles < edges[at - 1].triangles; --at)
                std::swap(edges[at], edges[at - 1]);
        }
        return edges_.since(first);
    }

    // A vertex on a seam where the texture is mirrored cannot have one pair of tangents for both sides.
    Range split_mirrored(Surface& surface) {
        constexpr std::uint32_t upright = 1;
        constexpr std::uint32_t mirrored = 2;
        const std::span<std::uint32_t> indices = surface.indices.of(geometry_.indices.items());
        const auto is_mirrored = [&](std::size_t corner) {
            return TriangleSteps(surface.vertices.of(geometry_.vertices.items()), &indices[corner]).area() <
                   0;
        };
        scratch_.assign(surface.vertices.count, 0);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const std::uint32_t use = is_mirrored(i) ? mirrored : upright;
            for (const std::uint32_t vertex : indices.subspan(i, 3)) scratch_[vertex] |= use;
        }
        const std::int32_t first = mirrored_.size();
        for (std::uint32_t vertex = 0; vertex < scratch_.size(); ++vertex) {
            const bool has_both_uses = std::exchange(scratch_[vertex], vertex) == (upright | mirrored);
            if (!has_both_uses) continue;
            scratch_[vertex] = surface.vertices.count++;
            mirrored_.push_back(vertex);
            geometry_.vertices.push_back(geometry_.vertices[surface.vertices.first + vertex]);
        }
        for (std::size_t i = 0; mirrored_.size() > first && i < indices.size(); i += 3) {
            if (!is_mirrored(i)) continue;
            for (std::uint32_t& vertex : indices.subspan(i, 3)) vertex = scratch_[vertex];
        }
        return mirrored_.since(first);
    }

    Range find_duplicates(const Mesh& mesh, std::span<const std::uint32_t> corners) {
        scratch_.assign(mesh.vertices.size(), no_index);
        for (std::size_t i = 0; i < corners.size(); ++i) scratch_[mesh.indices[i]] = corners[i];
        const std::int32_t first = duplicates_.size();
        for (std::uint32_t vertex = 0; vertex < scratch_.size(); ++vertex) {
            if (scratch_[vertex] != no_index && scratch_[vertex] != vertex)
                duplicates_.push_back({vertex, scratch_[vertex]});
        }
        return duplicates_.since(first);
    }

    static Bounds bounds_with_deform(std::span<const Vertex> vertices, bool deforms) {
        if (vertices.empty()) return {};
        Bounds bounds{vertices[0].position, vertices[0].position};
        for (const Vertex& vertex : vertices) include_point(bounds, vertex.position);
        const Vec3 middle = midpoint(bounds.maxs, bounds.mins);
        return deforms ? widened({middle, middle}, magnitude(bounds.mins - middle) + 20) : bounds;
    }

    const Geometry& source_;
    const StaticModel* model_;
    std::vector<SurfaceFacts> facts_;
    Chains chains_;
    std::vector<std::uint32_t> scratch_;  // A number for each vertex of the surface in hand.

    ArrayBuilder<Range> models_;
    GeometryBuilder geometry_;
    ArrayBuilder<FinishedSurface> surfaces_;
    ArrayBuilder<std::array<Vec3, 2>> tangents_;
    ArrayBuilder<std::uint32_t> silhouette_indices_, mirrored_;
    ArrayBuilder<SilhouetteEdge> edges_;
    ArrayBuilder<std::array<std::uint32_t, 2>> duplicates_;
    ArrayBuilder<Plane> planes_;
    ArrayBuilder<DominantTriangle> dominant_;
};

}  // namespace

Result<FinishedModels> finish(const StaticModel& model, const MaterialLookup& materials) {
    return guarded({}, [&] {
        Finisher finisher(model.geometry, &model, materials);
        finisher.add_model({0, static_cast<std::int32_t>(model.geometry.surfaces.size())});
        return finisher.finish();
    });
}

Result<FinishedModels> finish(const Proc& world, const MaterialLookup& materials) {
    return guarded({}, [&] {
        Finisher finisher(world.geometry, nullptr, materials);
        for (const ProcModel& model : world.models) finisher.add_model(model.surfaces);
        return finisher.finish();
    });
}

std::optional<Bounds> bounds_of(const FinishedModels& finished) {
    std::optional<Bounds> all;
    for (std::size_t i = 0; i < finished.surfaces.size(); ++i) {
        if (finished.geometry.surfaces[i].vertices.count == 0) continue;
        if (!all) all = finished.surfaces[i].bounds;
        include(*all, finished.surfaces[i].bounds);
    }
    return all;
}

}  // namespace urtext::idtech4
