// The engine searches the tree around a polygon for the first that it can merge with. Only one that shares an
// edge can be that, so here the edges lead to the candidates, and the tree only says which of them would be
// met first.
#include "idtech4/building/draft.hpp"

namespace urtext::idtech4::building {
namespace {

constexpr std::int32_t nothing = -1;

/// Where a run of shared edges ends: an edge of one polygon, by its place there, leads into one of the other.
struct Junction {
    std::int32_t into = nothing, out = nothing;
    bool is_straight = false;
};

/// The first leads from the polygon into the other, and the second back.
using Seam = std::array<Junction, 2>;

class Merger {
public:
    Merger(Draft& draft, bool across_primitives)
        : draft_(draft),
          welder_(draft.welder),
          across_primitives_(across_primitives),
          records_(draft.polygons.size()),
          newest_use_(draft.welder.edges.size(), nothing) {
        uses_.reserve(2 * draft.polygon_edges.size());
        slots_.reserve(draft.tree.members.size());
        for (std::int32_t polygon = 0; polygon < std::ssize(records_); ++polygon) {
            records_[polygon].merged_into = polygon;
            for (const std::int32_t edge : draft.edges_of(draft.polygons[polygon])) note_use(edge, polygon);
        }
        number_slots();
    }

    void run() {
        for (const Slot& slot : slots_) {
            const std::int32_t polygon = current(slot.polygon);
            if (std::exchange(records_[polygon].is_seen, true)) continue;
            while (merge_once(polygon)) {
            }
        }
        // In each node a polygon has the place of the first of its parts.
        std::vector<std::int32_t> last_node(records_.size(), nothing);
        for (const std::int32_t index : draft_.tree.back_first) {
            Range& list = draft_.tree.nodes[index].polygons;
            const std::span<std::int32_t> members = list.of(draft_.tree.members);
            list.count = 0;
            for (const std::int32_t member : members) {
                const std::int32_t polygon = current(member);
                if (std::exchange(last_node[polygon], index) != index) members[list.count++] = polygon;
            }
        }
    }

private:
    struct Record {
        std::int32_t merged_into = 0;
        std::int32_t first_slot = nothing, last_slot = nothing;  ///< Its own and those of all its parts.
        bool is_seen = false;
    };

    /// A place in a node's list. They are numbered in the order of the engine's search.
    struct Slot {
        std::int32_t polygon, node;
        std::int32_t next = nothing;
    };

    struct Use {
        std::int32_t polygon, older;
    };

    void note_use(std::int32_t edge, std::int32_t polygon) {
        uses_.push_back(
            {polygon, std::exchange(newest_use_[std::abs(edge)], static_cast<std::int32_t>(uses_.size()))});
    }

    void number_slots() {
        for (const std::int32_t node : draft_.tree.back_first) {
            for (const std::int32_t polygon : draft_.tree.nodes[node].polygons.of(draft_.tree.members)) {
                Record& record = records_[polygon];
                const auto slot = static_cast<std::int32_t>(slots_.size());
                slots_.push_back({polygon, node});
                (record.last_slot == nothing ? record.first_slot : slots_[record.last_slot].next) = slot;
                record.last_slot = slot;
            }
        }
    }

    std::int32_t current(std::int32_t polygon) {
        while (records_[polygon].merged_into != polygon)
            polygon = records_[polygon].merged_into = records_[records_[polygon].merged_into].merged_into;
        return polygon;
    }

    /// The first slot in which a search with the box finds the polygon, or none.
    std::int32_t rank_of(std::int32_t polygon, const Bounds& box) {
        std::int32_t first = INT32_MAX;
        for (std::int32_t slot = records_[polygon].first_slot; slot != nothing; slot = slots_[slot].next) {
            draft_.effort.spend(1);
            if (slot < first && touches(box, draft_.tree.cells[slots_[slot].node])) first = slot;
        }
        return first;
    }

    bool are_alike(const Polygon& own, const Polygon& other) const {
        constexpr float most_difference = 0.01f;
        const CmPlane& a = own.origin.plane;
        const CmPlane& b = other.origin.plane;
        return sign_bits(all(most_difference) < magnitudes(quad_of(a) - quad_of(b))) == 0 &&
               draft_.material_of(own).name == draft_.material_of(other).name &&
               touches(own.bounds, other.bounds) &&
               (across_primitives_ || own.origin.primitive == other.origin.primitive);
    }

    /// Of several runs, the engine takes the start and the end that come last in `own`.
    static Seam ends_of_run(std::span<const std::int32_t> own, std::span<const std::int32_t> other) {
        Seam seam;
        const auto own_count = static_cast<std::int32_t>(own.size());
        const auto other_count = static_cast<std::int32_t>(other.size());
        for (std::int32_t i = 0; i < own_count; ++i) {
            const std::int32_t next = i + 1 == own_count ? 0 : i + 1;
            for (std::int32_t j = 0; j < other_count; ++j) {
                const std::int32_t before = (j == 0 ? other_count : j) - 1;
                const bool shares_next = std::abs(own[next]) == std::abs(other[before]);
                if (shares_next && std::abs(own[i]) != std::abs(other[j])) {
                    if (own[next] != other[before]) seam[0] = {i, j};
                    break;
                }
                if (!shares_next && own[i] == -other[j]) {
                    seam[1] = {before, next};
                    break;
                }
            }
        }
        return seam;
    }

    std::optional<Seam> seam_between(const Polygon& own, const Polygon& other) const {
        constexpr float straight = 0.005f;
        const std::array edges{draft_.edges_of(own), draft_.edges_of(other)};
        draft_.effort.spend(std::uint64_t{edges[0].size()} * edges[1].size());
        Seam seam = ends_of_run(edges[0], edges[1]);
        for (std::size_t i = 0; i < 2; ++i) {
            if (seam[i].into == nothing) return std::nullopt;
            const Vec3 inwards =
                normalised(cross(own.origin.plane.normal, welder_.along(edges[i][seam[i].into])));
            const float bend = dot(welder_.along(edges[1 - i][seam[i].out]), inwards);
            if (bend < -straight) return std::nullopt;
            seam[i].is_straight = !(bend > straight);
        }
        return seam;
    }

    bool merge_once(std::int32_t polygon) {
        const Polygon& own = draft_.polygons[polygon];
        std::int32_t best_rank = INT32_MAX;
        std::int32_t partner = nothing;
        Seam best_seam;
        for (const std::int32_t edge : draft_.edges_of(own)) {
            for (std::int32_t use = newest_use_[std::abs(edge)]; use != nothing; use = uses_[use].older) {
                draft_.effort.spend(1);
                if (uses_[use].polygon == polygon) continue;
                const std::int32_t other = current(uses_[use].polygon);
                if (other == polygon || other == partner || !are_alike(own, draft_.polygons[other])) continue;
                const std::optional<Seam> seam = seam_between(own, draft_.polygons[other]);
                if (const std::int32_t rank = seam ? rank_of(other, own.bounds) : INT32_MAX; rank < best_rank)
                    std::tie(best_rank, partner, best_seam) = std::tuple(rank, other, *seam);
            }
        }
        if (partner != nothing) join(polygon, partner, best_seam);
        return partner != nothing;
    }

    void join(std::int32_t polygon, std::int32_t partner, const Seam& seam) {
        Polygon& own = draft_.polygons[polygon];
        const std::array edges{draft_.edges_of(own), draft_.edges_of(draft_.polygons[partner])};
        std::array<std::int32_t, 2> bridges{};  // One edge in place of the two of a straight junction, or 0.
        for (std::size_t i = 0; i < 2; ++i) {
            if (!seam[i].is_straight) continue;
            const std::array ends{welder_.tail_place(edges[i][seam[i].into]),
                                  welder_.tail_place(-edges[1 - i][seam[i].out])};
            const std::int32_t tail = welder_.vertex_at(quad_of(ends[0]));
            bridges[i] = welder_.edge_between(tail, welder_.vertex_at(quad_of(ends[1])));
            newest_use_.resize(welder_.edges.size(), nothing);
            if (bridges[i] != 0) note_use(bridges[i], polygon);
        }
        joined_.clear();
        for (std::size_t i = 0; i < 2; ++i) {
            if (bridges[1 - i] != 0) joined_.push_back(bridges[1 - i]);
            keep_edges(edges[i], seam[1 - i].out, seam[i].into, bridges[1 - i] != 0, bridges[i] != 0);
        }
        for (const std::int32_t edge : joined_) {
            if (edge != bridges[0] && edge != bridges[1]) ++welder_.edges[std::abs(edge)].users;
        }
        for (const std::span<const std::int32_t> part : edges) {
            for (const std::int32_t edge : part) --welder_.edges[std::abs(edge)].users;
        }
        draft_.effort.spend(4 * joined_.size());
        own.edges = {static_cast<std::int32_t>(draft_.polygon_edges.size()),
                     static_cast<std::int32_t>(joined_.size())};
        draft_.polygon_edges.insert(draft_.polygon_edges.end(), joined_.begin(), joined_.end());
        include(own.bounds, draft_.polygons[partner].bounds);

        Record& taken = records_[partner];
        taken.merged_into = polygon;
        slots_[std::exchange(records_[polygon].last_slot, taken.last_slot)].next = taken.first_slot;
    }

    /// From `first` round to `last`. As in the engine, a side of one edge runs once round and on to it again.
    void keep_edges(std::span<const std::int32_t> edges, std::int32_t first, std::int32_t last,
                    bool skips_first, bool skips_last) {
        const auto count = static_cast<std::int32_t>(edges.size());
        const std::int32_t end = last + (first < last ? 0 : count) + (skips_last ? 0 : 1);
        for (std::int32_t i = first + (skips_first ? 1 : 0); i < end; ++i)
            joined_.push_back(edges[i % count]);
    }

    Draft& draft_;
    Welder& welder_;
    bool across_primitives_;
    std::vector<Record> records_;
    std::vector<Slot> slots_;
    std::vector<std::int32_t> newest_use_;
    std::vector<Use> uses_;  // Every polygon that ever had an edge.
    std::vector<std::int32_t> joined_;
};

}  // namespace

void Draft::merge_polygons(bool across_primitives) {
    Merger(*this, across_primitives).run();
}

}  // namespace urtext::idtech4::building
