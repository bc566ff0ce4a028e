// error: (no viable conversion|cannot convert).*quantity
#include <takt/ext/boost_units/boost_units.hpp>
#include <takt/track/track.hpp>

#include <boost/units/systems/si/length.hpp>
#include <boost/units/systems/si/velocity.hpp>

namespace si = boost::units::si;

struct sign {};

void build(takt::property_list<boost::units::quantity<si::length>, sign>& signs) {
#ifdef MISTAKE
    signs.add(5.0 * si::meter_per_second, {});
#else
    signs.add(5.0 * si::meter, {});
#endif
}
