#include "quake3/demo/encoder.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "quake3/demo/huffman.hpp"

namespace urtext::quake3::demo {
namespace {

/// A bit for each field.
std::uint64_t changes_between(const FieldTable& table, const void* state, const void* source) {
    std::uint64_t changed = 0;
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        if (table.fields[i].of(state) != table.fields[i].of(source)) changed |= std::uint64_t{1} << i;
    }
    return changed;
}

bool has_bit(std::uint64_t mask, std::size_t index) {
    return (mask >> index & 1) != 0;
}

bool is_zero(const NetField& field, std::uint32_t value) {
    return field.bits == 0 ? std::bit_cast<float>(value) == 0 : value == 0;
}

void require_rising(std::span<const EntityState> entities) {
    for (std::int32_t last = -1; const EntityState& entity : entities) {
        if (entity.number <= last || entity.number >= end_of_entities)
            fail(ErrorCode::invalid_argument, {},
                 "entity {} follows {}, but their numbers must rise and stay below {}", entity.number, last,
                 end_of_entities);
        last = entity.number;
    }
}

}  // namespace

Encoder::Encoder(const Protocol& protocol) : protocol_(&protocol) {
    if (protocol.starts_with_acknowledgement()) add_number(0, 32);
}

void Encoder::add_plain(std::uint64_t bits, unsigned count) {
    constexpr std::size_t room = 256;
    const std::size_t place = bit_count_ / 8;
    if (place + sizeof bits > bytes_.size()) bytes_.resize(2 * place + room);
    store_unaligned(&bytes_[place], bytes_[place] | (bits & ((std::uint64_t{1} << count) - 1))
                                                        << bit_count_ % 8);
    bit_count_ += count;
}

void Encoder::add_number(std::uint32_t number, unsigned bits) {
    const unsigned plain = protocol_->has_huffman_code() ? bits % 8 : bits;
    add_plain(number, plain);
    for (unsigned written = plain; written < bits; written += 8) {
        const auto byte = static_cast<std::uint8_t>(number >> written);
        add_plain(code_word(byte), code_length(byte));
    }
}

void Encoder::end_operation() {
    if (!protocol_->has_huffman_code()) add_plain(0, (8 - bit_count_ % 8) % 8);
}

void Encoder::add_text(std::string_view text, std::size_t longest) {
    text = text.substr(0, text.find('\0'));
    if (text.size() > longest)
        fail(ErrorCode::limit, {}, "a command or a configstring has {} bytes, and a demo takes {}",
             text.size(), longest);
    for (const std::uint8_t byte : as_bytes(text)) add_number(byte, 8);
    add_number(0, 8);
}

void Encoder::add_value(const NetField& field, std::uint32_t value) {
    if (field.bits != 0) return add_number(value, field.bits);
    const auto real = std::bit_cast<float>(value);
    const bool is_short = real >= -short_float_bias && real < short_float_bias && std::trunc(real) == real;
    add_flag(!is_short);
    if (is_short) return add_number(static_cast<std::int32_t>(real) + short_float_bias, short_float_bits);
    add_number(value, 32);
}

void Encoder::add_entity_fields(const EntityState& state, std::uint64_t changed) {
    const std::span<const NetField> fields = protocol_->entity.fields;
    const bool has_code = protocol_->has_huffman_code();
    const auto count = static_cast<unsigned>(std::bit_width(changed));
    if (has_code) {
        add_number(count, 8);
    } else {
        const auto row =
            static_cast<std::uint32_t>(std::ranges::find(common_masks(), changed) - common_masks().begin());
        add_plain(row, 5);
        if (row == spelled_out_mask) add_plain(changed, static_cast<unsigned>(fields.size()));
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (has_code) add_flag(has_bit(changed, i));
        if (!has_bit(changed, i)) continue;
        const std::uint32_t value = fields[i].of(&state);
        if (has_code) add_flag(!is_zero(fields[i], value));
        if (!has_code || !is_zero(fields[i], value)) add_value(fields[i], value);
    }
}

void Encoder::add_entity(const EntityState& state, const EntityState& source, bool even_if_equal) {
    const std::uint64_t changed = changes_between(protocol_->entity, &state, &source);
    if (changed == 0 && !even_if_equal) return;
    add_number(state.number, entity_number_bits);
    add_flag(false);
    add_flag(changed != 0);
    if (changed != 0) add_entity_fields(state, changed);
}

void Encoder::add_entities(std::span<const EntityState> entities, std::span<const EntityState> base,
                           std::span<const EntityState> baselines) {
    require_rising(entities);
    auto old = base.begin();
    const auto remove_below = [&](std::int32_t number) {
        for (; old != base.end() && old->number < number; ++old) {
            add_number(old->number, entity_number_bits);
            add_flag(true);
        }
    };
    for (const EntityState& state : entities) {
        remove_below(state.number);
        if (old != base.end() && old->number == state.number) {
            add_entity(state, *old++, false);
        } else {
            const auto baseline = std::ranges::lower_bound(baselines, state.number, {}, &EntityState::number);
            add_entity(
                state,
                baseline != baselines.end() && baseline->number == state.number ? *baseline : EntityState(),
                true);
        }
    }
    remove_below(end_of_entities);
    add_number(end_of_entities, entity_number_bits);
}

void Encoder::add_player(const PlayerState& player, const PlayerState& base) {
    const std::span<const NetField> fields = protocol_->player.fields;
    const bool has_code = protocol_->has_huffman_code();
    const std::uint64_t changed = changes_between(protocol_->player, &player, &base);
    const auto count = static_cast<unsigned>(has_code ? std::bit_width(changed) : fields.size());
    if (has_code) add_number(count, 8);
    for (std::size_t i = 0; i < count; ++i) {
        add_flag(has_bit(changed, i));
        if (has_bit(changed, i)) add_value(fields[i], fields[i].of(&player));
    }

    const auto differs = [&](const PlayerArray& array) { return player.*array.values != base.*array.values; };
    if (has_code) add_flag(std::ranges::any_of(player_arrays, differs));
    if (has_code && std::ranges::none_of(player_arrays, differs)) return;
    for (const PlayerArray& array : player_arrays) {
        const PlayerState::Counts& values = player.*array.values;
        std::uint32_t mask = 0;
        for (std::size_t i = 0; i < values.size(); ++i)
            mask |= values[i] != (base.*array.values)[i] ? 1U << i : 0;
        add_flag(mask != 0);
        if (mask != 0) add_number(mask, 16);
        for (; mask != 0; mask &= mask - 1) add_number(values[std::countr_zero(mask)], array.bits);
    }
}

void Encoder::add_gamestate(const Gamestate& gamestate, std::int32_t last_command) {
    if (gamestate.configstrings.size() > configstring_count)
        fail(ErrorCode::invalid_argument, {}, "found {} configstrings, expected at most {}",
             gamestate.configstrings.size(), configstring_count);
    require_rising(gamestate.baselines);
    add_operation(Operation::gamestate);
    add_number(last_command, 32);
    for (std::uint32_t index = 0; index < gamestate.configstrings.size(); ++index) {
        if (gamestate.configstrings[index].empty()) continue;
        add_operation(Operation::configstring);
        add_number(index, 16);
        add_text(gamestate.configstrings[index], longest_configstring);
    }
    for (const EntityState& baseline : gamestate.baselines) {
        add_operation(Operation::baseline);
        add_entity(baseline, EntityState(), true);
    }
    add_operation(protocol_->has_huffman_code() ? Operation::end : Operation{});
    if (protocol_->has_huffman_code()) {
        add_number(gamestate.client_slot.value_or(0), 32);
        add_number(gamestate.checksum_feed, 32);
    }
    end_operation();
}

void Encoder::add_command(std::int32_t number, std::string_view text) {
    add_operation(Operation::command);
    add_number(number, 32);
    add_text(text, longest_command);
    end_operation();
}

void Encoder::add_snapshot(const Snapshot& snapshot, const Snapshot& base, std::uint8_t delta,
                           std::span<const EntityState> baselines) {
    if (snapshot.area_mask.size() > longest_area_mask)
        fail(ErrorCode::invalid_argument, {}, "the area mask: found {} bytes, expected at most {}",
             snapshot.area_mask.size(), longest_area_mask);
    add_operation(Operation::snapshot);
    if (!protocol_->starts_with_acknowledgement()) add_number(0, 32);
    add_number(snapshot.server_time, 32);
    add_number(delta, 8);
    add_number(snapshot.flags, 8);
    add_number(static_cast<std::uint32_t>(snapshot.area_mask.size()), 8);
    for (const std::uint8_t byte : snapshot.area_mask) add_number(byte, 8);
    add_player(snapshot.player, base.player);
    add_entities(snapshot.entities, base.entities, baselines);
    end_operation();
}

std::vector<std::uint8_t> Encoder::finish() && {
    if (protocol_->has_huffman_code()) add_operation(Operation::end);
    // After a last full byte, the client insists on a spare one.
    bytes_.resize(bit_count_ / 8 + (protocol_->has_huffman_code() ? 1 : 0));
    return std::move(bytes_);
}

}  // namespace urtext::quake3::demo
