#pragma once

#include <cstdint>
#include <string>

#include "urtext/idtech4/dialects.hpp"

namespace urtext::idtech4 {

/// For the rows of a table that hold for only some dialects.
struct DialectSet {
    static constexpr DialectSet of(Dialect dialect) { return {1U << static_cast<unsigned>(dialect)}; }

    constexpr bool has(Dialect dialect) const { return (bits & of(dialect).bits) != 0; }
    constexpr DialectSet operator|(DialectSet other) const { return {bits | other.bits}; }
    constexpr DialectSet operator-(DialectSet other) const { return {bits & ~other.bits}; }

    std::uint32_t bits = 0;
};

namespace in {
constexpr DialectSet doom3 = DialectSet::of(Dialect::doom3);
constexpr DialectSet quake4 = DialectSet::of(Dialect::quake4);
constexpr DialectSet dhewm3 = DialectSet::of(Dialect::dhewm3);
constexpr DialectSet prey = DialectSet::of(Dialect::prey);
constexpr DialectSet rbdoom = DialectSet::of(Dialect::rbdoom);
constexpr DialectSet darkmod = DialectSet::of(Dialect::darkmod);
constexpr DialectSet doom_games = doom3 | dhewm3 | rbdoom;
constexpr DialectSet all = doom_games | quake4 | prey | darkmod;
}  // namespace in

/// The end of a message, such as "; doom3 and prey refuse it". It is empty if no dialect takes the thing.
std::string refusal_by_all_but(DialectSet takers);

}  // namespace urtext::idtech4
