#include "fuzz.hpp"

#include <rail/drive.hpp>
#include <rail/line_file.hpp>
#include <rail/report.hpp>

namespace fuzz_rail {

constexpr std::string_view short_path = R"(schema_version: "2022.05"
paths:
- id: a
  characteristic_sections: &rows [[0, 40, 0], [20, 10, 30], [50, 40, 0]]
  points_of_interest: [[10, x, rear]]
- {id: b, characteristic_sections: *rows}
- {id: c, characteristic_sections: [{position: 9, speed: 5}, {position: 1, resistance: 2}]}
)";

constexpr std::string_view short_ttobench = R"({"stops": {"unit": "km", "values": [0, 0.02, 0.06]},
"speed limits": {"units": {"position": "m", "velocity": "m/s"}, "values": [[0, 9], [30, 4]]},
"gradients": {"units": {"position": "m", "slope": "permil"}, "values": [[0, -3], [7, 20]]},
"curvatures": {"units": {"position": "m", "radius at start": "m", "radius at end": "km"},
"values": [[0, "infinity", 0.3]]}})";

constexpr std::string_view short_stock = R"({"schema_version": "2022.05",
"trains": [{"id": "t", "name": "t", "formation": ["u"]}],
"vehicles": [{"id": "u", "name": "u", "vehicle_type": "multiple unit", "length": 9, "mass": 9, "a_braking": -1,
"tractive_effort": [[0, 9000], [50, 3000]]}]})";

/// Only the start of the run, since a whole one may take days.
void drive_briefly(const rail::line& line, const rail::train& train) {
    if (line.properties<rail::speed_limit>().forward().empty()) return;
    const rail::plan planned = rail::make_plan(line, rail::places_of(line), train);
    rail::motion moving;
    rail::journal log;
    rail::drive(planned, moving, log, rail::seconds(30));
    fuzz::expect(moving.position >= rail::distance{} && moving.position <= planned.length, "it stays on the line");
    fuzz::expect(moving.velocity >= rail::speed{} && moving.velocity <= train.top_speed * 1.001, "it keeps its limit");
}

void read_line(std::string_view bytes) {
    static const rail::train train = rail::assemble(std::vector{*rail::parse_stock(short_stock)})->front();
    takt::result<rail::line_file> read = rail::parse_line(bytes);
    if (!read) return fuzz::expect_clear(read.error());
    rail::line& line = read->line;
    drive_briefly(line, train);
    line.erase_unknown_properties();
    line.reverse({}, rail::route_of(line).length);
    drive_briefly(line, train);
    if (line.properties<rail::speed_limit>().forward().empty()) return;
    fuzz::expect(rail::svg_plot({line, {}, {}}).ends_with("</svg>\n"), "it can be plotted");
}

void read_stock(std::string_view bytes) {
    static const rail::line line = rail::parse_line(short_path)->line;
    const takt::result<rail::stock_file> stock = rail::parse_stock(bytes);
    if (!stock) return fuzz::expect_clear(stock.error());
    const takt::result<std::vector<rail::train>> trains = rail::assemble({&*stock, 1});
    if (!trains) return fuzz::expect_clear(trains.error());
    drive_briefly(line, trains->back());
}

const fuzz::target lines{"rail_line", read_line,
                         [] { return std::vector{std::string(short_path), std::string(short_ttobench)}; }};
const fuzz::target stock{"rail_stock", read_stock, [] { return std::vector{std::string(short_stock)}; }};

} // namespace fuzz_rail
