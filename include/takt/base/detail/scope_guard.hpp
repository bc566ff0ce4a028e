#pragma once

namespace takt::detail {

/// Runs an action when the scope ends, unless dismissed. Unlike `try`, it also compiles without exceptions.
template <class Action>
class scope_guard {
public:
    explicit scope_guard(Action action) noexcept : action_(static_cast<Action&&>(action)) {}
    scope_guard(const scope_guard&) = delete;
    scope_guard& operator=(const scope_guard&) = delete;
    ~scope_guard() {
        if (armed_) action_();
    }

    void dismiss() noexcept { armed_ = false; }

private:
    Action action_;
    bool armed_ = true;
};

} // namespace takt::detail
