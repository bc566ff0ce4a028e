#include "sheet_reader.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace takt::detail::sheets {
namespace {

sprite_direction direction_in(json_value value) {
    if (!value) return sprite_direction::forward;
    const std::string_view word = value.string();
    if (word == "reverse") return sprite_direction::reverse;
    if (word == "pingpong") return sprite_direction::pingpong;
    if (word == "pingpong_reverse") return sprite_direction::pingpong_reverse;
    if (word != "forward") value.expected("forward, reverse, pingpong or pingpong_reverse");
    return sprite_direction::forward;
}

std::uint32_t repeat_in(json_value value) {
    if (!value) return 0;
    constexpr std::string_view expected = "a whole number of repeats from 0 to 1000000000";
    const double count = loose_number(value, 0, 1e9, expected);
    if (std::trunc(count) != count) value.expected(expected);
    return static_cast<std::uint32_t>(count);
}

class animation_reader {
public:
    explicit animation_reader(sprite_sheet_parts& sheet) noexcept : sheet_(sheet) {}

    void read_tags(const pack& from, json_value list) {
        if (!has_room(list.array(), list.size(), 0)) return;
        std::size_t index = 0;
        for (const json_value tag : list) {
            const frame_span span = from.origins.tags[index++];
            sprite_animation animation{
                std::string{tag["name"].string()}, {}, direction_in(tag["direction"]), repeat_in(tag["repeat"])};
            if (span.count == 0) continue;
            const std::uint32_t first = from.starts[span.first];
            const std::uint32_t count = from.starts[span.first + span.count] - first;
            if (!has_room(tag, 1, count)) return;
            animation.frames.resize(count);
            std::iota(animation.frames.begin(), animation.frames.end(), first);
            // A tag that repeats is dropped but counts, since a few bytes can name every frame again.
            if (!add(from, tag, std::move(animation))) steps_ += count;
        }
    }

    void read_lists(const pack& from, json_value lists) {
        if (frames_.empty()) index_frames();
        for (const json_value list : lists.object()) {
            if (list.key().size() > longest_name) list.fail(over_limit(longest_name, "bytes in one name"));
            if (list.array().size() == 0) list.fail("the animation has no frames");
            if (!has_room(list, 1, list.size())) return;
            sprite_animation animation{std::string{list.key()}};
            for (const json_value name : list) animation.frames.push_back(frame_named(name));
            add(from, list, std::move(animation));
        }
    }

    /// Gives the later animations of one name the first free name of "walk#2", "walk#3", ...
    void rename_repeats() {
        for (const repeated& each : repeats_) {
            std::string& name = sheet_.animations[each.index].name;
            std::size_t& number = names_[name].last_number;
            std::string unique;
            do unique = name + "#" + std::to_string(++number);
            while (!names_.try_emplace(unique).second);
            warn(sheet_, *each.from, each.where,
                 "an earlier animation is also named " + in_quotes(name) + ", so this one is " + in_quotes(unique));
            name = unique;
        }
    }

private:
    struct name_use {
        std::size_t first = 0;
        std::size_t last_number = 1;
    };
    struct repeated {
        std::size_t index;
        const pack* from;
        json_value where;
    };
    struct frame_use {
        std::uint32_t index;
        bool ambiguous;
    };

    bool has_room(json_value where, std::size_t animations, std::size_t steps) {
        if (sheet_.animations.size() + animations > most_animations)
            where.fail(over_limit(most_animations, "animations"));
        if (steps_ + steps > most_steps) where.fail(over_limit(most_steps, "frames in all its animations"));
        return !where.failed();
    }

    /// False if the sheet has this very animation already.
    bool add(const pack& from, json_value where, sprite_animation animation) {
        const auto [use, fresh] = names_.try_emplace(animation.name, name_use{sheet_.animations.size()});
        if (!fresh) {
            // Every pack of a set may list the same animation.
            const sprite_animation& first = sheet_.animations[use->second.first];
            if (first.frames == animation.frames && first.direction == animation.direction &&
                first.repeat == animation.repeat)
                return false;
            repeats_.push_back({sheet_.animations.size(), &from, where});
        }
        steps_ += animation.frames.size();
        sheet_.animations.push_back(std::move(animation));
        return true;
    }

    void index_frames() {
        for (std::uint32_t i = 0; i < sheet_.frames.size(); ++i) {
            const sprite_frame& frame = sheet_.frames[i];
            frame_use& use = frames_.try_emplace(frame.name, frame_use{i, false}).first->second;
            const sprite_frame& first = sheet_.frames[use.index];
            if (first.area != frame.area || first.offset != frame.offset || first.image != frame.image)
                use.ambiguous = true;
        }
    }

    [[nodiscard]] std::uint32_t frame_named(json_value name) const {
        const auto found = frames_.find(name.string());
        if (found != frames_.end() && !found->second.ambiguous) return found->second.index;
        if (!name.failed())
            name.fail((found == frames_.end() ? "no frame is named " : "several different frames are named ") +
                      in_quotes(name.string()));
        return 0;
    }

    sprite_sheet_parts& sheet_;
    std::size_t steps_ = 0;
    std::map<std::string, name_use> names_;
    std::map<std::string_view, frame_use> frames_;
    std::vector<repeated> repeats_;
};

} // namespace

void read_animations(sprite_sheet_parts& sheet, std::span<const pack> packs) {
    animation_reader reader{sheet};
    for (const pack& from : packs) {
        if (const json_value tags = from.meta()["frameTags"]) reader.read_tags(from, tags);
        if (const json_value lists = from.document.root()["animations"]) reader.read_lists(from, lists);
        if (from.document.failed()) return;
    }
    reader.rename_repeats();
    if (sheet.animations.empty()) {
        sprite_animation& all = sheet.animations.emplace_back();
        all.name = "default";
        all.frames.resize(sheet.frames.size());
        std::iota(all.frames.begin(), all.frames.end(), 0U);
    }
}

} // namespace takt::detail::sheets
