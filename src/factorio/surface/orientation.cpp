#include "factorio/surface/orientation.hpp"

namespace urtext::factorio {
namespace {

struct OrientationFacts {
    std::string_view name;
    Ends ends;
    std::uint8_t code;
};

using enum Side;

constexpr std::array<OrientationFacts, orientation_count> orientation_facts{{
    {"west-to-east", {west, east}, 240},   {"north-to-south", {north, south}, 5},
    {"east-to-west", {east, west}, 80},    {"south-to-north", {south, north}, 15},
    {"west-to-north", {west, north}, 204}, {"north-to-east", {north, east}, 52},
    {"east-to-south", {east, south}, 17},  {"south-to-west", {south, west}, 67},
    {"west-to-south", {west, south}, 193}, {"north-to-west", {north, west}, 68},
    {"east-to-north", {east, north}, 28},  {"south-to-east", {south, east}, 51},
    {"west-to-none", {west, none}, 192},   {"none-to-east", {none, east}, 48},
    {"east-to-none", {east, none}, 16},    {"none-to-west", {none, west}, 64},
    {"north-to-none", {north, none}, 4},   {"none-to-south", {none, south}, 1},
    {"south-to-none", {south, none}, 3},   {"none-to-north", {none, north}, 12},
}};

constexpr auto orientations_by_code = [] {
    std::array<std::optional<Orientation>, 256> table{};
    for (std::size_t i = 0; i < orientation_count; ++i)
        table[orientation_facts[i].code] = std::optional(static_cast<Orientation>(i));
    return table;
}();

}  // namespace

std::string_view name_of(Orientation orientation) {
    return orientation_facts.at(static_cast<std::size_t>(orientation)).name;
}

Ends ends_of(Orientation orientation) {
    return orientation_facts[static_cast<std::size_t>(orientation)].ends;
}

std::optional<Orientation> orientation_with(Ends ends) {
    const auto found = std::ranges::find(orientation_facts, ends, &OrientationFacts::ends);
    if (found == orientation_facts.end()) return std::nullopt;
    return static_cast<Orientation>(found - orientation_facts.begin());
}

std::optional<Orientation> orientation_of_code(std::uint8_t code) {
    return orientations_by_code[code];
}

}  // namespace urtext::factorio
