#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/base/function_ref.hpp>
#include <takt/time/pacer.hpp>
#include <takt/time/time_source.hpp>

#include <chrono>
#include <optional>
#include <type_traits>

namespace takt {

class app_ref;
class timer_wheel;

/// The controls of `app.run()` and `app.pump()`, from `app.loop()`. `takt::pacer` describes most of them. They decide
/// when ticks run and never what a tick does, so none of this is state.
///
///     app.loop().set_frame_cap(144);
///     app.loop().timers().after(10s, [&] { app.loop().quit(); });
///     app.run();
///
/// `quit` may be called from any thread. The rest belongs to the thread that runs the app: to timers, handlers of
/// effects and events, and systems with the parameter `main_loop&` or `const main_loop&`, which pins them to it.
/// As with a service, what a tick system reads here must not influence state.
class main_loop : private pacer {
public:
    /// \cond
    main_loop();
    /// \endcond
    main_loop(const main_loop&) = delete;
    main_loop& operator=(const main_loop&) = delete;
    ~main_loop();

    using pacer::pause;
    using pacer::paused;
    using pacer::resume;
    using pacer::single_step;

    using pacer::set_time_scale;
    using pacer::time_scale;

    using pacer::frame_cap;
    using pacer::set_frame_cap;

    using pacer::dropped;
    using pacer::max_catch_up;
    using pacer::set_max_catch_up;

    /// Whether `run` or `pump` is driving the app: from their first turn until a quit.
    [[nodiscard]] bool running() const noexcept { return last_pump_.has_value(); }

    /// Ends the run once the current tick, frame or sleep is over; if there is no run, the next. It only sets a flag,
    /// so a signal handler may call it.
    void quit() noexcept;

    /// Timers and interpolations in real time, for the interface around a simulation. They advance while the loop runs,
    /// before its ticks, whatever the pause and the time scale. A delay counts from the start of the current or
    /// latest turn. Include `<takt/time/timer_wheel.hpp>` to use them.
    [[nodiscard]] timer_wheel& timers();

private:
    friend app_ref;

    std::optional<std::chrono::nanoseconds> pump(app_ref& app, time_source& time, function_ref<void()> tick);
    void do_what_is_due(app_ref& app, time_source& time, function_ref<void()> tick);
    void check_not_pumping() const;
    void start_afresh() noexcept;

    struct parts;
    parts* parts_; // owned; kept out of this header, which every app includes
    std::optional<std::chrono::nanoseconds> last_pump_;
    bool pumping_ = false;
};

/// \cond
namespace detail {

template <class Loop, class Runtime>
    requires std::is_same_v<const Loop, const main_loop>
struct parameter<Loop&, Runtime> {
    static constexpr unsigned use = std::is_const_v<Loop> ? only_reads : changes_something;

    explicit parameter(binder& bind) : loop(bind.use_loop(!std::is_const_v<Loop>)) {}
    [[nodiscard]] Loop& get() const noexcept { return loop; }

    main_loop& loop;
};

} // namespace detail
/// \endcond

} // namespace takt
