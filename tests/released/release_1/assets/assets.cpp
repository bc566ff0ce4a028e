#include "../check.hpp"
#include "timeline.hpp"

#include <takt/assets/read_sprite_sheet.hpp>
#include <takt/assets/track_file.hpp>

#include <cmath>

namespace assets_names {

using namespace timeline;

static_assert(int(takt::track_format::xml) == 0 && int(takt::track_format::json) == 1);

CASE(track_files_load_whole_and_are_written_the_same) {
    const std::string xml = check::read(check::kept("track.xml")), json = check::read(check::kept("track.json"));
    CHECK(*check::ok(takt::format_track(make(), takt::track_format::xml)) == xml);
    CHECK(takt::save_track(make(), "written.json") && check::read("written.json") == json);
    for (const char* name : {"track.xml", "track.json"}) {
        track line;
        check::ok(takt::load_track<cue, pace<double>, beat>(line, check::kept(name)));
        const cue& loud = *line.properties<cue>().at(2s);
        CHECK(loud.feeling == mood::sad && loud.sizes->u64 == UINT64_MAX && std::signbit(loud.sizes->f64));
        CHECK(line.properties<pace<double>>().backward().at(1s)->beats == 2 && line.unknown_properties().empty());
        CHECK(*takt::format_track(line, takt::track_format::xml) == xml);
        CHECK(*takt::format_track(line, takt::track_format::json) == json);
    }
    track partly;
    check::ok(takt::parse_track<cue, pace<double>>(partly, xml, "track.xml"));
    CHECK(partly.unknown_properties() == std::vector<std::string>{"timeline.beat"});
}

CASE(sprite_sheets_are_read) {
    const std::string path = check::kept("sheet.json"), bytes = check::read(path);
    const takt::sprite_sheet_options options{20};
    CHECK(options.frames_per_second == 20);
    const auto read = [&](std::string_view) { return takt::result<std::string>(bytes); };
    for (const auto& sheet :
         {check::ok(takt::read_sprite_sheet(path, options)), check::ok(takt::parse_sprite_sheet(bytes, path, options)),
          check::ok(takt::read_sprite_sheet(path, read, options))}) {
        CHECK(sheet->frames().size() == 3 && sheet->frames()[1].duration == 80ms &&
              sheet->frames()[2].duration == 50ms);
        CHECK(sheet->animations()[0].frames == std::vector<std::uint32_t>{1, 2} &&
              sheet->slices()[0].keys[0].frame == 1);
        CHECK(sheet->images()[0].path.ends_with("sheet.png") && sheet->warnings().empty());
    }
}

} // namespace assets_names
