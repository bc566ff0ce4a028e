#pragma once

#include <takt/app/detail/mode.hpp>
#include <takt/app/detail/system.hpp>

#include <cstdint>
#include <string_view>

namespace takt {

/// \cond
namespace detail {
void order_system(engine& app, system_record& system, std::string_view other, bool after);
void set_period(engine& app, system_record& system, std::uint64_t period, std::uint64_t offset);
void pin_system(engine& app, system_record& system);
void join_group(engine& app, system_record& system, std::string_view name);
/// No other system of the app ever has this number, so it tells whether the system has been removed.
std::uint64_t number_of(const system_record& system) noexcept;
system_record& system_numbered(engine& app, std::uint64_t number);
} // namespace detail
/// \endcond

/// What adding a system returns, to say more about it: `app.on_tick("think", think).every(10).after("sense");`.
/// Adding a group returns one too, and what is said about a group holds for all its systems.
template <class Runtime, phase When>
class system_options {
public:
    /// \cond
    system_options(detail::engine& app, detail::system_record& system) noexcept
        : app_(&app), number_(detail::number_of(system)) {}
    /// \endcond

    /// This and `before` override the order of adding. The other system may be added later. An unknown name, a cycle
    /// or an order that the stages rule out is a broken precondition at the next step or frame.
    system_options after(std::string_view other) const {
        detail::order_system(*app_, record(), other, true);
        return *this;
    }

    system_options before(std::string_view other) const {
        detail::order_system(*app_, record(), other, false);
        return *this;
    }

    /// Runs in the ticks whose number leaves `offset` when divided by `period`.
    system_options every(std::uint64_t period, std::uint64_t offset = 0) const {
        static_assert(When == phase::tick, "every() is for tick systems");
        detail::set_period(*app_, record(), period, offset);
        return *this;
    }

    /// Runs only if `condition` is true at the system's turn. A condition is written like a system, returns bool and
    /// only reads. All conditions of a system must hold.
    template <class Condition>
    system_options when(Condition condition) const {
        detail::add_condition(*app_, record(), detail::code_of<Runtime, When, true>(condition));
        return *this;
    }

    /// Runs only while the app is in one of these modes, which are values of one described enum. The resource of that
    /// enum chooses the mode, and a write to it takes effect at the end of the tick.
    template <class Mode, class... More>
    system_options in_mode(Mode mode, More... more) const {
        static_assert(When != phase::start, "in_mode() is for tick and frame systems: see on_enter");
        static_assert((std::is_same_v<Mode, More> && ...), "in_mode() takes values of one enum: call it once for each");
        const std::int64_t modes[] = {static_cast<std::int64_t>(mode), static_cast<std::int64_t>(more)...};
        detail::limit_to_modes(*app_, record(), detail::type_of_mode<Mode>(), modes);
        return *this;
    }

    /// Joins a group that `add_group` has made. A system may be in several, and a group in another.
    system_options in_group(std::string_view group) const {
        static_assert(When != phase::start, "in_group() is for tick and frame systems");
        detail::join_group(*app_, record(), group);
        return *this;
    }

    /// Runs on the thread that calls `step` or `frame`. Its parallel loops still spread.
    system_options pinned() const {
        detail::pin_system(*app_, record());
        return *this;
    }

private:
    [[nodiscard]] detail::system_record& record() const { return detail::system_numbered(*app_, number_); }

    detail::engine* app_;
    std::uint64_t number_;
};

} // namespace takt
