// Queues, posts and delivers events.

#include "bus_state.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <bit>

namespace takt::detail {
namespace {

/// A type takes the first free one of this many writers. Without one, it is looked up for each event.
constexpr std::size_t writers_tried = 4;

TAKT_DETAIL_INLINE void deliver_single(const event_topic& topic, const void* event) {
    topic.single_handlers.visit_until([event](slot_node& node) {
        reinterpret_cast<single_handler>(node.call)(node, event);
        return false;
    });
}

void deliver_each(event_topic& topic, std::size_t count) {
    const std::byte* const events = topic.batch.at(0);
    const std::size_t size = topic.type().size;
    for (std::size_t i = topic.delivered; i < count && topic.single_handlers.size() != 0; ++i) {
        topic.delivered = i + 1;
        deliver_single(topic, events + i * size);
    }
}

// A handler that subscribed after `last_serial` was read waits for the next events.
void deliver_span(const event_topic& topic, std::uint64_t last_serial, const void* events, std::size_t count) {
    topic.span_handlers.visit_until([=](slot_node& node) {
        if (node.serial > last_serial) return true;
        reinterpret_cast<span_handler>(node.call)(node, events, count);
        return false;
    });
}

void end_batch(event_topic& topic) noexcept {
    topic.batch.clear();
    topic.delivered = 0;
    topic.in_round = false;
    // Unless a handler has queued more, the next events go to the memory that is in the cache.
    if (!topic.listed) topic.swap(topic.batch);
}

} // namespace

void bus_core::publish(event_kind& kind, channel_key channel, const void* event) {
    event_topic* topic =
        channel.type != nullptr ? state_->find_topic({&kind, key_kind(channel), channel.bits}) : kind.root;
    if (topic == nullptr) return;
    const bus_pin pin(*state_);
    ++topic->users;
    const scope_guard done([topic] { --topic->users; });
    const std::uint64_t last_serial = topic->span_handlers.last_serial();
    deliver_single(*topic, event);
    deliver_span(*topic, last_serial, event, 1);
}

void bus_state::make_room(event_topic& topic) {
    if (!topic.listed) waiting.push_back(&topic);
    topic.listed = true;
    topic.open();
}

event_queue& bus_core::open_queue(event_kind& kind, channel_key channel) {
    event_topic& topic = state_->topic({&kind, key_kind(channel), channel.bits});
    state_->make_room(topic);
    return topic;
}

event_queue& bus_core::open_writer(const type_info& type) {
    for (std::size_t step = 1; step < writers_tried; ++step) {
        bus_writer& writer = writers_[(writer_index(type) + step) % writer_count];
        if (writer.type == &type && writer.end != writer.limit) return writer;
    }
    return assign_writer(type);
}

event_queue& bus_core::assign_writer(const type_info& type) {
    event_topic& topic = state_->topic({lookup(type).kind, nullptr, 0});
    // It is full, or serves the same type for another shared library.
    if (topic.writer != nullptr) flush(*topic.writer);
    state_->make_room(topic);
    for (std::size_t step = 0; step < writers_tried; ++step) {
        const std::size_t index = (writer_index(type) + step) % writer_count;
        if (writers_[index].type != nullptr) continue;
        writers_[index] = {{topic.end, topic.limit}, &type, &topic};
        writers_in_use_ |= std::uint64_t{1} << index;
        topic.writer = &writers_[index];
        return writers_[index];
    }
    return topic;
}

void bus_core::flush(bus_writer& writer) const noexcept {
    auto& topic = static_cast<event_topic&>(*writer.queue);
    topic.end = writer.end;
    topic.writer = nullptr;
    writer.type = nullptr;
    writers_in_use_ &= ~(std::uint64_t{1} << (&writer - writers_));
}

void bus_core::flush_writers() const noexcept {
    while (writers_in_use_ != 0) flush(writers_[std::countr_zero(writers_in_use_)]);
}

void bus_state::post(event_kind& kind, channel_key channel, void* event) {
    const topic_key key{&kind, channel.type != nullptr ? &intern(*channel.type) : nullptr, channel.bits};
    kind.inbox.open();
    posts.push_back(key);
    scope_guard undo([this] { posts.pop_back(); });
    kind.inbox.push(event);
    undo.dismiss();
}

void bus_core::post(event_kind& kind, channel_key channel, void* event) {
    const std::lock_guard lock(state_->mutex);
    state_->post(kind, channel, event);
}

void bus_core::post(const type_info& type, channel_key channel, void* event) {
    const std::lock_guard lock(state_->mutex);
    state_->post(state_->intern(type), channel, event);
}

// The counters let a later call go on where an exception stopped this one.
void bus_state::take_posts() {
    const std::lock_guard lock(mutex);
    for (; posts_taken < posts.size(); ++posts_taken) {
        const topic_key& key = posts[posts_taken];
        event_topic& to = topic(key);
        make_room(to);
        to.push(key.kind->inbox.at(key.kind->taken));
        ++key.kind->taken;
    }
    for (const topic_key& key : posts) {
        key.kind->inbox.clear();
        key.kind->taken = 0;
    }
    posts.clear();
    posts_taken = 0;
}

void bus_state::start_round() {
    take_posts();
    round.swap(waiting);
    for (event_topic* topic : round) {
        topic->swap(topic->batch);
        topic->listed = false;
        topic->in_round = true;
    }
}

std::size_t bus_state::finish_round() {
    std::size_t total = 0;
    while (round_done < round.size() && !closed) {
        event_topic& topic = *round[round_done];
        const std::size_t count = topic.batch.size();
        const std::uint64_t last_serial = topic.span_handlers.last_serial();
        total += count - topic.delivered;
        deliver_each(topic, count);
        ++round_done;
        const scope_guard done([&topic] { end_batch(topic); });
        if (count != 0) deliver_span(topic, last_serial, topic.batch.at(0), count);
    }
    round.clear();
    round_done = 0;
    return total;
}

std::size_t bus_core::dispatch() {
    bus_state& state = *state_;
    require(!state.dispatching, "event_bus::dispatch cannot be called from a handler that it runs");
    const bus_pin pin(state);
    state.dispatching = true;
    const scope_guard done([&state] { state.dispatching = false; });
    // What an exception left over is older than all that waits. Events that its handlers queue join this dispatch.
    const std::size_t left_over = state.finish_round();
    if (state.closed) return left_over;
    flush_writers();
    state.start_round();
    return left_over + state.finish_round();
}

void bus_core::clear() {
    bus_state& state = *state_;
    const bus_pin pin(state);
    if (!state.dispatching) {
        while (state.round_done < state.round.size()) end_batch(*state.round[state.round_done++]);
    }
    flush_writers();
    state.take_posts();
    // The destructor of an event may queue another, so the events leave their queue before they are destroyed.
    while (!state.waiting.empty()) {
        event_topic& topic = *state.waiting.back();
        state.waiting.pop_back();
        event_buffer dropped(topic.type());
        topic.swap(dropped);
        topic.listed = false;
        dropped.clear();
        if (state.closed) return;
        flush_writers();
        if (!topic.listed) topic.swap(dropped);
    }
}

std::size_t bus_core::queued() const {
    flush_writers();
    std::size_t count = 0;
    for (const event_topic* topic : state_->waiting) count += topic->size();
    if (!state_->dispatching)
        for (std::size_t i = state_->round_done; i < state_->round.size(); ++i)
            count += state_->round[i]->batch.size() - state_->round[i]->delivered;
    const std::lock_guard lock(state_->mutex);
    return count + state_->posts.size() - state_->posts_taken;
}

} // namespace takt::detail
