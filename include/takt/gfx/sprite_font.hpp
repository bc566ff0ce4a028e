#pragma once

#include <takt/gfx/sprite_atlas.hpp>

#include <string_view>
#include <vector>

namespace takt {

/// Letters that are frames of a sheet, for `draw_list::text`. Each takes the width of its untrimmed frame.
/// It never changes, so threads may share it.
class sprite_font {
public:
    /// Draws nothing.
    sprite_font() = default;

    /// The letters are the frames named `prefix` and one character: with "font_", "font_A" and "font_é".
    /// A sheet that has none is an error. A missing lower-case ASCII letter is drawn as its capital, a missing space
    /// as a gap, and anything else as '?', or as a gap without that.
    static result<sprite_font> make(const sprite_sheet& sheet, const sprite_atlas& atlas, std::string_view prefix);

    /// The size of UTF-8 text at a scale of 1. '\n' starts a new line.
    [[nodiscard]] vec2 measure(std::string_view text) const noexcept;

private:
    friend class draw_list;

    struct letter {
        std::uint32_t code = 0; ///< The bytes of its UTF-8.
        float width = 0;
        texture_region region{};
    };

    /// The letter that starts `text`, which loses it.
    [[nodiscard]] const letter& take(std::string_view& text) const noexcept;
    [[nodiscard]] const letter* find(std::uint32_t code) const noexcept;

    std::vector<letter> letters_; ///< By code.
    letter gap_;
    float line_height_ = 0;
};

} // namespace takt
