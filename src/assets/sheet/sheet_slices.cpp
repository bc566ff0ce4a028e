#include "sheet_reader.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <set>

namespace takt::detail::sheets {
namespace {

sprite_slice slice_in(json_value entry) {
    sprite_slice slice{std::string{name_in(entry.object()["name"])}};
    for (const json_value given : entry["keys"].array()) {
        if (entry.failed()) break;
        sprite_slice::key& key = slice.keys.emplace_back();
        key.frame = static_cast<std::uint32_t>(given.object()["frame"].whole(0, most_frames));
        key.bounds = rect_in(given["bounds"]);
        if (const json_value center = given["center"]) key.center = rect_in(center);
        if (const json_value pivot = given["pivot"]) key.pivot = point_in(pivot);
    }
    if (!std::ranges::is_sorted(slice.keys, {}, &sprite_slice::key::frame))
        std::ranges::sort(slice.keys, {}, &sprite_slice::key::frame);
    return slice;
}

/// Slices are listed source by source. One belongs to the source that it is named after, and a name that repeats
/// starts the next source.
class slice_owners {
public:
    slice_owners(const timeline& found, std::span<const sprite_slice> slices)
        : slices_(slices), lengths_(found.titles.size()) {
        for (const frame_origin& frame : found.frames)
            lengths_[frame.source] = std::max(lengths_[frame.source], frame.position + 1);
        const title_index titles{found.titles};
        std::size_t least = 0;
        for (const sprite_slice& slice : slices)
            least = named_.emplace_back(titles.find(slice.name, least)).value_or(least);
    }

    /// The earliest or latest source that each slice can have. Empty if there is no way.
    [[nodiscard]] std::vector<std::size_t> choose(bool latest, bool keys_must_fit) const {
        std::vector<std::size_t> owners(slices_.size());
        std::set<std::string_view> seen;
        std::size_t step = 0;
        for (std::size_t n = 0; n < slices_.size(); ++n) {
            const std::size_t i = latest ? slices_.size() - 1 - n : n;
            const sprite_slice& slice = slices_[i];
            for (;; ++step, seen.clear()) {
                if (step == lengths_.size()) return {};
                owners[i] = latest ? lengths_.size() - 1 - step : step;
                const bool fits = !keys_must_fit || slice.keys.empty() || slice.keys.back().frame < lengths_[owners[i]];
                if (named_[i] ? named_[i] == owners[i] : fits && !seen.contains(slice.name)) break;
            }
            seen.insert(slice.name);
        }
        return owners;
    }

private:
    std::span<const sprite_slice> slices_;
    std::vector<std::size_t> lengths_;
    std::vector<std::optional<std::size_t>> named_;
};

std::vector<std::size_t> owners_of(sprite_sheet_parts& sheet, const pack& from, json_value list,
                                   std::span<const sprite_slice> slices) {
    std::vector<std::size_t> first_source(slices.size());
    if (from.origins.titles.size() == 1) return first_source;
    const slice_owners owners{from.origins, slices};
    std::vector<std::size_t> earliest = owners.choose(false, false);
    const std::vector<std::size_t> latest = owners.choose(true, false);
    if (!earliest.empty() && earliest == latest) return earliest;

    const auto open = static_cast<std::size_t>(std::ranges::mismatch(earliest, latest).in1 - earliest.begin());
    warn(sheet, from, list.at(open),
         "cannot tell which source the slice " + in_quotes(slices[open].name) +
             " belongs to, as the sheet is made from several and --list-slices does not say. It was given to the first "
             "that it fits. Start the name of each slice with the title of its file");
    if (std::vector<std::size_t> fitting = owners.choose(false, true); !fitting.empty()) return fitting;
    return earliest.empty() ? first_source : earliest;
}

/// The keys that give each exported frame of a source what `keys` gave it there. `passes` are that source's.
std::vector<sprite_slice::key> keys_in_sheet(std::span<const sprite_slice::key> keys, const pack& from,
                                             std::span<const frame_span> passes) {
    const std::span<const frame_origin> frames = from.origins.frames;
    std::vector<sprite_slice::key> placed;
    std::size_t in_force = 0; // how many keys lie at or before the last frame
    for (const frame_span& pass : passes) {
        for (std::size_t i = pass.first, end = pass.first + pass.count; i < end;) {
            const auto passed = static_cast<std::size_t>(
                std::ranges::upper_bound(keys, frames[i].position, {}, &sprite_slice::key::frame) - keys.begin());
            if (std::exchange(in_force, passed) != passed)
                placed.emplace_back(passed == 0 ? sprite_slice::key{} : keys[passed - 1]).frame = from.starts[i];
            if (passed == keys.size()) break;
            const auto rest = frames.subspan(i, end - i);
            i += static_cast<std::size_t>(
                std::ranges::lower_bound(rest, keys[passed].frame, {}, &frame_origin::position) - rest.begin());
        }
    }
    return placed;
}

} // namespace

void read_slices(sprite_sheet_parts& sheet, const pack& from, std::size_t& steps) {
    const json_value list = from.meta()["slices"];
    if (!list) return;
    std::vector<sprite_slice> slices;
    for (const json_value entry : list.array())
        if (!list.failed()) slices.push_back(slice_in(entry));
    if (list.failed() || slices.empty()) return;

    const std::vector<frame_origin>& frames = from.origins.frames;
    std::vector<std::vector<frame_span>> passes(from.origins.titles.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (i == 0 || frames[i].pass != frames[i - 1].pass) passes[frames[i].source].push_back({i, 0});
        ++passes[frames[i].source].back().count;
    }
    const bool unchanged =
        frames.back() == frame_origin{0, 0, from.frame_count - 1} && frames.size() == from.frame_count;
    const std::vector<std::size_t> owners = owners_of(sheet, from, list, slices);
    for (std::size_t i = 0; i < slices.size(); ++i) {
        sprite_slice& slice = slices[i];
        if (unchanged) {
            for (sprite_slice::key& key : slice.keys) key.frame += from.first_frame;
        } else {
            steps += slice.keys.size() * passes[owners[i]].size();
            if (steps > most_steps)
                return list.fail(over_limit(most_steps, "keys of slices in all its layers and tags"));
            if (!slice.keys.empty()) slice.keys = keys_in_sheet(slice.keys, from, passes[owners[i]]);
        }
        sheet.slices.push_back(std::move(slice));
    }
}

} // namespace takt::detail::sheets
