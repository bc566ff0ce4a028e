#pragma once

#include "ecs/storage/resource_slot.hpp"

#include <takt/app/detail/mode.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

// The enums that an app's systems use as modes, and what each system asks of them.
// All that lasts is in two resources of the world, so nothing here needs restoring.
namespace takt::detail {

struct mode_record {
    resource_slot& wanted; ///< The game's own resource.
    resource_slot& entered;
    std::int64_t (*number)(const void* mode) noexcept;
    /// Start-up or tick systems use it, so the app enters and leaves it. Frame systems alone must not change state.
    bool followed = false;
    std::optional<std::int64_t> changing = {}; ///< The mode whose `on_enter` or `on_leave` systems are running.

    [[nodiscard]] std::int64_t next() const noexcept { return wanted.value != nullptr ? number(wanted.value) : 0; }
    [[nodiscard]] std::optional<std::int64_t> current() const noexcept {
        if (!followed) return next();
        return entered.value != nullptr ? std::optional(number(entered.value)) : std::nullopt;
    }
    /// Such as "screen::paused".
    [[nodiscard]] std::string text(std::int64_t mode) const;
};

/// One call of `in_mode`.
struct mode_limit {
    const mode_record* of;
    std::vector<std::int64_t> modes;

    [[nodiscard]] bool holds() const noexcept {
        const std::optional<std::int64_t> now = of->current();
        return now && std::ranges::find(modes, *now) != modes.end();
    }
};

/// When an `on_enter` or `on_leave` system runs.
struct mode_change {
    const mode_record* of = nullptr; ///< Null for any other system.
    std::int64_t mode = 0;
    bool leaving = false;
};

} // namespace takt::detail
