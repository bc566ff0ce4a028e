#pragma once

#include "inspect/time/comparison.hpp"
#include "panel.hpp"

#include <array>
#include <optional>

namespace takt::detail::inspector {

/// What differs between the app's tick and another of the history.
class changes_panel {
public:
    void show(panel_context& context);
    /// Lets go of its snapshots.
    void rest() noexcept { changes_.reset(); }

private:
    void show_group(panel_context& context, const comparison::group& group) const;

    std::optional<std::uint64_t> chosen_; ///< Without it, the tick before.
    bool only_selected_ = false;
    std::optional<comparison> changes_;
    std::array<std::uint64_t, 3> compared_{}; ///< The two ticks, and the app's revision.
};

/// A slider over the ticks of a history that is not empty. True if the user moved it.
bool tick_slider(const char* label, const std::string& caption, std::uint64_t& tick, const history& ticks);

} // namespace takt::detail::inspector
