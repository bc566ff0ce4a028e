#include "tag_labels.hpp"

#include <algorithm>
#include <tuple>

namespace takt::detail::sheets {
namespace {

/// How a format counts: {tagframe} and split tags from the tag's start, {frame} from the source's.
struct counting {
    bool from_tag;
    std::size_t base;
};

std::size_t skipped_positions(const timeline& found) {
    std::size_t skipped = 0;
    for (std::size_t i = 0; i < found.frames.size(); ++i) {
        const frame_origin& frame = found.frames[i];
        const bool follows = i != 0 && found.frames[i - 1].pass == frame.pass;
        skipped += frame.position - (follows ? found.frames[i - 1].position + 1 : 0);
    }
    return skipped;
}

class label_reader {
public:
    label_reader(const export_facts& facts, std::span<const labelled_name> names, counting how)
        : facts_(facts), tags_(facts.tags), names_(names), how_(how), anchors_(tags_.size(), no_index),
          sources_(tags_.size(), no_index) {
        for (std::size_t i = 0; i < tags_.size(); ++i)
            groups_.push_back(i == 0 ? 0 : groups_.back() + (breaks_order(tags_[i - 1], tags_[i]) ? 1 : 0));
    }

    std::optional<timeline> run() && {
        for (std::size_t i = 0; i < names_.size(); ++i)
            if (!add_frame(i)) return std::nullopt;
        if (open_tag_) return several_sources_fault(tags_, *open_tag_);
        if (const std::optional<std::size_t> open = adopt_hidden_tags()) return several_sources_fault(tags_, *open);
        place_tags(found_, tags_, sources_, anchors_);
        if (facts_.names.by_tag) leave_out_parts();
        if (is_in_doubt())
            found_.doubt = "the names do not show which source each tag has, as after --tag or --ignore-empty. The "
                           "tags were given to the first frames that they fit. " +
                           std::string{naming_advice};
        return std::move(found_);
    }

private:
    /// Which of its namesakes a layer has reached.
    struct cursor {
        std::size_t turn = 0;
        std::size_t last_position = 0;
    };
    struct name_state {
        std::size_t taken = 0;
        std::size_t first_of_title = 0;
        std::string_view title;
        std::map<std::string_view, cursor> layers;
    };

    [[nodiscard]] std::optional<std::size_t> position_in(const tag_range& tag, std::optional<std::size_t> number,
                                                         std::size_t next) const {
        const std::size_t position = number ? *number - how_.base + (how_.from_tag ? tag.from : 0) : next;
        return position >= tag.from && position < tag.end() ? std::optional{position} : std::nullopt;
    }

    /// Tags of one name take their turns: the next begins where the count starts again or the title changes.
    std::optional<std::pair<std::size_t, std::size_t>> choose_tag(std::size_t frame) {
        const labelled_name& name = names_[frame];
        const std::vector<std::size_t>& tags = name.label->tags;
        name_state& state = states_[name.label];
        if (state.title != name.title) state = {state.taken, state.taken, name.title, {}};
        const auto [entry, fresh] =
            state.layers.try_emplace(facts_.names.list[frame].layer, cursor{state.first_of_title});
        cursor& at = entry->second;
        if (!fresh) {
            const auto position = position_in(tags_[tags[at.turn]], name.number, at.last_position + 1);
            if (position && position > at.last_position) return std::pair{tags[at.turn], at.last_position = *position};
            ++at.turn;
        }
        if (at.turn >= tags.size()) {
            // More runs than tags: layers under a format of the user's own, or a source that lacks the tag.
            if (tags.size() > 1) open_tag_ = tags.front();
            found_.layered = true;
            at.turn = tags.size() - 1;
        }
        constexpr std::size_t most_skipped = 100;
        for (const std::size_t last = std::min(tags.size(), at.turn + most_skipped); at.turn < last; ++at.turn) {
            const tag_range& tag = tags_[tags[at.turn]];
            const std::optional<std::size_t> position = position_in(tag, name.number, tag.from);
            if (!position) continue;
            state.taken = std::max(state.taken, at.turn + 1);
            return std::pair{tags[at.turn], at.last_position = *position};
        }
        return std::nullopt;
    }

    [[nodiscard]] bool same_source(std::size_t frame, std::size_t tag, std::size_t position) const {
        if (frame == 0 || (tag != no_index && group_ != no_index && groups_[tag] != group_)) return false;
        const labelled_name& name = names_[frame];
        const labelled_name& before = names_[frame - 1];
        if (!name.title.empty() && !before.title.empty()) return name.title == before.title;
        const bool one_prefix = name.title.empty() && before.title.empty() && name.words != before.words &&
                                name.words.find(' ') != std::string::npos &&
                                first_word(name.words) == first_word(before.words);
        return (one_prefix || position > found_.frames.back().position) && starts_with_title(name, before) &&
               starts_with_title(before, name);
    }

    /// With --tagname-format, "hero_walk:0" has no title of its own, and goes with the untagged "hero_:7".
    static bool starts_with_title(const labelled_name& name, const labelled_name& other) {
        return other.title.empty() || starts_with_words(name.words, other.title);
    }

    bool add_frame(std::size_t frame) {
        const labelled_name& name = names_[frame];
        if (name.number && *name.number < how_.base) return false;
        std::size_t tag = no_index;
        std::size_t position = name.number.value_or(how_.base) - how_.base;
        if (name.label != nullptr) {
            const auto chosen = choose_tag(frame);
            if (!chosen) return false;
            std::tie(tag, position) = *chosen;
        }

        const bool stays = same_source(frame, tag, position);
        if (!stays) {
            found_.titles.emplace_back(name.title.empty() ? first_word(name.words) : name.title);
            group_ = no_index;
        }
        const bool same_layer = stays && facts_.names.list[frame].layer == facts_.names.list[frame - 1].layer;
        const bool same_pass = same_layer && position > found_.frames.back().position;
        found_.layered = found_.layered || (stays && !same_layer);
        const std::size_t pass = frame == 0 ? 0 : found_.frames.back().pass + (same_pass ? 0 : 1);
        found_.frames.push_back({found_.titles.size() - 1, pass, position});
        frame_tags_.push_back(tag);
        if (tag == no_index) return true;
        group_ = groups_[tag];
        if (anchors_[tag] == no_index) {
            anchors_[tag] = frame;
            sources_[tag] = found_.titles.size() - 1;
        }
        return true;
    }

    [[nodiscard]] bool is_named_after(std::size_t tag, std::size_t source) const {
        const std::string words = words_of(tags_[tag].name);
        return words != found_.titles[source] && starts_with_words(words, found_.titles[source]);
    }

    [[nodiscard]] bool has_several_sources() const { return found_.titles.size() > 1 || groups_.back() != 0; }

    /// For each source, whether none of its frames is named after a tag.
    [[nodiscard]] std::vector<bool> plain_sources() const {
        std::vector<bool> is_plain(found_.titles.size(), true);
        for (std::size_t i = 0; i < names_.size(); ++i)
            if (frame_tags_[i] != no_index) is_plain[found_.frames[i].source] = false;
        return is_plain;
    }

    /// A frame is named after the shortest tag around it. So a tag without frames of its name may lie behind its
    /// neighbours in the list, whose source it then shares. Returns one that could as well belong to plain frames.
    std::optional<std::size_t> adopt_hidden_tags() {
        std::vector<std::size_t> next_named(tags_.size() + 1, no_index);
        for (std::size_t i = tags_.size(); i-- > 0;) next_named[i] = anchors_[i] != no_index ? i : next_named[i + 1];
        const std::vector<bool> is_plain = plain_sources();
        const title_index titles{found_.titles};
        const bool any_plain = std::ranges::find(is_plain, true) != is_plain.end();

        std::size_t widest = no_index;
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            const auto source_of = [&](std::size_t other) {
                return other != no_index && groups_[other] == groups_[i] ? sources_[other] : no_index;
            };
            const std::size_t earlier = source_of(widest);
            const std::size_t later = source_of(next_named[i]);
            const std::size_t titled =
                facts_.names.by_tag ? titles.find(tags_[i].name, 0).value_or(no_index) : no_index;
            if (anchors_[i] != no_index) {
                if (earlier != later || tags_[i].end() > tags_[widest].end()) widest = i;
            } else if (titled != no_index && is_named_after(i, titled)) {
                sources_[i] = titled;
            } else if (later != no_index && (later == earlier || is_named_after(i, later))) {
                sources_[i] = later;
            } else if (earlier != no_index && is_named_after(i, earlier)) {
                sources_[i] = earlier;
            } else if (later != no_index && tags_[next_named[i]].from < tags_[i].end()) {
                sources_[i] = later;
                guessed_ = guessed_ || earlier != no_index;
            } else if (earlier != no_index && tags_[i].from < tags_[widest].end()) {
                if (earlier + 1 < is_plain.size() && is_plain[earlier + 1]) return i;
                sources_[i] = earlier;
                guessed_ = guessed_ || earlier + 1 < is_plain.size();
            } else if (earlier == no_index && later == no_index && any_plain) {
                return i;
            }
        }
        return std::nullopt;
    }

    /// With --tag, a tag around the exported one would get only a part of its frames.
    void leave_out_parts() {
        const std::vector<bool> is_plain = plain_sources();
        for (std::size_t i = 0; i < tags_.size(); ++i)
            if (anchors_[i] == no_index && sources_[i] != no_index && !is_plain[sources_[i]] &&
                found_.tags[i].count < tags_[i].length)
                found_.missing += std::exchange(found_.tags[i], {}).count;
    }

    /// Whether the tag got frames of another tag's name, with no title to show that both have one source.
    [[nodiscard]] bool borrows_blindly(std::size_t tag) const {
        const std::string words = words_of(tags_[tag].name);
        const frame_span span = found_.tags[tag];
        for (std::size_t i = span.first; i < span.first + span.count; ++i)
            if (frame_tags_[i] != tag && names_[i].title.empty() && first_word(names_[i].words) != first_word(words))
                return true;
        return false;
    }

    [[nodiscard]] bool is_in_doubt() const {
        bool titled = true;
        bool borrowed = false;
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            titled = titled && (anchors_[i] == no_index || is_named_after(i, sources_[i]));
            borrowed = borrowed || borrows_blindly(i);
        }
        const bool namesakes_met =
            std::ranges::any_of(states_, [](const auto& state) { return state.first->tags.size() > 1; });
        if (guessed_ || (found_.missing != 0 && namesakes_met)) return true;
        if (borrowed && (titled || has_several_sources() || skipped_positions(found_) != 0)) return true;
        return found_.missing != 0 && has_several_sources() && !titled && !facts_.names.by_tag;
    }

    const export_facts& facts_;
    std::span<const tag_range> tags_;
    std::span<const labelled_name> names_;
    counting how_;
    std::vector<std::size_t> anchors_; ///< Of each tag, the first frame that is named after it.
    std::vector<std::size_t> sources_;
    std::vector<std::size_t> groups_; ///< Of each tag. Tags of different groups have different sources.
    std::vector<std::size_t> frame_tags_;
    std::map<const namesakes*, name_state> states_;
    std::size_t group_ = no_index;
    bool guessed_ = false;
    std::optional<std::size_t> open_tag_;
    timeline found_;
};

/// Whether the frames inside tags, counted through the sheet, are just those named after them.
bool confirm_the_numbers(std::span<const tag_range> tags, std::span<const labelled_name> names) {
    std::vector<bool> confirmed(names.size());
    std::map<std::size_t, const namesakes*> labels;
    for (const labelled_name& name : names)
        if (name.label != nullptr && !labels.contains(name.label->tags.front()))
            for (const std::size_t tag : name.label->tags) labels.emplace(tag, name.label);
    for (std::size_t tag = 0; tag < tags.size(); ++tag) {
        if (tags[tag].end() > names.size()) return false;
        const auto label = labels.find(tag);
        for (std::size_t i = tags[tag].from; i < tags[tag].end(); ++i) {
            if (names[i].label == nullptr) return false;
            if (label != labels.end() && names[i].label == label->second) confirmed[i] = true;
        }
    }
    for (std::size_t i = 0; i < names.size(); ++i)
        if (names[i].label != nullptr && !confirmed[i]) return false;
    return true;
}

} // namespace

std::optional<timeline> timeline_by_tags(const export_facts& facts) {
    const tag_names tags = names_of_tags(facts.tags);
    const std::vector<labelled_name> names = label_frames(facts.names, tags);
    if (std::ranges::none_of(names, &labelled_name::label)) return std::nullopt;

    // Of the ways to count that fit, the one that needs the fewest frames to be missing.
    const auto cost = [](const timeline& found) {
        return found.fault ? no_index : found.missing + skipped_positions(found);
    };
    std::optional<timeline> best;
    bool rivals = false;
    for (const counting how : {counting{true, 0}, counting{false, 0}, counting{true, 1}, counting{false, 1}}) {
        if (best && facts.names.by_tag && !best->fault) break;
        std::optional<timeline> found = label_reader{facts, names, how}.run();
        if (!found) continue;
        rivals = rivals || (best && !best->fault && !found->fault && best->frames != found->frames);
        if (!best || cost(*found) < cost(*best)) best = std::move(found);
    }
    // Other tools, and people who correct a file, count the frames of the sheet.
    const bool numbers_are_sources = facts.from_aseprite && !facts.closes_gaps;
    const bool settled = best && !best->fault && (best->missing == 0 || numbers_are_sources);
    if (!settled && !facts.names.by_tag && confirm_the_numbers(facts.tags, names)) return guess_as_written(facts);
    if (best && rivals && best->doubt.empty())
        best->doubt = "the numbers in the names could be {frame} or {tagframe}, from 0 or from 1, if --ignore-empty "
                      "left frames out. Export without --filename-format";
    return best;
}

} // namespace takt::detail::sheets
