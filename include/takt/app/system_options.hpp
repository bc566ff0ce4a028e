#pragma once

#include <takt/app/detail/system.hpp>

#include <cstdint>
#include <string_view>

namespace takt {

/// \cond
namespace detail {
void order_system(engine& app, system_record& system, std::string_view other, bool after);
void set_period(engine& app, system_record& system, std::uint64_t period, std::uint64_t offset);
void pin_system(engine& app, system_record& system);
} // namespace detail
/// \endcond

/// What adding a system returns, to say more about it: `app.on_tick("think", think).every(10).after("sense");`.
template <class Runtime, phase When>
class system_options {
public:
    /// \cond
    system_options(detail::engine& app, detail::system_record& system) noexcept : app_(&app), system_(&system) {}
    /// \endcond

    /// This and `before` override the order of adding. The other system may be added later. An unknown name, a cycle
    /// or an order that the stages rule out is a broken precondition at the next step or frame.
    system_options after(std::string_view other) const {
        detail::order_system(*app_, *system_, other, true);
        return *this;
    }

    system_options before(std::string_view other) const {
        detail::order_system(*app_, *system_, other, false);
        return *this;
    }

    /// Runs in the ticks whose number leaves `offset` when divided by `period`.
    system_options every(std::uint64_t period, std::uint64_t offset = 0) const {
        static_assert(When == phase::tick, "every() is for tick systems");
        detail::set_period(*app_, *system_, period, offset);
        return *this;
    }

    /// Runs only if `condition` is true at the system's turn. A condition is written like a system, returns bool and
    /// only reads. All conditions of a system must hold.
    template <class Condition>
    system_options when(Condition condition) const {
        detail::add_condition(*app_, *system_, [&](detail::binder& bind) {
            return detail::bind_system<Runtime, When, true>(condition, bind);
        });
        return *this;
    }

    /// Runs on the thread that calls `step` or `frame`. Its parallel loops still spread.
    system_options pinned() const {
        detail::pin_system(*app_, *system_);
        return *this;
    }

private:
    detail::engine* app_;
    detail::system_record* system_;
};

} // namespace takt
