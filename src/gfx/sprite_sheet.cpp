#include "sprite_sheet_access.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <numeric>

namespace takt {
namespace {

template <class Item>
std::vector<std::uint32_t> order_by_name(const std::vector<Item>& items) {
    std::vector<std::uint32_t> order(items.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        const int comparison = items[a].name.compare(items[b].name);
        return comparison != 0 ? comparison < 0 : a < b;
    });
    return order;
}

template <class Item>
result<std::uint32_t> find_by_name(const std::vector<Item>& items, const std::vector<std::uint32_t>& order,
                                   std::string_view name, const std::string& file, const std::string& noun) {
    const auto found =
        std::partition_point(order.begin(), order.end(), [&](std::uint32_t i) { return items[i].name < name; });
    if (found != order.end() && items[*found].name == name) return *found;

    constexpr std::size_t most_listed = 100;
    std::string known = items.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(items.size(), most_listed); ++i)
        known.append(i == 0 ? "" : ", ").append(detail::in_quotes(items[i].name));
    if (items.size() > most_listed) known += " and " + std::to_string(items.size() - most_listed) + " more";
    return error{file, {}, "no " + noun + " is named " + detail::in_quotes(name) + "; the sheet has " + known};
}

detail::sprite_cycle cycle_of(const sprite_animation& animation, const std::vector<sprite_frame>& frames) {
    detail::require(!animation.frames.empty() && animation.frames.size() <= detail::longest_animation,
                    "an animation must have from 1 to 1,000,000 frames");
    using enum sprite_direction;
    detail::sprite_cycle cycle{animation.frames, {}};
    if (animation.direction == reverse || animation.direction == pingpong_reverse)
        std::reverse(cycle.frames.begin(), cycle.frames.end());
    if (animation.direction == pingpong || animation.direction == pingpong_reverse)
        for (std::size_t i = animation.frames.size() - 1; i > 1; --i) cycle.frames.push_back(cycle.frames[i - 1]);

    std::int64_t end = 0;
    for (const std::uint32_t frame : cycle.frames) {
        detail::require(frame < frames.size(), "an animation's frames must be frames of its sheet");
        cycle.ends.push_back(end += frames[frame].duration.count());
    }
    return cycle;
}

} // namespace

sprite_sheet::sprite_sheet(sprite_sheet_parts parts)
    : parts_(std::move(parts)), frames_by_name_(order_by_name(parts_.frames)),
      animations_by_name_(order_by_name(parts_.animations)) {
    for (sprite_frame& frame : parts_.frames) {
        detail::require(frame.image < parts_.images.size(), "a frame's image must be an image of its sheet");
        detail::require(frame.duration >= detail::shortest_frame && frame.duration <= detail::longest_frame,
                        "a frame must last from a microsecond to an hour");
        if (frame.source_size == pixel_size{}) frame.source_size = {frame.area.w, frame.area.h};
    }
    const auto same_name = [&](std::uint32_t a, std::uint32_t b) {
        return parts_.animations[a].name == parts_.animations[b].name;
    };
    detail::require(std::adjacent_find(animations_by_name_.begin(), animations_by_name_.end(), same_name) ==
                        animations_by_name_.end(),
                    "the animations of a sheet must have different names");
    for (const sprite_animation& animation : parts_.animations) cycles_.push_back(cycle_of(animation, parts_.frames));
}

result<std::uint32_t> sprite_sheet::find_frame(std::string_view name) const {
    return find_by_name(parts_.frames, frames_by_name_, name, parts_.file, "frame");
}

result<std::uint32_t> sprite_sheet::find_animation(std::string_view name) const {
    return find_by_name(parts_.animations, animations_by_name_, name, parts_.file, "animation");
}

std::span<const std::uint32_t> sprite_sheet::cycle(std::uint32_t animation) const {
    return detail::sprite_sheet_access::cycle(*this, animation).frames;
}

} // namespace takt
