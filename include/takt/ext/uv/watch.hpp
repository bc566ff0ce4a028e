#pragma once

#include <takt/events/signal.hpp>

#include <cstdint>
#include <memory>

namespace takt::uv {

class event_loop;

namespace detail {
class descriptor_source;
class signal_source;
} // namespace detail

/// What to wait for on a file descriptor. A descriptor is nearly always writable, so ask for that only while there is
/// something to write.
enum class interest : std::uint8_t { none = 0, read = 1, write = 2, read_write = 3 };

/// Watches one file descriptor until it is stopped or destroyed, which its own slots may do. It does not own the
/// descriptor: stop the watch, then close. It may outlive its loop, and is used on that loop's thread only.
class descriptor_watch {
public:
    descriptor_watch(descriptor_watch&&) noexcept = default;
    descriptor_watch& operator=(descriptor_watch&& other) noexcept;
    ~descriptor_watch() { stop(); }

    /// Called with the descriptor in every turn in which a read would not block, so also at the end of the stream.
    /// A read may still give `EAGAIN`, or an error that a socket survives, such as UDP's "port unreachable".
    [[nodiscard]] signal<void(int)>& readable() const;
    /// Called in every turn in which a write would not block.
    [[nodiscard]] signal<void(int)>& writable() const;
    /// Called once when an error has ended the watch: the peer reset the connection, say. For an error of the stream,
    /// `readable` or `writable` is called just before, so that a read or write can report the cause.
    [[nodiscard]] signal<void(int)>& failed() const;

    /// Takes effect at once, also for what was found in this turn. No effect on a watch that has ended.
    void set_interest(interest wanted) noexcept;
    /// Ends the watch for good and disconnects its slots. The descriptor can then be closed, or watched anew.
    void stop() noexcept;
    [[nodiscard]] bool active() const noexcept;

private:
    friend event_loop;
    explicit descriptor_watch(std::shared_ptr<detail::descriptor_source> source) noexcept;

    std::shared_ptr<detail::descriptor_source> source_;
};

/// Catches one signal of the operating system until it is stopped or destroyed, which its own slots may do. When the
/// program's last watch of a signal ends, the signal has its default action again.
class signal_watch {
public:
    signal_watch(signal_watch&&) noexcept = default;
    signal_watch& operator=(signal_watch&& other) noexcept;
    ~signal_watch() { stop(); }

    /// Called with the signal's number, on the loop's thread and outside the signal handler, so a slot may do anything.
    [[nodiscard]] signal<void(int)>& received() const;

    /// Ends the watch for good and disconnects its slots.
    void stop() noexcept;
    [[nodiscard]] bool active() const noexcept;

private:
    friend event_loop;
    explicit signal_watch(std::shared_ptr<detail::signal_source> source) noexcept;

    std::shared_ptr<detail::signal_source> source_;
};

} // namespace takt::uv
