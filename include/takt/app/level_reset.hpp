#pragma once

#include <takt/app/detail/parameter.hpp>

namespace takt {

/// \cond
namespace detail {
void request_reset(engine& app);
} // namespace detail
/// \endcond

/// System parameter: changes level from inside the simulation, so that replays and peers do it in the same tick.
///
///     void finish(takt::query<const boss> bosses, takt::resource<level> next, takt::level_reset reset) {
///         if (bosses.count() != 0) return;
///         ++next->number;
///         reset.request();
///     }
class level_reset {
public:
    /// \cond
    explicit level_reset(detail::engine& app) noexcept : app_(&app) {}
    /// \endcond

    /// At the end of this tick the app is reset, as by `app_ref::reset`, and its start-up systems run again. Asking
    /// twice is asking once. It works inside `par_each`.
    void request() const { detail::request_reset(*app_); }

private:
    detail::engine* app_;
};

/// \cond
template <class Runtime>
struct detail::parameter<level_reset, Runtime> {
    static constexpr unsigned use = changes_state;

    explicit parameter(binder& bind) : app(bind.app()) {}
    [[nodiscard]] level_reset get() const noexcept { return level_reset(app); }

    engine& app;
};
/// \endcond

} // namespace takt
