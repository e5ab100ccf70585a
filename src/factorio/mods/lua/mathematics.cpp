// The table `math`, with the same bits on every platform. The sine, and all that is built from other
// functions, follow the game's rules. Powers, logarithms and the arc tangent are Urtext's, whose last bit may
// not be the game's.
#include <cmath>
#include <numbers>

#include "core/portable_math.hpp"
#include "factorio/mods/lua/library.hpp"
#include "factorio/mods/lua/tables.hpp"
#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio::lua {
namespace {

double game_tan(double angle) {
    return sine(angle) / cosine(angle);
}

double game_atan(double slope) {
    return math::atan2(slope, 1.0);
}

// At the origin it is a quarter turn.
double game_atan2(double y, double x) {
    return x == 0 && y == 0 ? std::copysign(std::numbers::pi / 2, y) : math::atan2(y, x);
}

template <int Sign>
double game_hyperbolic(double x) {
    const double power = math::exp(x);
    return (power * power + Sign) / (2 * power);
}

double game_tanh(double x) {
    const double power = math::exp(2 * x);
    return (power - 1) / (power + 1);
}

template <double (*Function)(double)>
int unary(lua_State* state) {
    lua_pushnumber(state, Function(luaL_checknumber(state, 1)));
    return 1;
}

template <double (*Function)(double, double)>
int binary(lua_State* state) {
    const double first = luaL_checknumber(state, 1);
    lua_pushnumber(state, Function(first, luaL_checknumber(state, 2)));
    return 1;
}

double logarithm(double value, double base) {
    return base == 10 ? math::log10(value) : math::log(value) / math::log(base);
}

int log_function(lua_State* state) {
    return lua_isnoneornil(state, 2) ? unary<math::log>(state) : binary<logarithm>(state);
}

/// Counts a draw of the calling line, in the table that is the second upvalue.
std::uint64_t count_draw_of_line(lua_State* state) {
    luaL_where(state, 1);
    lua_pushvalue(state, -1);
    lua_rawget(state, lua_upvalueindex(2));
    const double count = lua_tonumber(state, -1) + 1;
    lua_pop(state, 1);
    lua_pushnumber(state, count);
    lua_rawset(state, lua_upvalueindex(2));
    return static_cast<std::uint64_t>(count);
}

// In a skewed trial a line first draws only the extreme, so that even a rare choice shows. It draws evenly
// after that, since it may be waiting for some other number.
double draw(lua_State* state) {
    constexpr std::uint64_t extreme_draws = 256;
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const auto draws = static_cast<Draws>(lua_tointeger(state, lua_upvalueindex(1)));
    if (draws != Draws::even && count_draw_of_line(state) <= extreme_draws)
        return draws == Draws::low ? 0 : 1 - 0x1p-32;
    const double count = lua_tonumber(state, lua_upvalueindex(3)) + 1;
    lua_pushnumber(state, count);
    lua_replace(state, lua_upvalueindex(3));
    std::uint64_t bits =
        (static_cast<std::uint64_t>(count) * 3 + static_cast<std::uint64_t>(draws)) * golden_ratio;
    bits = (bits ^ bits >> 32) * golden_ratio;
    return static_cast<double>(bits >> 32) * 0x1p-32;
}

int random_function(lua_State* state) {
    const double share = draw(state);
    const int arguments = lua_gettop(state);
    if (arguments > 2) raise(state, "wrong number of arguments");
    if (arguments == 0) {
        lua_pushnumber(state, share);
        return 1;
    }
    const double least = arguments == 2 ? std::trunc(luaL_checknumber(state, 1)) : 1;
    const double most = std::trunc(luaL_checknumber(state, arguments));
    luaL_argcheck(state, least <= most, arguments, "interval is empty");
    lua_pushnumber(state, least + std::floor(share * (most - least + 1)));
    return 1;
}

}  // namespace

int power_operator(lua_State* state) {
    if (lua_isnumber(state, 1) != 0 && lua_isnumber(state, 2) != 0) return binary<math::pow>(state);
    lua_arith(state, LUA_OPPOW);
    return 1;
}

void open_mathematics(lua_State* state, Draws draws) {
    set_functions(state, {{"acos", unary<math::acos>},
                          {"asin", unary<math::asin>},
                          {"atan", unary<game_atan>},
                          {"atan2", binary<game_atan2>},
                          {"cos", unary<cosine>},
                          {"cosh", unary<game_hyperbolic<1>>},
                          {"exp", unary<math::exp>},
                          {"log", log_function},
                          {"log10", unary<math::log10>},
                          {"pow", binary<math::pow>},
                          {"randomseed", [](lua_State* /*state*/) { return 0; }},
                          {"sin", unary<sine>},
                          {"sinh", unary<game_hyperbolic<-1>>},
                          {"tan", unary<game_tan>},
                          {"tanh", unary<game_tanh>}});
    lua_pushinteger(state, static_cast<int>(draws));
    lua_newtable(state);
    lua_pushnumber(state, 0);
    lua_pushcclosure(state, entry<random_function>, 3);
    set_field(state, -2, "random");
}

}  // namespace urtext::factorio::lua
