#pragma once

#include <takt/base/describe.hpp>
#include <takt/base/precondition.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

// Arithmetic on positions and fields. Numbers, durations and quantities go through the number that they hold, so that
// whole numbers neither overflow nor truncate. Any other type uses its own operators.
namespace takt::detail {

template <class T>
concept holds_number = std::is_arithmetic_v<T> || requires { typename stored_as<T>::type; };

template <holds_number T>
auto number_in(const T& holder) noexcept {
    if constexpr (std::is_arithmetic_v<T>) {
        return holder;
    } else {
        typename stored_as<T>::type number;
        std::memcpy(&number, static_cast<const void*>(&holder), sizeof number);
        return number;
    }
}

template <class T>
concept holds_integer = holds_number<T> && std::is_integral_v<decltype(number_in(std::declval<T>()))>;

template <holds_number T, class Number>
T with_number(T holder, Number number) noexcept {
    const auto held = static_cast<decltype(number_in(holder))>(number);
    std::memcpy(static_cast<void*>(&holder), &held, sizeof held);
    return holder;
}

template <holds_integer T>
std::uint64_t wrapping(const T& holder) noexcept {
    return static_cast<std::uint64_t>(number_in(holder));
}

template <holds_integer T>
std::uint64_t gap_between(const T& a, const T& b) noexcept {
    return a < b ? wrapping(b) - wrapping(a) : wrapping(a) - wrapping(b);
}

template <class Position>
TAKT_DETAIL_INLINE void require_position(const Position& position) {
    require(position == position, "a position on a track cannot be NaN"); // NOLINT(misc-redundant-expression)
}

/// `position`, which lies from `low` to `high`, as seen from the other end.
template <class Position>
Position mirrored(const Position& position, const Position& low, const Position& high) {
    if constexpr (holds_integer<Position>) {
        return with_number(position, wrapping(low) + wrapping(high) - wrapping(position));
    } else {
        const Position image = low + (high - position);
        return position == low || high < image ? high : image; // rounding must not move the ends
    }
}

/// How far `position` is on the way from `from` to `to`, from 0 to 1. On an endless way it is 0.
template <class Position>
double fraction_of_way(const Position& position, const Position& from, const Position& to) {
    double fraction = 0;
    if constexpr (holds_integer<Position>) {
        fraction = static_cast<double>(gap_between(from, position)) / static_cast<double>(gap_between(from, to));
    } else if constexpr (holds_number<Position>) {
        const auto start = static_cast<double>(number_in(from));
        fraction = (static_cast<double>(number_in(position)) - start) / (static_cast<double>(number_in(to)) - start);
    } else {
        fraction = static_cast<double>((position - from) / (to - from));
    }
    return fraction > 0 ? fraction : 0;
}

/// Whole numbers round to the nearest.
template <class Field>
Field blended(const Field& from, const Field& to, double fraction) {
    if constexpr (holds_integer<Field>) {
        const auto gap = static_cast<double>(gap_between(from, to));
        const double rounded = gap * fraction + 0.5;
        if (rounded >= gap) return to;
        const auto step = static_cast<std::uint64_t>(rounded);
        return with_number(from, from < to ? wrapping(from) + step : wrapping(from) - step);
    } else if constexpr (holds_number<Field>) {
        if (fraction == 0 || from == to) return from; // exact for infinities too
        const auto start = static_cast<double>(number_in(from));
        return with_number(from, start + (static_cast<double>(number_in(to)) - start) * fraction);
    } else if constexpr (requires { from + (to - from) * fraction; }) {
        return from + (to - from) * fraction;
    } else {
        return from + (to - from) * static_cast<float>(fraction);
    }
}

} // namespace takt::detail
