#pragma once

#include <takt/base/type_info.hpp>

#include <boost/units/conversion.hpp>
#include <boost/units/is_unit.hpp>
#include <boost/units/quantity.hpp>
#include <boost/units/systems/si/base.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Makes a `boost::units::quantity` a position or a field like any number: it is interpolated, hashed and saved, and
// track files state its unit. Include this header before the first use of a type that holds a quantity.
namespace takt {
namespace detail {

/// The power of `Base` in a Boost.Units dimension, which is a list of base dimensions with rational exponents.
template <class Base, class Dimension>
constexpr std::int8_t power_of() noexcept {
    if constexpr (!requires { typename Dimension::item; })
        return 0;
    else if constexpr (std::is_same_v<typename Dimension::item::tag_type, Base>)
        return static_cast<std::int8_t>(Dimension::item::value_type::Numerator);
    else
        return power_of<Base, typename Dimension::next>();
}

template <class... Bases>
struct base_dimensions {
    template <class Dimension>
    static constexpr bool span() noexcept {
        if constexpr (!requires { typename Dimension::item; })
            return true;
        else
            return (std::is_same_v<typename Dimension::item::tag_type, Bases> || ...) &&
                   Dimension::item::value_type::Denominator == 1 && span<typename Dimension::next>();
    }

    template <class Dimension>
    static constexpr unit_info scaled(double factor) noexcept {
        return {{power_of<Bases, Dimension>()...}, factor, 1};
    }
};

using si_dimensions =
    base_dimensions<boost::units::length_base_dimension, boost::units::mass_base_dimension,
                    boost::units::time_base_dimension, boost::units::current_base_dimension,
                    boost::units::temperature_base_dimension, boost::units::amount_base_dimension,
                    boost::units::luminous_intensity_base_dimension, boost::units::plane_angle_base_dimension,
                    boost::units::solid_angle_base_dimension>;

} // namespace detail

/// A quantity is its number. Its unit is known if it is a multiple of whole powers of the SI base units; an absolute
/// temperature or a count of bytes is written as a bare number.
template <class Unit, class Number>
    requires std::is_arithmetic_v<Number>
struct stored_as<boost::units::quantity<Unit, Number>> {
    using type = Number;

    static unit_info unit()
        requires(boost::units::is_unit<Unit>::value && detail::si_dimensions::span<typename Unit::dimension_type>())
    {
        using dimension = typename Unit::dimension_type;
        using in_si = boost::units::unit<dimension, boost::units::si::system>;
        return detail::si_dimensions::scaled<dimension>(boost::units::conversion_factor(Unit(), in_si()));
    }
};

} // namespace takt
