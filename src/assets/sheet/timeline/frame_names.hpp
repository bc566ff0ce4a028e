// Takes the names of exported frames apart. The timeline is rebuilt from these parts.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takt::detail::sheets {

/// "hero (body) #walk 12.aseprite" has the stem "hero #walk ", the digits "12" and the layer "body".
struct frame_name {
    std::string stem;
    std::string_view digits;
    std::string_view rest; ///< What follows the digits, without the extension.
    std::string_view layer;

    [[nodiscard]] std::string text() const { return stem + std::string{rest}; }
};

struct frame_names {
    std::vector<frame_name> list;
    bool standard = false; ///< They have the shape that Aseprite gives them without --filename-format.
    bool by_tag = false;   ///< They are standard and have a "#tag", as --tag and --split-tags write it.
    bool in_order = false; ///< Each holds its own index, counted from 0.
};

[[nodiscard]] frame_names split_names(std::span<const std::string_view> names);

/// Nothing if there are no digits, or too many to count frames.
[[nodiscard]] std::optional<std::size_t> number_in(std::string_view digits) noexcept;

/// `text` with a space for each no-break space, which an editor or a web page may have put there.
[[nodiscard]] std::string with_plain_spaces(std::string_view text);
/// `text` with one space for each run of separators, so that "hero #walk" and "hero_walk" are the same.
[[nodiscard]] std::string words_of(std::string_view text);
[[nodiscard]] bool starts_with_words(std::string_view words, std::string_view start) noexcept;
[[nodiscard]] inline std::string_view first_word(std::string_view words) noexcept {
    return words.substr(0, words.find(' '));
}

/// How many words of a name are tried as a title or a tag.
inline constexpr std::size_t most_words = 16;

} // namespace takt::detail::sheets
