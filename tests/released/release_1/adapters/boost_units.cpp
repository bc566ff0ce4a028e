#include "../check.hpp"

#include <takt/base/type_of.hpp>
#include <takt/ext/boost_units/boost_units.hpp>
#include <takt/track/track.hpp>

#include <boost/units/systems/si/length.hpp>
#include <boost/units/systems/si/velocity.hpp>

namespace si = boost::units::si;
using metres = boost::units::quantity<si::length>;
using velocity = boost::units::quantity<si::velocity>;

struct limit {
    velocity speed;
};

CASE(a_quantity_is_a_number_with_a_unit) {
    static_assert(std::is_same_v<takt::stored_as<velocity>::type, double>);
    const takt::unit_info unit = takt::stored_as<velocity>::unit();
    CHECK(unit.powers[0] == 1 && unit.powers[2] == -1 && unit.numerator == 1 && unit.denominator == 1);
    CHECK(takt::type_of<velocity>().kind == takt::type_kind::floating && takt::type_of<velocity>().unit != nullptr);
    takt::track<metres> line;
    line.properties<limit>().add(0.0 * si::meter, {velocity::from_value(10)});
    line.properties<limit>().add(8.0 * si::meter, {velocity::from_value(30)});
    CHECK(line.properties<limit>().interpolate(2.0 * si::meter, &limit::speed)->value() == 15);
}
