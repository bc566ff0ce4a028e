#pragma once

// The protocol's methods, in the four groups of docs/explorer-rpc.md.
// Each only translates between JSON and `inspect`.

#include "call.hpp"

#include <span>

namespace takt::detail::explore {

struct method {
    enum class access : std::uint8_t {
        looks,
        controls, ///< It pauses, runs or restores the app.
        edits,
    };

    std::string_view name;
    std::string_view parameters; ///< The names that it takes, separated by spaces.
    access use;
    json (*run)(const call&);
};

[[nodiscard]] std::span<const method> looking_methods() noexcept;
[[nodiscard]] std::span<const method> editing_methods() noexcept;
[[nodiscard]] std::span<const method> time_methods() noexcept;
[[nodiscard]] std::span<const method> figure_methods() noexcept;

[[nodiscard]] json status_of(service& app);
/// `parameters` may be null.
[[nodiscard]] json run_method(service& app, std::string_view name, const json* parameters);

} // namespace takt::detail::explore
