#include "quake3/demo/decoder.hpp"

#include <cstring>
#include <map>

#include "quake3/demo/bit_reader.hpp"

namespace urtext::quake3::demo {
namespace {

constexpr EntityState blank_entity;

[[gnu::always_inline]] inline std::span<const NetField> counted_fields(BitReader<true>& bits,
                                                                       const FieldTable& table,
                                                                       const char* owner) {
    const std::size_t count = bits.number(8);
    if (count > table.fields.size())
        malformed({}, "{}: found {} fields, expected at most {}", owner, std::size_t{count},
                  table.fields.size());
    return std::span(table.fields).first(count);
}

[[gnu::always_inline]] inline void read_fields(BitReader<true>& bits, const FieldTable& table,
                                               EntityState& state) {
    bits.read_changed<true>(counted_fields(bits, table, "an entity"), &state);
}

[[gnu::always_inline]] inline void read_fields(BitReader<false>& bits, const FieldTable& table,
                                               EntityState& state) {
    const std::uint32_t row = bits.number(5);
    std::uint64_t mask = row == spelled_out_mask ? bits.number(32) : common_masks()[row];
    if (row == spelled_out_mask)
        mask |= std::uint64_t{bits.number(static_cast<unsigned>(table.fields.size()) - 32)} << 32;
    for (; mask != 0; mask &= mask - 1) {
        const NetField& field = table.fields[std::countr_zero(mask)];
        field.set(&state, bits.value(field));
    }
}

template <bool HasCode>
[[gnu::always_inline]] inline void read_player(BitReader<HasCode>& bits, const FieldTable& table,
                                               PlayerState& player) {
    std::span<const NetField> fields = table.fields;
    if constexpr (HasCode) fields = counted_fields(bits, table, "the player");
    bits.template read_changed<false>(fields, &player);
    if (HasCode && !bits.flag()) return;
    for (const PlayerArray& array : player_arrays) {
        for (std::uint32_t mask = bits.flag() ? bits.number(16) : 0; mask != 0; mask &= mask - 1)
            (player.*array.values)[std::countr_zero(mask)] =
                static_cast<std::int32_t>(bits.signed_number(array.bits));
    }
}

}  // namespace

const std::size_t Decoder::slack = BitReader<true>::slack;

template <bool HasCode>
class Decoder::Parser {
public:
    Parser(Decoder& decoder, Bytes bytes, DemoMessage& message)
        : own_(decoder), bits_(bytes), message_(message) {}

    Extras parse() {
        if (own_.protocol_.starts_with_acknowledgement()) bits_.number(32);
        while (HasCode || !bits_.is_at_end()) {
            const Operation operation = next_operation();
            if (operation == Operation::end) break;
            read(operation);
            bits_.check();
            if constexpr (!HasCode) bits_.align();
        }
        bits_.check();
        extras_.lacks_spare_byte = HasCode && bits_.is_at_end();
        return extras_;
    }

private:
    using Bits = BitReader<HasCode>;

    Operation next_operation() {
        const auto operation = static_cast<Operation>(bits_.number(8));
        bits_.check();
        return operation;
    }

    std::int32_t integer() { return static_cast<std::int32_t>(bits_.number(32)); }

    void read(Operation operation) {
        switch (operation) {
            case Operation::snapshot: return read_snapshot();
            case Operation::command: return read_command();
            case Operation::gamestate: return read_gamestate();
            case Operation::speex:
            case Operation::opus: return skip_voice();
            case Operation::nothing: return;
            default:
                malformed({}, "found the operation {}, which no demo has there", static_cast<int>(operation));
        }
    }

    std::string text(std::size_t longest) {
        const std::uint32_t highest = own_.protocol_.keeps_high_bytes() ? 255 : 127;
        std::string text;
        Bits bits = bits_;
        for (std::uint32_t byte = bits.number(8); byte != 0 && text.size() < longest; byte = bits.number(8)) {
            bits.check();
            text += byte == '%' || byte > highest ? '.' : static_cast<char>(byte);
        }
        bits_ = bits;
        return text;
    }

    void read_command() {
        const std::int32_t number = integer();
        std::string command = text(longest_command);
        if (number <= own_.last_command_) return;
        own_.last_command_ = number;
        message_.commands.push_back(std::move(command));
    }

    void skip_voice() {
        for (const unsigned width : {16, 8, 32, 8}) bits_.number(width);
        const std::uint32_t size = bits_.number(16);
        bits_.number(2);
        for (std::uint32_t i = 0; i < size; ++i) {
            bits_.number(8);
            bits_.check();
        }
    }

    void read_entry(Operation entry, Gamestate& gamestate, std::map<std::int32_t, EntityState>& baselines) {
        if (entry == Operation::configstring) {
            const std::size_t index = bits_.number(16);
            if (index >= configstring_count)
                malformed({}, "a configstring: found the index {}, expected less than {}", index,
                          configstring_count);
            gamestate.configstrings[index] = text(longest_configstring);
        } else if (entry == Operation::baseline) {
            const auto number = static_cast<std::int32_t>(bits_.number(entity_number_bits));
            EntityState& state = baselines[number] = {number};
            if (!bits_.flag() && bits_.flag()) read_fields(bits_, own_.protocol_.entity, state);
        } else {
            malformed({}, "a gamestate: found the entry {}, expected a configstring or a baseline",
                      static_cast<int>(entry));
        }
    }

    // Of several in one message, as of several snapshots, the client is left with the last.
    void read_gamestate() {
        constexpr Operation last_entry = HasCode ? Operation::end : Operation{};
        Gamestate& gamestate =
            own_.new_gamestate_.emplace(Gamestate{std::vector<std::string>(configstring_count)});
        own_.ring_.forget();
        message_.snapshot = nullptr;
        extras_.commands_before_gamestate = message_.commands.size();
        own_.last_command_ = integer();
        std::map<std::int32_t, EntityState> baselines;
        for (Operation entry = next_operation(); entry != last_entry; entry = next_operation())
            read_entry(entry, gamestate, baselines);
        baselines.erase(end_of_entities);
        gamestate.baselines.reserve(baselines.size());
        own_.baselines_ = {};
        for (const auto& [number, state] : baselines) {
            const EntityState blank{number};
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a float counts by its bits
            if (std::memcmp(&state, &blank, sizeof state) != 0)
                own_.baselines_[number] = &gamestate.baselines.emplace_back(state);
        }
        if constexpr (HasCode) {
            gamestate.client_slot = integer();
            gamestate.checksum_feed = integer();
        }
    }

    [[gnu::always_inline]] void read_entities(Bits& bits, std::span<const EntityState* const> base,
                                              std::vector<const EntityState*>& entities) {
        auto old = base.begin();
        for (std::int32_t last = -1;;) {
            const auto number = static_cast<std::int32_t>(bits.number(entity_number_bits));
            bits.check();
            if (number == end_of_entities) break;
            if (number <= last) malformed({}, "entity {} follows entity {}", number, last);
            last = number;
            for (; old != base.end() && (*old)->number < number; ++old) entities.push_back(*old);
            const bool is_old = old != base.end() && (*old)->number == number;
            const EntityState* const source = is_old ? *old++ : own_.baselines_[number];
            if (bits.flag()) continue;
            EntityState& state = own_.ring_.new_state(source != nullptr ? *source : blank_entity);
            state.number = number;
            entities.push_back(&state);
            if (bits.flag()) read_fields(bits, own_.protocol_.entity, state);
        }
        entities.insert(entities.end(), old, base.end());
    }

    void read_snapshot() {
        static const SnapshotView nothing;
        // A copy that no pointer leads to stays in registers.
        Bits bits = bits_;
        SnapshotView& snapshot = own_.ring_.draft();
        if (!own_.protocol_.starts_with_acknowledgement()) bits.number(32);
        snapshot.server_time = static_cast<std::int32_t>(bits.number(32));
        message_.delta = static_cast<std::uint8_t>(bits.number(8));
        snapshot.flags = static_cast<std::uint8_t>(bits.number(8));
        const std::size_t mask_size = bits.number(8);
        if (mask_size > longest_area_mask)
            malformed({}, "the area mask: found {} bytes, expected at most {}", std::size_t{mask_size},
                      longest_area_mask);
        snapshot.area_mask.resize(mask_size);
        for (std::uint8_t& byte : snapshot.area_mask) byte = static_cast<std::uint8_t>(bits.number(8));

        const bool has_base = message_.delta != 0 && message_.sequence > message_.delta;
        const SnapshotView* const base =
            has_base ? own_.ring_.find(message_.sequence - message_.delta) : &nothing;
        // Its bits do not depend on its base.
        const SnapshotView& source = base != nullptr ? *base : nothing;
        snapshot.player = source.player;
        snapshot.entities.clear();
        read_player(bits, own_.protocol_.player, snapshot.player);
        read_entities(bits, source.entities, snapshot.entities);
        bits_ = bits;
        message_.has_dropped_snapshot = base == nullptr;
        if (base != nullptr) message_.snapshot = &own_.ring_.keep_draft(message_.sequence);
    }

    Decoder& own_;
    Bits bits_;
    DemoMessage& message_;
    Extras extras_;
};

Decoder::Extras Decoder::decode(Bytes bytes, DemoMessage& message) {
    message.gamestate = nullptr;
    message.commands.clear();
    message.snapshot = nullptr;
    message.delta = 0;
    message.has_dropped_snapshot = false;
    const Extras extras = protocol_.has_huffman_code() ? Parser<true>(*this, bytes, message).parse()
                                                       : Parser<false>(*this, bytes, message).parse();
    if (new_gamestate_) {
        gamestate_ = *std::exchange(new_gamestate_, std::nullopt);
        message.gamestate = &gamestate_;
    }
    return extras;
}

}  // namespace urtext::quake3::demo
