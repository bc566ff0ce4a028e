#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Names the state that belongs to one system: its locals, inboxes and change marks.
// Hashes and saves hold a key as text, and this is the one place that spells and reads that text.
namespace takt::detail {

enum class system_part : std::uint8_t { none, local, events, removed, added, changed };

/// It points into strings that its owner keeps.
struct system_key {
    system_part part = system_part::none;
    std::string_view system = {};
    std::string_view subject = {}; ///< For marks, the stable name of their component. For a local, its name if any.
    unsigned ordinal = 1;          ///< Without a subject: which of the system's parts of that kind it is.

    [[nodiscard]] bool is_marks() const noexcept { return part == system_part::added || part == system_part::changed; }

    /// Such as "waves/local 2", "waves/local cooldown" or "draw/changed position".
    [[nodiscard]] std::string text() const;
    /// The same key, pointing into its `text`.
    [[nodiscard]] system_key within(std::string_view own_text) const noexcept;

    /// Nothing unless the text is that of a local or an inbox.
    static std::optional<system_key> of_slot(std::string_view text) noexcept;
    /// Names may hold anything, so the text of marks can have more than one reading.
    static std::vector<system_key> of_marks(std::string_view text);
};

} // namespace takt::detail
