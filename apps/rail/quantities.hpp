#pragma once

#include <takt/ext/boost_units/boost_units.hpp>

#include <boost/units/base_units/metric/hour.hpp>
#include <boost/units/systems/si/acceleration.hpp>
#include <boost/units/systems/si/force.hpp>
#include <boost/units/systems/si/length.hpp>
#include <boost/units/systems/si/mass.hpp>
#include <boost/units/systems/si/time.hpp>
#include <boost/units/systems/si/velocity.hpp>
#include <boost/units/systems/si/wavenumber.hpp>

namespace rail {

namespace units = boost::units;
namespace si = units::si;

using distance = units::quantity<si::length>;
using duration = units::quantity<si::time>;
using speed = units::quantity<si::velocity>;
using squared_speed = decltype(speed{} * speed{});
using acceleration = units::quantity<si::acceleration>;
using mass = units::quantity<si::mass>;
using force = units::quantity<si::force>;
using curvature = units::quantity<si::wavenumber>;

using kilometre = units::scaled_base_unit<si::meter_base_unit, units::scale<10, units::static_rational<3>>>::unit_type;
/// A speed as signs and files give it.
using speed_kmh =
    units::quantity<units::divide_typeof_helper<kilometre, units::metric::hour_base_unit::unit_type>::type>;

inline distance metres(double value) { return distance::from_value(value); }
inline duration seconds(double value) { return duration::from_value(value); }
inline mass tonnes(double value) { return mass::from_value(1000 * value); }
inline speed kmh(double value) { return speed(speed_kmh::from_value(value)); }

/// Rise per thousand: a unit of the program's own, which files know through `takt::stored_as`.
struct permil {
    double value = 0;
};

} // namespace rail

template <>
struct takt::stored_as<rail::permil> {
    using type = double;
    static takt::unit_info unit() { return {{}, 1, 1000}; }
};
