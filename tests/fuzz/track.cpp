#include "fuzz.hpp"

#include <assets/track/timeline.hpp>

namespace fuzz_track {

takt::result<> parse(timeline::track& line, std::string_view bytes) {
    return takt::parse_track<timeline::cue, timeline::pace>(line, bytes);
}

void read(std::string_view bytes) {
    timeline::track line;
    line.properties<timeline::pace>().forward().add({}, {7});
    if (const takt::result<> outcome = parse(line, bytes); !outcome) {
        fuzz::expect(line.properties<timeline::pace>().forward().values()[0].beats == 7, "the track is untouched");
        return fuzz::expect_clear(outcome.error());
    }
    for (const takt::track_format format : {takt::track_format::json, takt::track_format::xml}) {
        const takt::result<std::string> text = takt::format_track(line, format);
        if (!text) { // an unknown property may have a key that is no XML name
            fuzz::expect(format == takt::track_format::xml && !line.unknown_properties().empty(), text.error().cause);
            continue;
        }
        timeline::track again;
        fuzz::expect(timeline::failure(parse(again, *text)).empty(), "what is saved can be loaded:\n" + *text);
        fuzz::expect(again.unknown_properties() == line.unknown_properties(), "unknown properties survive");
        // XML has no kinds of value, so an unknown property may be spelled another way the second time.
        if (format == takt::track_format::json || line.unknown_properties().empty())
            fuzz::expect(*takt::format_track(again, format) == *text, "it round-trips:\n" + *text);
    }
}

std::vector<std::string> xml_seeds() {
    return {R"(<takt-track version="1"><list property="x"><entry at="1" a="&#65;">b<c><![CDATA[d]]></c></entry></list>)"
            R"(<list property="pace" direction="forward"><entry at="1.5 km/mph*60^2"><beats>1e3</beats></entry></list>)"
            "</takt-track>"};
}

std::vector<std::string> json_seeds() {
    return {
        R"({"format":"takt-track","version":1,"lists":[{"property":"x","entries":[{"a":[1.5,null,{"b":"\u00e9"}]}]},)"
        R"({"property":"pace","direction":"backward","entries":[{"at":"2 min","beats":"nan"}]}]})"};
}

const fuzz::target xml{"track_xml", read, xml_seeds};
const fuzz::target json{"track_json", read, json_seeds};

} // namespace fuzz_track
