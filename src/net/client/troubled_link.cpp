#include "troubled_link.hpp"

#include <algorithm>

namespace takt::detail::net {

bool troubled_link::is_clear(const direction& way) const noexcept {
    return way.held.empty() && trouble.delay + trouble.jitter == nanoseconds() && trouble.loss == 0;
}

void troubled_link::hold(direction& way, const transport_event& event) {
    nanoseconds due = time_.now() + trouble.delay / 2 + trouble.jitter * dice_.below(1000) / 1000;
    if (event.what == transport_event::kind::opened) due += trouble.delay / 2; // connecting is a round trip
    if (event.what != transport_event::kind::message || event.on == channel::reliable) {
        while (dice_.chance(trouble.loss)) due += trouble.delay + 2 * trouble.jitter + milliseconds(20);
        due = way.last_reliable = std::max(due, way.last_reliable);
    } else if (dice_.chance(trouble.loss)) {
        return;
    }
    way.held.emplace(due, held_event{event, std::string(as_text(event.bytes))});
}

std::optional<transport_event> troubled_link::take_due(direction& way, nanoseconds now) {
    if (way.held.empty() || way.held.begin()->first > now) return std::nullopt;
    held_event due = std::move(way.held.extract(way.held.begin()).mapped());
    way.released = std::move(due.bytes);
    due.event.bytes = as_bytes(way.released);
    return due.event;
}

std::optional<transport_event> troubled_link::poll() {
    if (is_clear(in_)) return inner_.poll();
    while (const std::optional<transport_event> event = inner_.poll()) hold(in_, *event);
    return take_due(in_, time_.now());
}

void troubled_link::send(connection_id to, channel on, std::span<const std::byte> bytes) {
    if (is_clear(out_)) return inner_.send(to, on, bytes);
    hold(out_, {transport_event::kind::message, to, on, bytes});
}

void troubled_link::send_due(nanoseconds now) {
    while (const std::optional<transport_event> due = take_due(out_, now))
        inner_.send(due->connection, due->on, due->bytes);
}

void troubled_link::flush() {
    send_due(time_.now());
    inner_.flush();
}

void troubled_link::close(connection_id connection) {
    send_due(nanoseconds::max());
    inner_.close(connection);
}

} // namespace takt::detail::net
