#pragma once

#include <takt/base/inplace_function.hpp>
#include <takt/base/result.hpp>
#include <takt/events/signal.hpp>
#include <takt/ext/uv/watch.hpp>
#include <takt/time/time_source.hpp>
#include <takt/time/timer_wheel.hpp>

#include <chrono>
#include <memory>

namespace takt::uv {

namespace detail {
class loop_state;
struct mailbox;
} // namespace detail

/// How other threads reach an event loop. Its members may be called from any thread at any time; once the loop is gone
/// they do nothing and return false. They lock a mutex, so they are not for use in a signal handler.
class remote {
public:
    using task = move_only_inplace_function<void(), 64>;

    /// Has the loop call `woken`. Wake-ups that arrive together are merged into one call.
    bool wake() const; // NOLINT(modernize-use-nodiscard): most callers know that the loop is there
    /// Has the loop call `work`, once. Tasks run in the order they were posted.
    bool post(task work) const; // NOLINT(modernize-use-nodiscard)

private:
    friend event_loop;
    explicit remote(std::shared_ptr<detail::mailbox> box) noexcept;

    std::shared_ptr<detail::mailbox> box_;
};

/// Waits, without using the processor, for file descriptors, signals, timers and other threads, and calls their slots
/// on the thread that runs it. It is a `time_source`, so `app.run(events)` handles events between ticks.
///
///     auto events = takt::uv::event_loop::create();
///     auto interrupt = events->watch_signal(SIGINT);
///     interrupt->received().connect([&] { events->quit(); });
///     events->run();
///
/// The loop, its timers and its watches belong to one thread; others use a `remote`. A slot may do anything except run
/// the loop. If it throws, the exception leaves the call that ran the loop, and the other events wait for the next.
class event_loop final : public time_source {
public:
    /// Fails if the process is out of file descriptors.
    [[nodiscard]] static result<event_loop> create();
    /// Reads time from `clock`, which must outlive the loop, and leaves to it every wait that has a limit.
    /// With a `manual_clock`, timers are tested without sleeping.
    [[nodiscard]] static result<event_loop> create(time_source& clock);

    /// Watches, timers and remotes follow the move. The source can only be assigned to or destroyed.
    event_loop(event_loop&& other) noexcept;
    event_loop& operator=(event_loop&& other) noexcept;
    /// Ends every watch. Posted tasks that have not run are destroyed.
    ~event_loop() override;

    /// Makes the descriptor non-blocking and watches it. Fails for one that is closed, that this loop already watches,
    /// or that cannot be polled, such as a regular file.
    [[nodiscard]] result<descriptor_watch> watch(int descriptor, interest wanted = interest::read);
    /// The same for a socket on any system. On Windows `watch` takes a descriptor of the C library, and this a
    /// `SOCKET`. Slots get it as an `int`, which holds all of it.
    [[nodiscard]] result<descriptor_watch> watch_socket(std::uintptr_t socket, interest wanted = interest::read);
    /// Fails for a signal that cannot be caught, and for those of a faulting instruction, which cannot wait for a loop.
    [[nodiscard]] result<signal_watch> watch_signal(int number);

    /// Timers in real time, advanced by the loop. A delay counts from the start of the current or latest turn, or, on a
    /// loop that has no timers yet, of the next. While an `interpolation_timer` runs, the loop turns 60 times a second.
    [[nodiscard]] timer_wheel& timers();
    /// Called after `remote::wake`.
    [[nodiscard]] signal<void()>& woken();
    [[nodiscard]] uv::remote remote();

    /// Takes turns until `quit`.
    void run();
    /// Makes `run` return at the end of the current turn; called before `run`, of its first turn. It also ends
    /// an `app.run(events)`.
    void quit();

    [[nodiscard]] std::chrono::nanoseconds now() override;
    /// One turn: waits at most `span`, rounded up to milliseconds, until something happens, and handles it. With zero
    /// it does not wait, which is how a host with its own loop polls.
    void sleep_for(std::chrono::nanoseconds span) override;
    [[nodiscard]] bool take_quit() override;

private:
    explicit event_loop(std::shared_ptr<detail::loop_state> state) noexcept;
    [[nodiscard]] static result<event_loop> open(time_source* clock);
    [[nodiscard]] result<descriptor_watch> watch_as(std::uintptr_t native, int known_as, interest wanted);
    [[nodiscard]] const std::shared_ptr<detail::loop_state>& state() const;

    std::shared_ptr<detail::loop_state> state_;
};

} // namespace takt::uv
