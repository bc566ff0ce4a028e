// Queues, posts and delivers events.

#include "bus_state.hpp"

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {
namespace {

void deliver_single(const event_topic& topic, const void* event) {
    topic.single_handlers.visit_until([event](slot_node& node) {
        reinterpret_cast<single_handler>(node.call)(node, event);
        return false;
    });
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

void bus_core::make_room(event_queue& queue) { state_->make_room(static_cast<event_topic&>(queue)); }

void bus_core::post(event_kind& kind, channel_key channel, void* event) {
    const topic_key key{&kind, channel.type != nullptr ? &intern(*channel.type) : nullptr, channel.bits};
    const std::lock_guard lock(state_->mutex);
    kind.inbox.open();
    state_->posts.push_back(key);
    scope_guard undo([this] { state_->posts.pop_back(); });
    kind.inbox.push(event);
    undo.dismiss();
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
        while (topic.delivered < count && topic.single_handlers.size() != 0)
            deliver_single(topic, topic.batch.at(topic.delivered++));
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
    state.start_round();
    return left_over + state.finish_round();
}

void bus_core::clear() {
    bus_state& state = *state_;
    const bus_pin pin(state);
    if (!state.dispatching) {
        while (state.round_done < state.round.size()) end_batch(*state.round[state.round_done++]);
    }
    state.take_posts();
    // The destructor of an event may queue another, so the events leave their queue before they are destroyed.
    while (!state.waiting.empty()) {
        event_topic& topic = *state.waiting.back();
        state.waiting.pop_back();
        event_buffer dropped(topic.type());
        topic.swap(dropped);
        topic.listed = false;
        dropped.clear();
        if (!topic.listed) topic.swap(dropped);
    }
}

std::size_t bus_core::queued() const {
    std::size_t count = 0;
    for (const event_topic* topic : state_->waiting) count += topic->size();
    if (!state_->dispatching)
        for (std::size_t i = state_->round_done; i < state_->round.size(); ++i)
            count += state_->round[i]->batch.size() - state_->round[i]->delivered;
    const std::lock_guard lock(state_->mutex);
    return count + state_->posts.size() - state_->posts_taken;
}

} // namespace takt::detail
