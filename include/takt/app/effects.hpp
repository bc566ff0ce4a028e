#pragma once

#include <takt/app/detail/effect_log.hpp>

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
template <class T, class Runtime>
struct detail::parameter<effects<T>, Runtime> {
    static constexpr unsigned use = changes_state;

    explicit parameter(binder& bind) : log(effect_log<T>::of(bind.app())), recorded(bind.open_journal()) {
        bind.declare(&log, "effects " + type_of<T>().display_name(), true);
    }
    [[nodiscard]] effects<T> get() const noexcept { return effects<T>(recorded); }

    void publish() {
        recorded.for_each_run<T>([&](std::span<T> run) {
            for (T& value : run) log.sent.push_back(std::move(value));
        });
    }
    void discard() noexcept { recorded.clear_values<T>(); }

    effect_log<T>& log;
    journal& recorded;
};
/// \endcond

} // namespace takt
