#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/events/signal.hpp>

#include <span>
#include <utility>

namespace takt {

/// System parameter: the one way out of the simulation, for sounds and the like. It works inside `par_each`.
/// When the tick has finished, `app.on_effect<T>` hears of each value, once however often the tick is run again.
/// A value that a rerun no longer sends goes to `app.on_effect_withdrawn<T>`. `T` must be described.
template <class T>
class effects {
public:
    /// \cond
    explicit effects(const detail::journal& to) noexcept : journal_(&to) {}
    /// \endcond

    void send(T effect) const { journal_->push(std::move(effect)); }

private:
    const detail::journal* journal_;
};

/// \cond
namespace detail {

class effect_log;
using effect_signal = signal<void(effect_log&, const void*, std::uint64_t)>;

/// The app's log for a type, which is made at its first use.
effect_log& effect_log_for(engine& app, const type_info& type);
effect_signal& handlers_of(effect_log& log, bool withdrawn) noexcept;
/// Moves values that lie in a row into the log.
void send_effects(effect_log& log, void* first, std::size_t count);
/// Keeps what the handler throws until all others have run.
void run_handler(effect_log& log, function_ref<void()> handler) noexcept;

template <class T>
effect_log& effect_log_of(engine& app) {
    static_assert(std::is_copy_constructible_v<T> && std::is_move_assignable_v<T> && !std::is_same_v<T, bool>,
                  "an effect is a copyable, assignable struct, named without const");
    if constexpr (kind_of<T>() == type_kind::opaque) {
        TAKT_DETAIL_MISTAKE(type_needs_TAKT_DESCRIBE, T, "effects are matched across reruns by their described fields");
    }
    return effect_log_for(app, type_of<T>());
}

template <class T, class F>
connection connect_to_effects(engine& app, bool withdrawn, F handler) {
    static_assert(prefix_invocable<F&, const T&, const std::uint64_t&>,
                  "an effect's handler takes (const T&, std::uint64_t tick), or the first few of those");
    require(!is_null_callable(handler), "an effect's handler cannot be null or empty");
    return handlers_of(effect_log_of<T>(app), withdrawn)
        .connect([call = std::move(handler)](effect_log& log, const void* value, const std::uint64_t tick) mutable {
            run_handler(log, [&] { static_cast<void>(invoke_prefix(call, *static_cast<const T*>(value), tick)); });
        });
}

template <class T, class Runtime>
struct parameter<effects<T>, Runtime> {
    static constexpr unsigned use = changes_state;

    explicit parameter(binder& bind) : log(effect_log_of<T>(bind.app())), recorded(bind.open_journal()) {
        bind.declare(&log, "effects " + type_of<T>().display_name(), true);
    }
    [[nodiscard]] effects<T> get() const noexcept { return effects<T>(recorded); }

    void publish() {
        recorded.for_each_run<T>([&](std::span<T> run) { send_effects(log, run.data(), run.size()); });
    }
    void discard() noexcept { recorded.clear_values<T>(); }

    effect_log& log;
    journal& recorded;
};

} // namespace detail
/// \endcond

} // namespace takt
