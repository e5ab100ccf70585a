#pragma once

#include "factorio/surface/autoplace.hpp"

namespace urtext::factorio {

/// The entities that stand in and around a chunk, by their place. Cliffs of the lattice are not among them.
class Standing {
public:
    struct Entry {
        PlacedEntity entity;
        Box box;
        Chunk source;         ///< In whose queue it was.
        double survival = 1;  ///< The chance that no resource has removed it.

        bool stands() const { return survival >= 0.5; }
    };

    void start(Chunk middle);
    void add(const PlacedEntity& entity, Chunk source);
    const std::vector<Entry>& entries() const { return entries_; }

    /// The first that stands, touches `box`, and for which `counts(entry)` is true. It may be asked twice.
    Entry* find(const Box& box, const auto& counts) {
        const TileSpan cells = cells_under(box);
        for (std::int32_t y = cells.top; y <= cells.bottom; ++y) {
            for (std::int32_t x = cells.left; x <= cells.right; ++x) {
                for (std::int32_t link = heads_[y * side + x]; link >= 0; link = links_[link].next) {
                    Entry& entry = entries_[links_[link].entry];
                    if (overlaps(box, entry.box) && entry.stands() && counts(entry)) return &entry;
                }
            }
        }
        return nullptr;
    }

private:
    /// Cells of 2 by 2 tiles. Those at the rim also hold all that lies beyond.
    static constexpr std::int32_t side = 3 * chunk_side / 2;

    struct Link {
        std::int32_t entry, next;
    };

    TileSpan cells_under(const Box& box) const;

    Chunk first_;
    std::vector<Entry> entries_;
    std::vector<Link> links_;
    std::array<std::int32_t, std::size_t{side} * side> heads_{};
};

}  // namespace urtext::factorio
