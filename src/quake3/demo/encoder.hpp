#pragma once

#include "quake3/demo/protocol.hpp"
#include "urtext/quake3/demo.hpp"

namespace urtext::quake3::demo {

/// Writes the operations of one message, in the same bits as the engine.
class Encoder {
public:
    explicit Encoder(const Protocol& protocol);

    void add_gamestate(const Gamestate& gamestate, std::int32_t last_command);
    void add_command(std::int32_t number, std::string_view text);
    /// `base` lies `delta` records back, and is empty if that is 0. `baselines` are by rising number.
    void add_snapshot(const Snapshot& snapshot, const Snapshot& base, std::uint8_t delta,
                      std::span<const EntityState> baselines);

    /// At most so many bytes, once it is finished.
    std::size_t size() const { return bit_count_ / 8 + 3; }
    std::vector<std::uint8_t> finish() &&;

private:
    void add_plain(std::uint64_t bits, unsigned count);
    void add_flag(bool is_set) { add_plain(is_set ? 1 : 0, 1); }
    void add_number(std::uint32_t number, unsigned bits);
    void add_operation(Operation operation) { add_number(static_cast<std::uint8_t>(operation), 8); }
    void end_operation();
    void add_text(std::string_view text, std::size_t longest);
    void add_value(const NetField& field, std::uint32_t value);
    void add_entity(const EntityState& state, const EntityState& source, bool even_if_equal);
    void add_entity_fields(const EntityState& state, std::uint64_t changed);
    void add_entities(std::span<const EntityState> entities, std::span<const EntityState> base,
                      std::span<const EntityState> baselines);
    void add_player(const PlayerState& player, const PlayerState& base);

    const Protocol* protocol_;
    std::vector<std::uint8_t> bytes_;
    std::size_t bit_count_ = 0;
};

}  // namespace urtext::quake3::demo
