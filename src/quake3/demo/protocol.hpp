// What differs between the versions of Quake 3's network protocol.
#pragma once

#include <span>
#include <string>

#include "core/reader.hpp"
#include "urtext/quake3/snapshot.hpp"

namespace urtext::quake3::demo {

constexpr std::size_t configstring_count = 1024;
constexpr unsigned entity_number_bits = 10;
/// As an entity's number, it ends a list.
constexpr std::int32_t end_of_entities = 1023;
constexpr std::size_t longest_area_mask = 32;
constexpr std::size_t longest_command = 1023, longest_configstring = 8191;
/// A base can lie fewer records back than this.
constexpr std::int32_t kept_snapshots = 32;
/// A whole float from -4096 to 4095 is sent as an integer.
constexpr unsigned short_float_bits = 13;
constexpr std::int32_t short_float_bias = 4096;
/// In protocols 3 and 48: a mask follows, and no row of common_masks() is meant.
constexpr std::uint32_t spelled_out_mask = 31;

enum class Operation : std::uint8_t {
    nothing = 1,
    gamestate,
    configstring,
    baseline,
    command,
    download,
    snapshot,
    end,
    speex,
    opus
};

/// One word of a state, as it is sent.
struct NetField {
    std::uint16_t offset;  ///< In the struct.
    std::uint8_t bits;     ///< 0 for a float.
    bool is_signed;

    std::uint32_t of(const void* state) const {
        return load_unaligned<std::uint32_t>(static_cast<const std::uint8_t*>(state) + offset);
    }
    void set(void* state, std::uint32_t value) const {
        store_unaligned(static_cast<std::uint8_t*>(state) + offset, value);
    }
};

struct FieldTable {
    std::vector<NetField> fields;
    std::vector<std::string_view> names;  ///< The engine's.
};

struct PlayerArray {
    std::string_view name;
    PlayerState::Counts PlayerState::* values;
    unsigned bits;  ///< They are signed.
};

inline constexpr std::array player_arrays{
    PlayerArray{"stats", &PlayerState::stats, 16}, PlayerArray{"persistant", &PlayerState::persistent, 16},
    PlayerArray{"ammo", &PlayerState::ammo, 16}, PlayerArray{"powerups", &PlayerState::powerups, 32}};

struct Protocol {
    std::int32_t number;
    FieldTable entity, player;

    /// The others have plain bits, and masks in place of counts.
    bool has_huffman_code() const { return number > 48; }
    bool is_quake_live() const { return number >= 73; }
    /// Otherwise each snapshot starts with it.
    bool starts_with_acknowledgement() const { return number != 3; }
    bool keeps_high_bytes() const { return number == 91; }
    /// That its client takes.
    std::size_t longest_message() const { return is_quake_live() ? 32768 : 16384; }
};

/// Throws a Failure for one that is not read.
const Protocol& protocol_numbered(std::int32_t number);

/// For protocols 3 and 48: a bit for each field that is sent.
std::span<const std::uint64_t> common_masks();

}  // namespace urtext::quake3::demo
