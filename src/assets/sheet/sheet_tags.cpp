// When Aseprite exports several source files into one sheet, it lists all their frames, then all their tags, and
// each tag counts from the first frame of its own source. Nothing says where a source starts but the frames' names.

#include "sheet_reader.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace takt::detail::sheets {
namespace {

constexpr std::string_view separators = " _-:#/.()[]";

/// "hero (body) 12.aseprite" has the stem "hero (body" and the number 12.
struct frame_name {
    std::string_view stem;
    std::optional<std::size_t> number;
    bool names_source = false; ///< It ends as Aseprite's own files do.
};

frame_name split(std::string_view name) {
    frame_name parts;
    parts.names_source = name.ends_with(".ase") || name.ends_with(".aseprite");
    if (parts.names_source || name.ends_with(".png") || name.ends_with(".gif")) name = name.substr(0, name.rfind('.'));
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (std::size_t number = 0;
        std::from_chars(name.data() + digits, name.data() + name.size(), number).ec == std::errc{})
        parts.number = number;
    name = name.substr(0, digits);
    parts.stem = name.substr(0, name.find_last_not_of(separators) + 1);
    return parts;
}

struct run {
    std::size_t start;
    std::size_t length;
};

template <class Breaks>
std::vector<run> runs_of(std::span<const frame_name> names, Breaks breaks) {
    std::vector<run> runs;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i == 0 || breaks(names[i - 1], names[i])) runs.push_back({i, 0});
        ++runs.back().length;
    }
    return runs;
}

bool count_restarts(const frame_name& before, const frame_name& after) {
    return before.number && after.number ? *after.number <= *before.number : before.stem != after.stem;
}

/// For each tag, the start of a run of frames that is as long as the tag and named after it, as "hero_walk:0" is
/// after "walk". Tags of one name and length take such runs in turn.
std::vector<std::optional<std::size_t>> match_by_name(std::span<const tag_range> tags,
                                                      std::span<const frame_name> names) {
    struct candidates {
        std::vector<std::size_t> starts;
        std::size_t taken = 0;
    };
    std::map<std::pair<std::size_t, std::string_view>, candidates> wanted;
    const auto key_of = [](const tag_range& tag) {
        return std::pair{tag.length(), tag.name.substr(0, tag.name.find_last_not_of(separators) + 1)};
    };
    for (const tag_range& tag : tags) wanted.try_emplace(key_of(tag));

    const auto breaks = [](const frame_name& a, const frame_name& b) {
        return a.stem != b.stem || count_restarts(a, b);
    };
    const std::vector<run> runs = runs_of(names, breaks);
    for (const run& each : runs) {
        // The longest ending wins, so that the frames of "fast_walk" are not taken for "walk".
        std::string_view ending = names[each.start].stem;
        for (int words = 0; words < 16 && !ending.empty(); ++words) {
            if (const auto found = wanted.find({each.length, ending}); found != wanted.end()) {
                found->second.starts.push_back(each.start);
                break;
            }
            ending.remove_prefix(std::min(ending.find_first_of(separators), ending.size() - 1) + 1);
        }
    }

    std::vector<std::optional<std::size_t>> starts(tags.size());
    for (std::size_t i = 0; i < tags.size(); ++i) {
        candidates& list = wanted[key_of(tags[i])];
        if (list.taken < list.starts.size()) starts[i] = list.starts[list.taken++];
    }
    return starts;
}

/// A tag that has no frames of its name, such as one that holds others, goes with its neighbours if they agree.
tag_placement place_by_name(std::span<const tag_range> tags, std::span<const std::optional<std::size_t>> named) {
    tag_placement placed;
    const auto shift_of = [&](std::size_t i) { return named[i].value_or(0) - tags[i].from; };
    std::size_t next = 0;
    std::optional<std::size_t> previous;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        while (next < tags.size() && (next < i || !named[next])) ++next;
        if (named[i])
            previous = i;
        else if (!previous || next == tags.size() || shift_of(*previous) != shift_of(next))
            return {.starts = {}, .doubt = {}, .ambiguous = i};
        placed.starts.push_back(tags[i].from + shift_of(next));
    }
    return placed;
}

/// The tags of one source. Aseprite orders them by `from`, and puts an outer tag before those inside it.
struct tag_group {
    std::size_t first;
    std::size_t frames_needed;
};

std::vector<tag_group> groups_of(std::span<const tag_range> tags, bool zero_always_restarts) {
    std::vector<tag_group> groups;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const tag_range& tag = tags[i];
        if (i == 0 || tag.from < tags[i - 1].from || (tag.from == tags[i - 1].from && tag.to > tags[i - 1].to) ||
            (zero_always_restarts && tag.from == 0))
            groups.push_back({i, 0});
        groups.back().frames_needed = std::max(groups.back().frames_needed, tag.to + 1);
    }
    return groups;
}

/// Gives each group, in order, the first source left that is long enough. Empty if they do not all fit.
std::vector<std::size_t> fit(std::vector<tag_group> groups, std::vector<run> sources, bool from_the_end) {
    if (from_the_end) {
        std::ranges::reverse(groups);
        std::ranges::reverse(sources);
    }
    std::vector<std::size_t> starts;
    for (const run& source : sources)
        if (starts.size() < groups.size() && groups[starts.size()].frames_needed <= source.length)
            starts.push_back(source.start);
    if (starts.size() < groups.size()) starts.clear();
    if (from_the_end) std::ranges::reverse(starts);
    return starts;
}

tag_placement as_written(std::span<const tag_range> tags, std::string doubt = {}) {
    tag_placement placed{{}, std::move(doubt)};
    for (const tag_range& tag : tags) placed.starts.push_back(tag.from);
    return placed;
}

/// For names such as "hero 0.aseprite", which tell the source and not the tag.
tag_placement place_by_source(std::span<const tag_range> tags, const std::vector<run>& sources, bool surely_sources) {
    for (const bool zero_always_restarts : {true, false}) {
        const std::vector<tag_group> groups = groups_of(tags, zero_always_restarts);
        const std::vector<std::size_t> earliest = fit(groups, sources, false);
        if (earliest.empty()) continue;
        if (groups.size() == 1 && !surely_sources) break;
        const std::vector<std::size_t> latest = fit(groups, sources, true);
        tag_placement placed;
        for (std::size_t i = 0, group = 0; i < tags.size(); ++i) {
            if (group + 1 < groups.size() && groups[group + 1].first == i) ++group;
            if (earliest[group] != latest[group]) return {.starts = {}, .doubt = {}, .ambiguous = i};
            placed.starts.push_back(earliest[group] + tags[i].from);
        }
        if (!surely_sources || groups.size() < sources.size())
            placed.doubt = "the frames come from " + std::to_string(sources.size()) +
                           " sources, and the tags were given to those that they fit";
        return placed;
    }
    // No source can hold them, so the indices count all frames, unless they plainly start again.
    for (std::size_t i = 1; i < tags.size(); ++i)
        if (tags[i].from == 0 && tags[i - 1].from > 0 && tags[0].from == 0)
            return {.starts = {}, .doubt = {}, .ambiguous = i};
    return as_written(tags);
}

/// Whether these are the layers of one source: "hero (body) 0", ..., "hero (hat) 0", ...
bool are_layers(const std::vector<run>& sources, std::span<const frame_name> names) {
    const auto title = [&](const run& source) {
        const std::string_view stem = names[source.start].stem;
        return stem.substr(0, stem.find(" ("));
    };
    return std::ranges::all_of(sources, [&](const run& source) {
        return title(source) != names[source.start].stem && title(source) == title(sources.front());
    });
}

} // namespace

tag_placement place_tags(std::span<const tag_range> tags, std::span<const sprite_frame> frames) {
    if (tags.empty() || frames.empty()) return as_written(tags);
    std::vector<frame_name> names;
    for (const sprite_frame& frame : frames) names.push_back(split(frame.name));
    const bool surely_sources = std::ranges::all_of(names, &frame_name::names_source);

    const std::vector<run> sources = runs_of(names, count_restarts);
    if (sources.size() == 1) {
        const std::size_t counted = names.back().number.value_or(0) - names.front().number.value_or(0);
        const bool gaps = surely_sources && counted >= names.size();
        return as_written(tags, gaps ? "the numbers of the frames have gaps; if empty frames were left out of the "
                                       "export, the tags may name the wrong frames"
                                     : "");
    }

    const std::vector<std::optional<std::size_t>> named = match_by_name(tags, names);
    std::size_t confirmed = 0;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (named[i] && named[i] != tags[i].from) {
            tag_placement placed = place_by_name(tags, named);
            // A source that happens to be named like one of its tags is no evidence about the others.
            return placed.ambiguous && surely_sources ? place_by_source(tags, sources, true) : placed;
        }
        if (named[i]) ++confirmed;
    }
    if (confirmed == tags.size() || (confirmed > 0 && groups_of(tags, true).size() == 1)) return as_written(tags);
    if (are_layers(sources, names))
        return as_written(tags, "the layers were exported apart, and the tags name the frames of the first");
    return place_by_source(tags, sources, surely_sources);
}

} // namespace takt::detail::sheets
