#include "idtech4/collision/contents_names.hpp"

#include <array>
#include <span>

#include "core/ascii.hpp"
#include "idtech4/text/quick_numbers.hpp"
#include "urtext/idtech4/contents.hpp"

namespace urtext::idtech4 {
namespace {

struct NamedBit {
    std::string_view name;
    std::uint32_t bit;
};

constexpr auto doom3_bits = std::to_array<NamedBit>({
    {"solid", contents::solid},
    {"opaque", contents::opaque},
    {"water", contents::water},
    {"playerclip", contents::player_clip},
    {"monsterclip", contents::monster_clip},
    {"moveableclip", contents::moveable_clip},
    {"ikclip", contents::ik_clip},
    {"blood", contents::blood},
    {"body", contents::body},
    {"corpse", contents::corpse},
    {"trigger", contents::trigger},
    {"aas_solid", contents::aas_solid},
    {"aas_obstacle", contents::aas_obstacle},
    {"flashlight_trigger", contents::flashlight_trigger},
});

constexpr auto quake4_bits = std::to_array<NamedBit>({
    {"shotclip", contents::projectile},
    {"sightclip", contents::sight_clip},
    {"largeshotclip", contents::large_shot_clip},
    {"notacticalfeatures", contents::no_tactical_features},
    {"vehicleclip", contents::vehicle_clip},
    {"flyclip", contents::fly_clip},
    {"itemclip", contents::item_clip},
    {"projectileclip", contents::projectile_clip},
});

std::uint32_t bit_named(std::span<const NamedBit> table, std::string_view name) {
    const auto found =
        std::ranges::find_if(table, [&](const NamedBit& row) { return equal_without_case(row.name, name); });
    return found == table.end() ? 0 : found->bit;
}

}  // namespace

std::uint32_t quake4_contents_named(std::string_view name) {
    return bit_named(quake4_bits, name);
}

std::string names_of_contents(std::uint32_t bits, bool with_quake4) {
    std::string names;
    const auto add_from = [&](std::span<const NamedBit> table, std::uint32_t bit) {
        const auto row = std::ranges::find(table, bit, &NamedBit::bit);
        if (row != table.end()) names.append(names.empty() ? "" : ",").append(row->name);
    };
    for (; bits != 0; bits &= bits - 1) {
        add_from(doom3_bits, bits & (0 - bits));
        if (with_quake4) add_from(quake4_bits, bits & (0 - bits));
    }
    return names;
}

std::uint32_t contents_named(std::string_view list) {
    std::uint32_t bits = 0;
    while (!list.empty()) {
        const std::string_view name(
            list.begin(), std::ranges::find_if(list, [](char c) { return c == ',' || is_space(c); }));
        const std::uint32_t bit = bit_named(doom3_bits, name);
        bits |= bit != 0 ? bit : quake4_contents_named(name);
        list.remove_prefix(std::min(name.size() + 1, list.size()));
    }
    return bits;
}

}  // namespace urtext::idtech4
