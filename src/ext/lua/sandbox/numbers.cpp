// `^` and the `math` library. What IEEE 754 fixes keeps a double's precision. The rest is takt::math, on floats.

#include "library.hpp"

#include <takt/math/functions.hpp>

#include <bit>
#include <cmath>
#include <limits>

namespace takt::detail::scripting {
namespace {

float check_float(lua_State* lua, int index) { return static_cast<float>(luaL_checknumber(lua, index)); }

template <float (*Function)(float) noexcept>
int portable_function(lua_State* lua) {
    lua_pushnumber(lua, Function(check_float(lua, 1)));
    return 1;
}

int arc_tangent(lua_State* lua) {
    lua_pushnumber(lua, math::atan2(check_float(lua, 1), static_cast<float>(luaL_optnumber(lua, 2, 1))));
    return 1;
}

double raise_to(double base, double exponent) {
    if (exponent == 0.5 && base > 0) return std::sqrt(base);
    if (exponent != std::floor(exponent) || std::abs(exponent) > 0x1p31)
        return math::pow(static_cast<float>(base), static_cast<float>(exponent));
    double product = 1;
    for (auto bits = static_cast<std::uint32_t>(std::abs(exponent)); bits != 0; bits >>= 1) {
        if ((bits & 1) != 0) product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

int logarithm(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    double found = math::log(static_cast<float>(x));
    if (!lua_isnoneornil(lua, 2)) {
        found /= math::log(check_float(lua, 2));
        // So that math.log(1000, 10) is 3.
        if (const double whole = std::round(found); raise_to(lua_tonumber(lua, 2), whole) == x) found = whole;
    }
    lua_pushnumber(lua, found);
    return 1;
}

int refuse_seed(lua_State* lua) {
    throw_error(lua, "a script has no 'math.randomseed': the app's seed decides. For numbers that depend on a key, use "
                     "takt.dice(key)");
}

/// Uniform from 0 to `most`.
std::uint64_t draw_up_to(rng& from, std::uint64_t most) {
    if (most < std::numeric_limits<std::uint32_t>::max()) return from.below(static_cast<std::uint32_t>(most) + 1);
    std::uint64_t drawn = 0;
    do drawn = from.next() >> std::countl_zero(most);
    while (drawn > most);
    return drawn;
}

} // namespace

int power_operator(lua_State* lua) {
    if (lua_type(lua, 1) == LUA_TNUMBER && lua_type(lua, 2) == LUA_TNUMBER) {
        lua_pushnumber(lua, raise_to(lua_tonumber(lua, 1), lua_tonumber(lua, 2)));
    } else {
        require_metamethod(lua, lua_type(lua, 1) == LUA_TNUMBER ? 2 : 1, "__pow", "perform arithmetic on");
        lua_arith(lua, LUA_OPPOW);
    }
    return 1;
}

int draw_random(lua_State* lua, rng& from, int first) {
    const int count = lua_gettop(lua) - first + 1;
    if (count == 0) {
        lua_pushnumber(lua, from.unit());
        return 1;
    }
    if (count > 2) throw_error(lua, "wrong number of arguments to 'random'");
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, first) : 1;
    const lua_Integer high = luaL_checkinteger(lua, first + count - 1);
    luaL_argcheck(lua, low <= high, first + count - 1, "interval is empty");
    const auto start = static_cast<std::uint64_t>(low);
    const std::uint64_t drawn = start + draw_up_to(from, static_cast<std::uint64_t>(high) - start);
    lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
    return 1;
}

void open_math(lua_State* lua) {
    push_chosen(lua, luaopen_math,
                {"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf", "pi",
                 "rad", "sqrt", "tointeger", "type", "ult"});
    set_functions(lua, {{"acos", portable_function<math::acos>},
                        {"asin", portable_function<math::asin>},
                        {"atan", arc_tangent},
                        {"cos", portable_function<math::cos>},
                        {"exp", portable_function<math::exp>},
                        {"log", logarithm},
                        {"randomseed", guarded<refuse_seed>},
                        {"sin", portable_function<math::sin>},
                        {"tan", portable_function<math::tan>}});
    lua_setfield(lua, -2, "math");
}

} // namespace takt::detail::scripting
