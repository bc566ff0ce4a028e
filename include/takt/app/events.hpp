#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/ecs/detail/inbox.hpp>
#include <takt/time/clock.hpp>

#include <span>
#include <utility>

namespace takt {

/// System parameter: sends events to every system that reads `Event`. It works inside `par_each`, in serial order.
template <class Event>
class event_writer {
public:
    /// \cond
    explicit event_writer(const detail::journal& to) noexcept : journal_(&to) {}
    /// \endcond

    void send(Event event) const { journal_->push(std::move(event)); }

private:
    const detail::journal* journal_;
};

/// System parameter: a range of the events sent since this system last ran, oldest first. Those of a writer that runs
/// earlier arrive in the same tick. When the system returns they count as seen, whether or not it looked.
template <class Event>
class event_reader {
public:
    /// \cond
    explicit event_reader(const detail::inbox<Event>& unseen) noexcept : inbox_(&unseen) {}
    /// \endcond

    [[nodiscard]] const Event* begin() const noexcept { return inbox_->items.data(); }
    [[nodiscard]] const Event* end() const noexcept { return begin() + size(); }
    [[nodiscard]] std::size_t size() const noexcept { return inbox_->items.size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

    /// How many older events were dropped because this system had not run for longer than `options::event_backlog`.
    [[nodiscard]] std::uint64_t missed() const noexcept { return inbox_->missed; }

private:
    const detail::inbox<Event>* inbox_;
};

/// System parameter: the entities that lost their `T`, or were destroyed with one, since this system last ran.
/// `T` must be tracked.
template <class T>
class removed : public event_reader<entity> {
public:
    /// \cond
    using event_reader::event_reader;
    /// \endcond
};

/// \cond
namespace detail {

std::span<const subscription> readers_of(const event_channel_record& channel) noexcept;
send_time time_of_sending(const engine& app, const subscription& reader) noexcept;

template <class Event>
consteval void check_event() noexcept {
    static_assert(std::is_copy_constructible_v<Event> && std::is_move_assignable_v<Event> &&
                      !std::is_same_v<Event, bool>,
                  "an event is a copyable, assignable struct, named without const: each reader gets a copy");
}

template <class Event, class Runtime>
struct parameter<event_writer<Event>, Runtime> {
    static constexpr unsigned use = changes_state;

    explicit parameter(binder& bind)
        : channel(bind.write_events(type_of<Event>())), sent(bind.open_journal()), app(bind.app()) {
        check_event<Event>();
    }
    [[nodiscard]] event_writer<Event> get() const noexcept { return event_writer<Event>(sent); }

    void publish() {
        for (const subscription& reader : readers_of(channel))
            sent.for_each_run<Event>([&](std::span<const Event> run) {
                reader.slot->mark_dirty();
                static_cast<inbox<Event>*>(reader.slot->value)
                    ->append(run, time_of_sending(app, reader), *reader.backlog);
            });
    }
    void discard() noexcept { sent.clear_values<Event>(); }

    const event_channel_record& channel;
    journal& sent;
    const engine& app;
};

template <class Event, class Runtime>
struct parameter<event_reader<Event>, Runtime> {
    static constexpr unsigned use = changes_something;

    explicit parameter(binder& bind) : slot(bind.read_events(type_of<Event>(), type_of<inbox<Event>>())) {
        check_event<Event>();
    }
    [[nodiscard]] inbox<Event>& unseen() const noexcept { return *static_cast<inbox<Event>*>(slot.value); }
    [[nodiscard]] event_reader<Event> get() const noexcept { return event_reader<Event>(unseen()); }

    void consume() noexcept {
        if (unseen().empty()) return;
        unseen().clear();
        slot.mark_dirty();
    }
    /// Called for frame systems only: what the abandoned ticks sent and was not yet seen never happened.
    void restored(const send_time& now) noexcept { unseen().drop_after(now); }

    value_slot& slot;
};

/// The system reads from an inbox set aside, since one that takes the whole world can add to its own while it loops.
template <class T, class Runtime>
struct parameter<removed<T>, Runtime> {
    static constexpr unsigned use = changes_something;

    explicit parameter(binder& bind) : slot(bind.read_removals(type_of<T>())) { term_of<changed<T>>::validate(); }
    [[nodiscard]] inbox<entity>& unseen() const noexcept { return *static_cast<inbox<entity>*>(slot.value); }
    [[nodiscard]] removed<T> get() noexcept {
        if (!unseen().empty()) exchange();
        return removed<T>(aside);
    }

    void consume() noexcept { aside.clear(); }
    void discard() noexcept {
        if (!aside.empty() && unseen().empty()) exchange(); // it threw
        aside.clear();
    }
    void exchange() noexcept {
        std::swap(aside, unseen());
        slot.mark_dirty();
    }

    value_slot& slot;
    inbox<entity> aside;
};

} // namespace detail
/// \endcond
} // namespace takt
