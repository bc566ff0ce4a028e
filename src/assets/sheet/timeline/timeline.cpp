#include "timeline.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::sheets {

bool breaks_order(const tag_range& before, const tag_range& after) noexcept {
    return after.from < before.from ||
           (after.from == before.from && after.length > before.length && before.length != 0);
}

title_index::title_index(std::span<const std::string> titles) {
    for (std::size_t i = 0; i < titles.size(); ++i) sources_[titles[i]].push_back(i);
}

std::optional<std::size_t> title_index::find(std::string_view name, std::size_t least) const {
    const std::string words = words_of(name);
    const std::vector<std::size_t>* longest = nullptr;
    for (std::size_t end = 0, count = 0; end < words.size() && count < most_words; ++count) {
        end = std::min(words.find(' ', end + 1), words.size());
        if (const auto found = sources_.find(std::string_view{words}.substr(0, end)); found != sources_.end())
            longest = &found->second;
    }
    if (longest == nullptr) return std::nullopt;
    const auto next = std::ranges::lower_bound(*longest, least);
    return next == longest->end() ? std::nullopt : std::optional{*next};
}

void place_tags(timeline& found, std::span<const tag_range> tags, std::span<const std::size_t> sources,
                std::span<const std::size_t> anchors) {
    const std::vector<frame_origin>& frames = found.frames;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> earliest;
    for (std::size_t i = 0; i < frames.size(); ++i) earliest.try_emplace({frames[i].source, frames[i].position}, i);

    for (std::size_t i = 0; i < tags.size(); ++i) {
        const tag_range& tag = tags[i];
        std::size_t anchor = anchors.empty() ? no_index : anchors[i];
        if (anchor == no_index) {
            const auto last = earliest.lower_bound({sources[i], tag.end()});
            for (auto at = earliest.lower_bound({sources[i], tag.from}); at != last; ++at)
                anchor = std::min(anchor, at->second);
        }
        frame_span span;
        if (anchor != no_index) {
            const auto belongs = [&](const frame_origin& frame) {
                return frame.pass == frames[anchor].pass && frame.position >= tag.from && frame.position < tag.end();
            };
            span.first = anchor;
            while (span.first > 0 && belongs(frames[span.first - 1])) --span.first;
            while (span.first + span.count < frames.size() && belongs(frames[span.first + span.count])) ++span.count;
        }
        found.tags.push_back(span);
        found.missing += tag.length - span.count;
    }
}

timeline several_sources_fault(std::span<const tag_range> tags, std::size_t tag) {
    timeline refused;
    refused.fault = {tag, "cannot tell which frames the tag " + in_quotes(tags[tag].name) +
                              " means: the sheet is made from several sources, and a tag counts from the start of "
                              "its own. " +
                              std::string{naming_advice}};
    return refused;
}

timeline timeline_as_written(const export_facts& facts) {
    const std::size_t count = facts.names.list.size();
    timeline written;
    written.titles.emplace_back();
    for (std::size_t i = 0; i < count; ++i) written.frames.push_back({0, 0, i});
    for (std::size_t i = 0; i < facts.tags.size(); ++i) {
        const tag_range& tag = facts.tags[i];
        written.tags.push_back({tag.from, tag.length});
        if (tag.end() > count && !written.fault)
            written.fault = {i, "the tag " + in_quotes(tag.name) + " ends at frame " + std::to_string(tag.end() - 1) +
                                    ", but the sheet's frames are 0 to " + std::to_string(count - 1) +
                                    ". The names do not say which frames were left out: the last ones by Ignore Empty "
                                    "(--ignore-empty), or others by --frame-range or --tag. Export all frames, or with "
                                    "--split-tags and without --filename-format"};
    }
    return written;
}

timeline guess_as_written(const export_facts& facts) {
    timeline written = timeline_as_written(facts);
    if (facts.from_aseprite)
        written.doubt = "the names do not show the tags' frames, so their numbers are taken to count all frames. That "
                        "is wrong after --ignore-empty, --frame-range or --tag";
    return written;
}

timeline rebuild_timeline(const export_facts& facts) {
    // "walk 0.aseprite" names a source, even if it has a tag "walk". Other names hold a tag if they seem to.
    const bool sources_first = facts.names.standard && !facts.names.by_tag;
    std::optional<timeline> found = sources_first ? timeline_by_sources(facts) : timeline_by_tags(facts);
    if (found && !found->fault) return *std::move(found);
    std::optional<timeline> other = sources_first ? timeline_by_tags(facts) : timeline_by_sources(facts);
    if (other && !other->fault && (!found || (sources_first && other->missing == 0))) return *std::move(other);
    if (found) return *std::move(found);
    if (other) return *std::move(other);

    const std::vector<tag_range>& tags = facts.tags;
    for (std::size_t i = 1; i < tags.size(); ++i)
        if (tags[i].from == 0 && tags[i - 1].from > 0 && tags[0].from == 0) return several_sources_fault(tags, i);
    return guess_as_written(facts);
}

} // namespace takt::detail::sheets
