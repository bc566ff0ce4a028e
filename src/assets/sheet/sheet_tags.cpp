#include "sheet_reader.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::sheets {
namespace {

std::string_view text_or_nothing(json_value value) { return value.is(json_kind::string) ? value.string() : ""; }

/// Aseprite did so from the summer of 2019 to the spring of 2022.
bool closes_gaps(std::string_view version) {
    const auto number_after = [&](std::string_view start) {
        return version.starts_with(start) ? number_in(version.substr(start.size())).value_or(0) : 0;
    };
    const std::size_t patch = number_after("1.2.");
    const std::size_t beta = number_after("1.3-beta");
    return (patch >= 14 && patch <= 34) || (beta >= 1 && beta <= 14);
}

std::vector<tag_range> tags_in(json_value list, bool may_be_empty) {
    std::vector<tag_range> tags;
    if (!list) return tags;
    if (list.size() > most_animations) list.fail(over_limit(most_animations, "animations"));
    std::size_t steps = 0;
    for (const json_value tag : list.array()) {
        if (list.failed()) break;
        const std::string_view name = name_in(tag.object()["name"]);
        const std::int64_t first = tag["from"].whole(0, most_frames);
        const std::int64_t length = tag["to"].whole(may_be_empty ? -1 : 0, most_frames) - first + 1;
        if (length < (may_be_empty ? 0 : 1))
            tag.fail("the tag " + in_quotes(name) + R"( ends before it starts: "to" is below "from")");
        steps += tags.emplace_back(tag_range{name, static_cast<std::size_t>(first), static_cast<std::size_t>(length)})
                     .length;
        if (steps > most_steps) tag.fail(over_limit(most_steps, "frames in all its animations"));
    }
    return tags;
}

void warn_of_tags(sprite_sheet_parts& sheet, const pack& from, json_value list, std::span<const tag_range> tags) {
    const timeline& found = from.origins;
    if (found.layered)
        warn(sheet, from, list,
             "the layers were exported apart (--split-layers), and each tag plays the first layer that has frames in "
             "it");
    if (found.frames.size() != from.frame_count)
        warn(sheet, from, list,
             "the frames were cut into cells (--split-grid), and each tag plays all its cells in turn");
    bool told_of_gaps = false;
    std::size_t index = 0;
    for (const json_value tag : list) {
        const std::size_t count = found.tags[index].count;
        const tag_range& range = tags[index++];
        if (count == 0)
            warn(sheet, from, tag,
                 "the tag " + in_quotes(range.name) +
                     " is left out, as none of its frames were exported (--tag, or Ignore Empty)");
        else if (count < range.length && !std::exchange(told_of_gaps, true))
            warn(sheet, from, tag,
                 "the tag " + in_quotes(range.name) + " has " + std::to_string(count) + " of its " +
                     std::to_string(range.length) +
                     " frames. A tag that lost frames to Ignore Empty (--ignore-empty) plays shorter");
    }
}

} // namespace

void read_timeline(sprite_sheet_parts& sheet, pack& from) {
    const json_value list = from.meta()["frameTags"];
    const json_value slices = from.meta()["slices"];
    if (list.size() == 0 && slices.size() == 0) return;

    export_facts facts;
    facts.closes_gaps = closes_gaps(text_or_nothing(from.meta()["version"]));
    facts.tags = tags_in(list, facts.closes_gaps);
    if (list.failed()) return;
    std::vector<std::string> names;
    for (const std::uint32_t start : std::span{from.starts}.first(from.starts.size() - 1))
        names.push_back(with_plain_spaces(sheet.frames[start].name));
    facts.names = split_names(std::vector<std::string_view>(names.begin(), names.end()));
    const std::string_view app = text_or_nothing(from.meta()["app"]);
    facts.from_aseprite = facts.names.standard || app.find("aseprite") != std::string_view::npos;

    from.origins = rebuild_timeline(facts);
    if (const std::optional<tag_fault>& fault = from.origins.fault) return list.at(fault->tag).fail(fault->cause);
    if (!from.origins.doubt.empty())
        warn(sheet, from, facts.tags.empty() ? slices : list, "in doubt: " + from.origins.doubt);
    if (!facts.tags.empty()) warn_of_tags(sheet, from, list, facts.tags);
}

} // namespace takt::detail::sheets
