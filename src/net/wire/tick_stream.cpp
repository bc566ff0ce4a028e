#include "tick_stream.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail::net {
namespace {

/// Up to this many bytes are repeated even on a clean line, and never more than the second.
constexpr std::uint64_t cheap_repeat = 32, largest_repeat = 800;
constexpr nanoseconds calm_time = seconds(5);
constexpr int most_new_messages = 24, most_repairs = 6;

} // namespace

void tick_stream::add_frame(std::string_view frame) {
    if (bytes_.size() > 2 * kept) {
        begin_ += bytes_.size() - kept;
        bytes_.erase(0, bytes_.size() - kept);
    }
    put_field(bytes_, frame);
}

bool stream_sender::take_receipt(std::uint64_t received, bool has_gap, nanoseconds now) noexcept {
    if (received > sent_) return false;
    if (received < received_) return true;
    if (received != received_ || received == sent_) moved_at_ = now;
    received_ = received;
    if (has_gap && !has_gap_) {
        repeats_ = std::min(repeats_ + 1, earlier_.size());
        repeats_changed_at_ = now;
    } else if (repeats_ != 0 && now - repeats_changed_at_ > calm_time) {
        --repeats_;
        repeats_changed_at_ = now;
    }
    has_gap_ = has_gap;
    return true;
}

std::uint64_t stream_sender::start_of_repeats() const noexcept {
    std::uint64_t from = sent_;
    for (const std::uint64_t earlier : std::span(earlier_).first(std::max<std::size_t>(repeats_, 1)))
        if (const std::uint64_t start = std::max(earlier, received_);
            sent_ - start <= (repeats_ != 0 ? largest_repeat : cheap_repeat))
            from = start;
    return from;
}

void stream_sender::send(const tick_stream& stream, std::string_view answer, nanoseconds now, nanoseconds ping,
                         secure_connection& to) {
    const auto send_range = [&](std::uint64_t from, std::uint64_t end, int messages) {
        do {
            const std::string_view bytes = stream.part(from, std::min(end, from + limit::payload));
            to.send(ticks_message{from, std::exchange(answer, {}), bytes});
            from += bytes.size();
        } while (from != end && --messages != 0);
        return from;
    };
    const std::uint64_t from = start_of_repeats();
    std::shift_right(earlier_.begin(), earlier_.end(), 1);
    earlier_[0] = sent_;
    sent_ = send_range(from, std::min(stream.end(), received_ + stream_receiver::window), most_new_messages);
    if (received_ < from && (has_gap_ || now - moved_at_ > ping + milliseconds(150)))
        send_range(received_, from, most_repairs);
}

void stream_receiver::add(std::uint64_t offset, std::string_view bytes) {
    if (offset < received_) {
        if (received_ - offset >= bytes.size()) return;
        bytes.remove_prefix(static_cast<std::size_t>(received_ - offset));
        offset = received_;
    }
    if (bytes.empty() || offset - received_ > window) return;
    const auto at = static_cast<std::size_t>(offset - received_);
    ahead_.resize(std::max(ahead_.size(), at + bytes.size()));
    arrived_.resize(ahead_.size());
    ahead_.replace(at, bytes.size(), bytes);
    arrived_.replace(at, bytes.size(), bytes.size(), '\1');

    if (taken_ > ready_.size() / 2) ready_.erase(0, std::exchange(taken_, 0));
    const std::size_t whole = std::min(arrived_.find('\0'), arrived_.size());
    ready_.append(ahead_, 0, whole);
    ahead_.erase(0, whole);
    arrived_.erase(0, whole);
    received_ += whole;
}

std::optional<std::string_view> stream_receiver::take_frame() noexcept {
    byte_reader in(std::string_view(ready_).substr(taken_));
    const std::string_view frame = in.take(in.leb128());
    if (!in) return std::nullopt;
    taken_ = ready_.size() - in.rest().size();
    return frame;
}

} // namespace takt::detail::net
