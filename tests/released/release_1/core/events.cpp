#include "../check.hpp"

#include <takt/takt.hpp>

#include <span>
#include <utility>

namespace event_names {

struct hit {
    int damage;
};

int total = 0;
void count(int amount) { total += amount; }
void count_hit(const hit& event) { total += event.damage; }
int taken() { return std::exchange(total, 0); }

struct listener : takt::trackable {
    void hear(int amount) { total += amount; }
};

CASE(signals_call_their_slots) {
    takt::signal<void(int)> first;
    listener ear;
    first.connect(&count);
    first.connect<&count>();
    first.connect(ear, &listener::hear);
    first.connect<&listener::hear>(ear);
    takt::signal<void(int)> second = std::move(first), changed;
    changed = std::move(second);
    changed(1);
    CHECK(taken() == 4 && changed.size() == 4 && first.empty());
    CHECK(changed.disconnect(&count) == 2 && changed.disconnect_receiver(ear) == 2);
    {
        listener brief = ear;
        brief = ear;
        changed.connect<&listener::hear>(brief);
        changed.connect<&listener::hear>(ear);
    }
    CHECK(changed.size() == 1);
    ear.disconnect_tracked();
    CHECK(changed.empty());

    takt::signal<int(int)> asked;
    for (const int add : {1, 2, 3}) asked.connect([add](int x) { return x + add; });
    CHECK(asked.collect([](int answer) { return (total += answer) > 20; }, 10) && taken() == 23);
    asked.disconnect_all();
    CHECK(asked.empty());
}

CASE(connections_block_and_end_slots) {
    takt::signal<void(int)> changed;
    takt::connection made = changed.connect(&count), copy = made, slot;
    slot = std::move(copy);
    slot.block();
    changed(1);
    CHECK(slot == made && slot.blocked() && taken() == 0);
    slot.unblock();
    {
        const takt::scoped_block quiet(slot);
        changed(1);
    }
    changed(2);
    CHECK(taken() == 2);
    {
        takt::scoped_connection held = slot, moved = std::move(held), last;
        last = std::move(moved);
        CHECK(last.connected() && last.get() == slot && last.release() == slot);
    }
    CHECK(slot.connected());
    slot.disconnect();
    { const takt::scoped_connection brief = changed.connect(&count); }
    const takt::scoped_connection ended = changed.connect(&count);
    ended.disconnect();
    CHECK(changed.empty() && !made.connected());
}

enum class door { opened, asked, count };

CASE(an_event_stack_has_a_signal_for_each_enumerator) {
    takt::event_stack<door, void(int), int()> events;
    const takt::connection id = events.subscribe<door::opened>([](int times) { total += 10 * times; });
    events.subscribe<door::opened, &count>();
    events.subscribe<door::asked>([] { return 5; });
    events.execute<door::opened>(1);
    CHECK(taken() == 11 && events.disable<door::opened>(id) && !events.enabled<door::opened>(id));
    events.execute<door::opened>(1);
    CHECK(taken() == 1 && events.enable<door::opened>(id) && events.size<door::opened>() == 2);
    CHECK(events.collect<door::asked>([](int answer) { return answer == 5; }));
    CHECK(!events.unsubscribe<door::asked>(id) && events.unsubscribe<door::opened>(id));
    events.unsubscribe_all<door::opened>();
    CHECK(events.size<door::opened>() == 0);
}

CASE(a_bus_delivers_by_type_channel_and_name) {
    takt::event_bus bus;
    bus.subscribe<hit>([](std::span<const hit> all) { total += 100 * static_cast<int>(all.size()); });
    bus.subscribe<hit, &count_hit>();
    bus.publish(hit{1});
    CHECK(taken() == 101);
    bus.enqueue(hit{2});
    bus.post(hit{3});
    CHECK(bus.queued() == 2 && bus.dispatch() == 2 && taken() == 205);
    bus.enqueue(hit{2});
    bus.clear();
    CHECK(bus.dispatch() == 0);

    const takt::event_channel left = bus.channel(7);
    left.subscribe<hit>(&count_hit);
    left.subscribe<hit, &count_hit>();
    left.publish(hit{1});
    left.enqueue(hit{2});
    left.post(hit{3});
    CHECK(bus.dispatch() == 2 && taken() == 12);

    const takt::named_event<void(int)> scored = left.named<void(int)>("scored");
    scored.subscribe(&count);
    scored.subscribe<&count>();
    scored.publish(1);
    scored.enqueue(2);
    scored.post(3);
    bus.named<void(int)>("scored").publish(50);
    CHECK(bus.dispatch() == 2 && taken() == 12);
    CHECK(bus.accepts<void(int)>("scored") && !bus.accepts<void()>("scored"));
    left.unsubscribe_all();
    scored.publish(1);
    CHECK(taken() == 0);
}

} // namespace event_names
