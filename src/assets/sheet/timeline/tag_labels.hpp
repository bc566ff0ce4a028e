// Finds the name of a tag in the name of a frame.
#pragma once

#include "timeline.hpp"

namespace takt::detail::sheets {

/// The tags that share a name, by their places in the list.
struct namesakes {
    std::vector<std::size_t> tags;
    std::size_t furthest_end = 0;
    bool any_single = false;
};

/// A frame's name, once its tag is found in it.
struct labelled_name {
    const namesakes* label = nullptr; ///< Null for a frame outside all tags.
    std::string words;                ///< All but the number.
    std::string title;                ///< The same without the tag. Empty if the tag's name takes it up.
    std::optional<std::size_t> number;
};

/// The tags by the words of their names.
using tag_names = std::map<std::string, namesakes, std::less<>>;

[[nodiscard]] tag_names names_of_tags(std::span<const tag_range> tags);
/// One for each frame. They point into `tags`.
[[nodiscard]] std::vector<labelled_name> label_frames(const frame_names& frames, const tag_names& tags);

} // namespace takt::detail::sheets
