#pragma once

// A match's frames as one stream of bytes over the unreliable channel. Each message repeats the bytes before its new
// ones, so a loss mostly costs no round trip. The relay has a sender for each client, and each client a receiver.

#include "secure_connection.hpp"

namespace takt::detail::net {

/// The recent end of the stream, which all senders of a match share.
class tick_stream {
public:
    /// At least this much is kept, for clients that are slow or come back.
    static constexpr std::size_t kept = std::size_t{1} << 20U;

    void add_frame(std::string_view frame);
    [[nodiscard]] std::uint64_t begin() const noexcept { return begin_; }
    [[nodiscard]] std::uint64_t end() const noexcept { return begin_ + bytes_.size(); }
    [[nodiscard]] std::string_view part(std::uint64_t from, std::uint64_t to) const noexcept {
        return std::string_view(bytes_).substr(static_cast<std::size_t>(from - begin_),
                                               static_cast<std::size_t>(to - from));
    }

private:
    std::uint64_t begin_ = 0;
    std::string bytes_;
};

class stream_sender {
public:
    stream_sender() = default;
    stream_sender(std::uint64_t offset, nanoseconds now) noexcept : received_(offset), sent_(offset), moved_at_(now) {}

    /// False if the client claims what was never sent.
    [[nodiscard]] bool take_receipt(std::uint64_t received, bool has_gap, nanoseconds now) noexcept;
    /// Sends at least one message, with `answer` in the first. The stream must still hold all from `received`.
    void send(const tick_stream& stream, std::string_view answer, nanoseconds now, nanoseconds ping,
              secure_connection& to);
    [[nodiscard]] std::uint64_t received() const noexcept { return received_; }

private:
    [[nodiscard]] std::uint64_t start_of_repeats() const noexcept;

    std::uint64_t received_ = 0;
    std::uint64_t sent_ = 0;
    nanoseconds moved_at_{};
    std::array<std::uint64_t, 6> earlier_{}; ///< `sent_` before each of the last sends, the latest first.
    std::size_t repeats_ = 0;                ///< How many of those go again. Each gap raises it, and calm lowers it.
    nanoseconds repeats_changed_at_{};
    bool has_gap_ = false;
};

class stream_receiver {
public:
    /// How far a sender may run ahead of what has been received.
    static constexpr std::size_t window = std::size_t{256} << 10U;
    /// How much may wait for its ticks to run.
    static constexpr std::size_t backlog_limit = std::size_t{16} << 20U;

    explicit stream_receiver(std::uint64_t offset = 0) noexcept : received_(offset) {}

    /// Ignores what lies outside the window.
    void add(std::uint64_t offset, std::string_view bytes);
    /// The next whole frame, valid until the next `add`.
    std::optional<std::string_view> take_frame() noexcept;

    [[nodiscard]] std::uint64_t received() const noexcept { return received_; }
    [[nodiscard]] bool has_gap() const noexcept { return !ahead_.empty(); }
    [[nodiscard]] std::size_t backlog() const noexcept { return ready_.size() - taken_; }

private:
    std::uint64_t received_;
    std::string ready_;
    std::size_t taken_ = 0;
    std::string ahead_;   ///< The stream from `received_` on, with holes.
    std::string arrived_; ///< Not zero for each byte of that which is no hole.
};

} // namespace takt::detail::net
