#include "timeline.hpp"

#include <algorithm>

namespace takt::detail::sheets {
namespace {

/// How the numbers in the names become positions.
struct numbering {
    std::size_t base;
    bool by_rank;     ///< Numbers only tell where a source starts, and gaps mean nothing.
    bool sees_layers; ///< "hero (body)" and "hero (hat)" are one source, not two.
};

struct source_list {
    timeline found;
    std::vector<std::size_t> lengths; ///< Up to the last frame that was exported.
    bool gaps = false;                ///< So empty frames were ignored, and a source may be longer than it seems.
};

source_list list_sources(const frame_names& names, numbering how) {
    source_list sources;
    timeline& found = sources.found;
    std::optional<std::size_t> last_number;
    for (std::size_t i = 0; i < names.list.size(); ++i) {
        const frame_name& name = names.list[i];
        const std::optional<std::size_t> number = number_in(name.digits);
        const bool layered = how.sees_layers && !name.layer.empty();
        std::string title = words_of(layered ? name.text() : name.text() + " " + std::string{name.layer});
        const bool same_title =
            i != 0 && title == found.titles.back() && name.layer.empty() == names.list[i - 1].layer.empty();
        const bool counts_on = number ? last_number && number > last_number : !last_number && !names.standard;
        const bool same_pass = same_title && counts_on && name.layer == names.list[i - 1].layer;
        if (!same_pass && !(same_title && layered)) {
            found.titles.push_back(std::move(title));
            sources.lengths.push_back(0);
        } else if (!same_pass) {
            found.layered = true;
        }
        const std::size_t rank = same_pass ? found.frames.back().position + 1 : 0;
        const std::size_t position = number && !how.by_rank ? *number - how.base : rank;
        const std::size_t pass = i == 0 ? 0 : found.frames.back().pass + (same_pass ? 0 : 1);
        found.frames.push_back({found.titles.size() - 1, pass, position});
        sources.gaps = sources.gaps || position != rank;
        sources.lengths.back() = std::max(sources.lengths.back(), position + 1);
        last_number = number;
    }
    // A layer that ends before another has lost its last frames.
    for (std::size_t i = 0; i < found.frames.size(); ++i) {
        const frame_origin& frame = found.frames[i];
        const bool ends_pass = i + 1 == found.frames.size() || found.frames[i + 1].pass != frame.pass;
        sources.gaps = sources.gaps || (ends_pass && frame.position + 1 < sources.lengths[frame.source]);
    }
    return sources;
}

/// Tags that follow each other in the list, and belong to one source.
struct tag_group {
    std::size_t first;
    std::size_t frames_needed;
};

std::vector<tag_group> groups_of(std::span<const tag_range> tags, bool zero_always_restarts) {
    std::vector<tag_group> groups;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (i == 0 || breaks_order(tags[i - 1], tags[i]) ||
            (tags[i].from == 0 && (zero_always_restarts || tags[i].name == tags[i - 1].name)))
            groups.push_back({i, 0});
        groups.back().frames_needed = std::max(groups.back().frames_needed, tags[i].end());
    }
    return groups;
}

/// Gives each group, in order, the first source left that is long enough. Empty if they do not all fit.
std::vector<std::size_t> fit(std::span<const tag_group> groups, std::span<const std::size_t> lengths,
                             bool from_the_end) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < lengths.size() && chosen.size() < groups.size(); ++i) {
        const std::size_t source = from_the_end ? lengths.size() - 1 - i : i;
        if (groups[from_the_end ? groups.size() - 1 - chosen.size() : chosen.size()].frames_needed <= lengths[source])
            chosen.push_back(source);
    }
    if (chosen.size() < groups.size()) chosen.clear();
    if (from_the_end) std::ranges::reverse(chosen);
    return chosen;
}

class tag_assigner {
public:
    tag_assigner(const export_facts& facts, numbering how)
        : facts_(facts), tags_(facts.tags), sources_(list_sources(facts.names, how)), owners_(tags_.size()) {}

    std::optional<timeline> run() && {
        if (sources_.lengths.size() == 1 && sources_.gaps && groups_of(tags_, false).size() > 1)
            sources_.found.doubt = "the tags seem to come from several sources, but the frames from one, as when "
                                   "--ignore-empty leaves nothing of a file";
        if (sources_.lengths.size() == 1 || tags_.empty()) return finish();
        if (assign_by_title()) return finish();
        // Without a source to spare, the order of the tags leaves no choice.
        if (const auto groups = groups_of(tags_, false); groups.size() == sources_.lengths.size()) {
            assign(groups, fit(groups, std::vector(groups.size(), no_index), false));
            return finish();
        }
        for (const bool zero_always_restarts : {true, false}) {
            const std::vector<tag_group> groups = groups_of(tags_, zero_always_restarts);
            const std::vector<std::size_t> earliest = fit(groups, sources_.lengths, false);
            if (earliest.empty()) continue;
            // Under a format of the user's own, one set of tags for several runs of frames is usual for layers.
            const bool perhaps_layers = groups.size() == 1 && !facts_.names.standard;
            if (perhaps_layers && !facts_.from_aseprite) return std::nullopt;
            const std::vector<std::size_t> latest = fit(groups, sources_.lengths, true);
            const auto open = static_cast<std::size_t>(std::ranges::mismatch(earliest, latest).in1 - earliest.begin());
            if (open != groups.size() && !perhaps_layers) return several_sources_fault(tags_, groups[open].first);
            assign(groups, earliest);
            sources_.found.doubt = "the frames come from " + std::to_string(sources_.lengths.size()) +
                                   " sources or layers, and the tags were given to those that they fit. " +
                                   std::string{naming_advice};
            return finish();
        }
        if (sources_.gaps && facts_.names.standard) return several_sources_fault(tags_, 0);
        return std::nullopt;
    }

private:
    bool assign_by_title() {
        const title_index titles{sources_.found.titles};
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            const std::size_t least = i == 0 ? 0 : owners_[i - 1] + (breaks_order(tags_[i - 1], tags_[i]) ? 1 : 0);
            const std::optional<std::size_t> source = titles.find(tags_[i].name, least);
            if (!source) return false;
            owners_[i] = *source;
        }
        return true;
    }

    void assign(std::span<const tag_group> groups, std::span<const std::size_t> sources) {
        for (std::size_t i = 0, group = 0; i < tags_.size(); ++i) {
            if (group + 1 < groups.size() && groups[group + 1].first == i) ++group;
            owners_[i] = sources[group];
        }
    }

    /// A tag may reach past its source's last frame only if empty frames were plainly ignored.
    std::optional<timeline> finish() {
        for (std::size_t i = 0; i < tags_.size(); ++i)
            if (!sources_.gaps && tags_[i].end() > sources_.lengths[owners_[i]]) return std::nullopt;
        place_tags(sources_.found, tags_, owners_, {});
        return std::move(sources_.found);
    }

    const export_facts& facts_;
    std::span<const tag_range> tags_;
    source_list sources_;
    std::vector<std::size_t> owners_;
};

std::optional<timeline> read_with(const export_facts& facts, std::size_t base, bool by_rank) {
    // One source has one sorted list of tags. With several, "orc (red)" and "orc (blue)" may be two files.
    const auto groups = groups_of(facts.tags, false).size();
    const bool files = groups > 1 && list_sources(facts.names, {base, by_rank, true}).lengths.size() < groups;
    if (files)
        if (auto found = tag_assigner{facts, {base, by_rank, false}}.run(); found && !found->fault) return found;
    return tag_assigner{facts, {base, by_rank, true}}.run();
}

void add_doubt(std::optional<timeline>& found, std::string_view doubt) {
    if (found && found->doubt.empty()) found->doubt = doubt;
}

} // namespace

std::optional<timeline> timeline_by_sources(const export_facts& facts) {
    const frame_names& names = facts.names;
    if (names.by_tag && !facts.tags.empty()) return std::nullopt;
    if (names.in_order && !names.standard) return timeline_as_written(facts);
    if (!facts.from_aseprite) return facts.tags.empty() ? timeline_as_written(facts) : read_with(facts, 0, true);

    // Even those versions left the numbers alone for a layer that has no cel in a frame.
    if (facts.closes_gaps && names.list.front().layer.empty() && list_sources(names, {0, false, true}).gaps) {
        if (std::optional<timeline> found = read_with(facts, 0, true); found && !found->fault) {
            found->frames = list_sources(names, {0, false, true}).found.frames; // slices were never adjusted
            add_doubt(found, "this version of Aseprite took the frames that --ignore-empty left out off the tags' "
                             "numbers, so those are taken as written");
            return found;
        }
    }

    std::size_t least = no_index;
    for (const frame_name& name : names.list) least = std::min(least, number_in(name.digits).value_or(no_index));
    if (least == 0 || least == no_index) return read_with(facts, 0, false);

    // No frame has the number 0: either the first ones were empty, or the format counts from elsewhere.
    const source_list shifted = list_sources(names, {least, false, true});
    const std::size_t base = shifted.gaps ? 1 : least;
    std::optional<timeline> found = read_with(facts, base, false);
    const bool possible = found && !found->fault && (found->missing == 0 || shifted.gaps);
    if (possible && (!names.standard || (!shifted.gaps && shifted.lengths.size() > 1))) {
        add_doubt(found, "the frames are taken to count from " + std::to_string(base) +
                             ", as with {frame1} in --filename-format. If --ignore-empty left out the first ones, "
                             "tags and slices are too late");
        return found;
    }
    found = read_with(facts, 0, false);
    if (!names.standard || (possible && least == 1))
        add_doubt(found, "the first frames are taken to have been left out by --ignore-empty. If --filename-format has "
                         "{frame1}, tags and slices are too early: use {frame}");
    return found;
}

} // namespace takt::detail::sheets
