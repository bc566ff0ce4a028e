#pragma once

#include <takt/ecs/detail/context.hpp>

namespace takt {

/// Marks a scope inside a system, or inside its parallel loops, for the app's `profiler`:
/// `const takt::profile_zone zone{"broad phase"};`. Without a profiler, or outside a system, it does nothing.
class [[nodiscard]] profile_zone {
public:
    /// `name` must stay in place as long as the app, as a literal does.
    explicit profile_zone(const char* name) noexcept
        : watcher_(detail::calling_thread().current != nullptr ? detail::calling_thread().current->watcher : nullptr) {
        if (watcher_ != nullptr) [[unlikely]]
            watcher_->begin(name);
    }
    profile_zone(const profile_zone&) = delete;
    profile_zone& operator=(const profile_zone&) = delete;
    ~profile_zone() {
        if (watcher_ != nullptr) [[unlikely]]
            watcher_->end();
    }

private:
    const detail::path_watcher* watcher_;
};

} // namespace takt
