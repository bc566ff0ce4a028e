#include "tick_stream.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail::net {
namespace {

/// How many bytes that are not yet acknowledged go out again: a few frames, or many once that has not been enough.
constexpr std::uint64_t few_repeats = 32, many_repeats = 400;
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
    has_gap_ = has_gap;
    if (has_gap) lossy_until_ = now + seconds(5);
    return true;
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
    const std::uint64_t from = sent_ - std::min(sent_ - received_, now < lossy_until_ ? many_repeats : few_repeats);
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
