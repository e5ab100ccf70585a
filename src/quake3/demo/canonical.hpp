// States as words in the order in which they are sent. Readers are compared by the CRCs of these.
#pragma once

#include "core/hash.hpp"
#include "quake3/demo/protocol.hpp"

namespace urtext::quake3::demo {

using Words = std::vector<std::uint32_t>;

inline void add_fields(Words& words, const FieldTable& table, const void* state) {
    words.resize(words.size() + table.fields.size());
    std::ranges::transform(table.fields, words.end() - std::ssize(table.fields),
                           [&](const NetField& field) { return field.of(state); });
}

inline void add_canonical(Words& words, const Protocol& protocol, const EntityState& entity) {
    words.push_back(entity.number);
    add_fields(words, protocol.entity, &entity);
}

inline void add_canonical(Words& words, const Protocol& protocol, const PlayerState& player) {
    add_fields(words, protocol.player, &player);
    for (const PlayerArray& array : player_arrays)
        words.insert(words.end(), (player.*array.values).begin(), (player.*array.values).end());
}

class StateCrc {
public:
    explicit StateCrc(const Protocol& protocol) : protocol_(protocol) {}

    void add(const auto& state) {
        words_.clear();
        add_canonical(words_, protocol_, state);
        value = crc32({reinterpret_cast<const std::uint8_t*>(words_.data()), 4 * words_.size()}, value);
    }

    std::uint32_t value = 0;

private:
    const Protocol& protocol_;
    Words words_;
};

struct SnapshotCrcs {
    std::uint32_t player, entities;
};

inline SnapshotCrcs crcs_of(const Protocol& protocol, const SnapshotView& snapshot) {
    StateCrc player(protocol);
    StateCrc entities(protocol);
    player.add(snapshot.player);
    for (const EntityState* entity : snapshot.entities) entities.add(*entity);
    return {player.value, entities.value};
}

}  // namespace urtext::quake3::demo
