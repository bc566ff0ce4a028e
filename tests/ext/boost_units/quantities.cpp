#include <takt/assets/track_file.hpp>
#include <takt/ext/boost_units/boost_units.hpp>

#include <boost/units/absolute.hpp>
#include <boost/units/base_units/metric/hour.hpp>
#include <boost/units/base_units/us/mile.hpp>
#include <boost/units/systems/si/acceleration.hpp>
#include <boost/units/systems/si/dimensionless.hpp>
#include <boost/units/systems/si/length.hpp>
#include <boost/units/systems/si/temperature.hpp>
#include <boost/units/systems/si/velocity.hpp>
#include <gtest/gtest.h>

namespace quantities_test {

namespace units = boost::units;
namespace si = units::si;
using length = units::quantity<si::length>;
using miles_per_hour =
    units::divide_typeof_helper<units::us::mile_base_unit::unit_type, units::metric::hour_base_unit::unit_type>::type;

struct rule {
    units::quantity<si::velocity> speed;
    units::quantity<miles_per_hour, float> signed_speed;
    units::quantity<si::acceleration> braking;
    units::quantity<si::dimensionless> slope;
};
TAKT_DESCRIBE(rule, speed, signed_speed, braking, slope);

std::string file_with(const std::string& speed) {
    return "<takt-track version='1'><list property='rule'><entry at='1.5 km' speed='" + speed +
           "' signed_speed='80.4672 km/h' braking='3.6 km/h/s' slope='12.5 permil'/></list></takt-track>";
}

TEST(boost_units, quantities_are_positions_and_fields) {
    takt::track<length> line;
    line.properties<rule>().emplace(0.0 * si::meter).speed = 10.0 * si::meter_per_second;
    line.properties<rule>().emplace(100.0 * si::meter).speed = 30.0 * si::meter_per_second;
    EXPECT_EQ(line.properties<rule>().interpolate(25.0 * si::meter, &rule::speed)->value(), 15);
    line.reverse(0.0 * si::meter, 150.0 * si::meter);
    EXPECT_EQ(line.properties<rule>().minimum(0.0 * si::meter, 49.0 * si::meter, &rule::speed)->value(), 30);
}

TEST(boost_units, files_convert_on_reading_and_state_each_unit) {
    takt::track<length> line;
    ASSERT_TRUE(takt::parse_track<rule>(line, file_with("90 km/h")));
    const std::string text = *takt::format_track(line, takt::track_format::xml);
    EXPECT_NE(text.find(R"(at="1500 m" speed="25 m/s" signed_speed="50 mph" braking="1 m/s^2" slope="0.0125")"),
              std::string::npos)
        << text;
}

TEST(boost_units, a_distance_given_for_a_speed_is_an_error_in_a_file) {
    takt::track<length> line;
    EXPECT_EQ(takt::parse_track<rule>(line, file_with("90 km")).error().cause,
              "\"90 km\" has the wrong dimension: it cannot be converted to m/s");
}

TEST(boost_units, a_unit_with_an_offset_is_a_bare_number) {
    const takt::type_info& type = takt::type_of<units::quantity<units::absolute<si::temperature>>>();
    EXPECT_EQ(type.kind, takt::type_kind::floating);
    EXPECT_EQ(type.unit, nullptr);
}

} // namespace quantities_test
