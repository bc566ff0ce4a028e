#pragma once

#include <takt/assets/detail/track_file.hpp>
#include <takt/base/detail/byte_range.hpp>
#include <takt/base/result.hpp>
#include <takt/track/track.hpp>

#include <string>
#include <string_view>

// Tracks as XML and JSON. docs/track-files.md gives the format and its limits.
namespace takt {

/// Replaces `line` with the track in `bytes`, which are XML or JSON. `file` names them in errors.
/// Lists of the given `Properties` are read, with units converted; the others become unknown properties.
/// References to its lists stay valid. After an error `line` is untouched.
template <class... Properties, class Position>
result<> parse_track(track<Position>& line, std::string_view bytes, std::string_view file = {}) {
    static_assert((described<Properties> && ...), "each property in a track file needs a TAKT_DESCRIBE");
    track<Position> parsed;
    const result<> outcome =
        detail::parse_track(bytes, file, type_of<Position>(), {detail::list_reader_of<Position, Properties>(parsed)...},
                            detail::track_access::table(parsed));
    if (outcome) detail::track_access::table(line).take_entries(detail::track_access::table(parsed));
    return outcome;
}
template <class... Properties, class Position, detail::byte_range Bytes>
result<> parse_track(track<Position>& line, const Bytes& bytes, std::string_view file = {}) {
    return parse_track<Properties...>(line, detail::as_chars(bytes), file);
}

/// `parse_track` from a file: `takt::load_track<limit, gradient>(line, "line.xml")`.
template <class... Properties, class Position>
result<> load_track(track<Position>& line, std::string_view path) {
    const result<std::string> bytes = detail::read_track_file(path);
    if (!bytes) return bytes.error();
    return parse_track<Properties...>(line, *bytes, path);
}

/// Every list that has entries, and the unknown properties. A property without a TAKT_DESCRIBE is an error.
template <class Position>
result<std::string> format_track(const track<Position>& line, track_format format) {
    return detail::format_track(type_of<Position>(), detail::track_access::table(line), format);
}

/// `format_track` to a file whose name ends in `.xml` or `.json`. After an error the file is as it was.
template <class Position>
result<> save_track(const track<Position>& line, std::string_view path) {
    return detail::save_track(type_of<Position>(), detail::track_access::table(line), path);
}

} // namespace takt
