#pragma once

#include <takt/base/delegate.hpp>
#include <takt/events/connection.hpp>
#include <takt/events/detail/slot.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace takt {

template <class Signature>
class signal;

/// Calls any number of slots, in the order they were connected. Without slots it is one null pointer.
///
///     takt::signal<void(int, float)> hit;
///     takt::connection c = hit.connect([](int damage) { /* the first few arguments are enough */ });
///     hit(3, 0.5f);
///
/// A slot may disconnect any slot, connect one (it waits for the next call), call the signal again, move it, destroy
/// it or throw. A disconnected slot never runs, and a running closure is neither moved nor destroyed.
///
/// One thread at a time may use a signal and its connections. That includes calling it, though the call is const.
template <class R, class... Args>
class signal<R(Args...)> {
public:
    constexpr signal() noexcept = default;
    /// Slots, connections and calls under way all follow the move. The source is left empty.
    signal(signal&&) noexcept = default;
    signal& operator=(signal&&) noexcept = default;
    ~signal() = default;

    /// Stores the callable, which may be move-only. A null or empty one is a broken precondition.
    template <class F>
    connection connect(F&& callable) {
        return slot::add(list_, detail::request_slot(std::forward<F>(callable)));
    }

    /// Connects a member function of the receiver, or any callable on its behalf. The receiver is given by reference or
    /// by pointer. If it is a `trackable`, its end disconnects the slot; otherwise it must outlive the slot.
    template <class Receiver, class F>
    connection connect(Receiver&& receiver, F&& callable) {
        return slot::add(list_, detail::request_slot(std::forward<Receiver>(receiver), std::forward<F>(callable)));
    }

    /// `connect<&function>()` or `connect<&type::member>(receiver)`: fixed at compile time, which saves an indirect
    /// call.
    template <auto Function, class... Receiver>
    connection connect(Receiver&&... receiver) {
        return slot::add(list_, detail::request_slot<Function>(std::forward<Receiver>(receiver)...));
    }

    /// Disconnects every slot that calls what this delegate or function calls, and returns how many. Linear.
    template <class Function>
    std::size_t disconnect(const Function& function) noexcept {
        static_assert(
            requires { detail::target_of(function); },
            "signal::disconnect takes a delegate or a function: for other slots use connection::disconnect "
            "or signal::disconnect_receiver");
        return list_.disconnect_target(detail::target_of(function));
    }

    /// Disconnects every slot whose receiver has this address, and returns how many. Linear.
    template <class Receiver>
    std::size_t disconnect_receiver(const Receiver& receiver) noexcept {
        detail::refuse_smart_pointer<Receiver>();
        if constexpr (std::is_pointer_v<Receiver>)
            return list_.disconnect_receiver(receiver);
        else
            return list_.disconnect_receiver(__builtin_addressof(receiver));
    }

    void disconnect_all() noexcept { list_.disconnect_all(); }

    /// Connected slots, blocked ones too.
    [[nodiscard]] std::size_t size() const noexcept { return list_.size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

    /// Calls the slots and drops their results. An exception skips the remaining slots and reaches the caller.
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy outlives an original that a slot destroys
    void operator()(Args... args) const { slot::call_all(list_, args...); }

    /// Calls the slots and passes each result to `collector`. If that returns true, the remaining slots are skipped
    /// and `collect` returns true.
    template <class Collector>
    bool collect(Collector&& collector, Args... args) const {
        return slot::collect(list_, collector, args...);
    }

private:
    using slot = detail::slot_type<R(Args...)>;

    detail::slot_list list_;
};

} // namespace takt
