#pragma once

// Lua's string patterns, matched with a count of steps: Lua's own matcher can run for years inside one call.
// `string.find`, `match`, `gmatch` and `gsub` use it.

#include "stack.hpp"

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

namespace takt::detail::scripting {

class pattern {
public:
    /// Raises an error for a malformed one. Unless `may_anchor`, a `^` at its start is a letter.
    pattern(lua_State* lua, std::string_view text, bool may_anchor);

    struct range {
        std::size_t begin = 0, end = 0;
    };
    /// The first match in `subject` that begins at `from` or later, and does not end at `not_ending_at`.
    std::optional<range> search(std::string_view subject, std::size_t from,
                                std::size_t not_ending_at = std::string_view::npos);

    [[nodiscard]] bool anchored() const noexcept { return anchored_; }
    [[nodiscard]] std::size_t captures() const noexcept { return captures_.size(); }
    /// Of the last match. Without captures, the whole match is the first.
    void push_capture(std::size_t index) const;
    /// Returns how many.
    [[nodiscard]] int push_captures() const;

private:
    using letter_set = std::bitset<256>;
    enum class item_kind : std::uint8_t { letter, opening, closing, earlier_capture, balanced, frontier, end };
    struct item {
        item_kind kind = item_kind::letter;
        char repeat = 0; ///< Of a letter: one of `?*+-`, or zero.
        char open = 0, close = 0;
        std::size_t capture = 0;
        letter_set letters = {};
    };
    struct capture : range {
        bool is_position = false;
        bool closed = false;
    };

    item read_item(std::string_view& rest);
    item read_bracket(char bracket, std::string_view rest);
    letter_set read_set(std::string_view& rest) const;
    [[nodiscard]] bool letter_fits(const item& wanted, std::size_t at) const noexcept;
    [[nodiscard]] std::optional<std::size_t> end_of_balanced(const item& wanted, std::size_t at) const;
    std::optional<std::size_t> step(const item& wanted, std::size_t at);
    std::optional<std::size_t> match(std::size_t first_item, std::size_t at);

    lua_State* lua_;
    std::vector<item> items_;
    std::vector<capture> captures_;
    bool anchored_;
    std::string_view subject_;
    range whole_;
};

} // namespace takt::detail::scripting
