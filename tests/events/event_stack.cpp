#include <takt/events/event_stack.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <string>

namespace event_stack_test {

enum class door : unsigned char { opened, closed, knocked, asked, count };
using door_events = takt::event_stack<door, void(), void(), void(const std::string&, float), bool(int)>;

static_assert(sizeof(door_events) == 4 * sizeof(void*));

struct visitor : takt::trackable {
    std::string log;
    void hear(const std::string& who) { log += who; }
};

TEST(event_stack, executes_only_that_events_subscribers_in_order) {
    door_events events;
    visitor guest;
    events.subscribe<door::knocked>([&](const std::string&, float force) { guest.log += force == 2 ? "2" : "?"; });
    events.subscribe<door::opened>([&] { guest.log += "opened"; });
    events.subscribe<door::knocked, &visitor::hear>(guest);
    events.subscribe<door::knocked>(guest, &visitor::hear);
    std::as_const(events).execute<door::knocked>("me", 2);
    events.execute<door::closed>();
    EXPECT_EQ(guest.log, "2meme");
    guest.disconnect_tracked();
    EXPECT_EQ(events.size<door::knocked>(), 1U);
    events.unsubscribe_all<door::knocked>();
    EXPECT_EQ(events.size<door::knocked>() * 10 + events.size<door::opened>(), 1U);
}

TEST(event_stack, an_id_works_only_on_its_own_event_and_stack_and_only_once) {
    door_events events;
    door_events others;
    const auto opened = events.subscribe<door::opened>([] {});
    events.subscribe<door::closed>([] {});
    others.subscribe<door::opened>([] {});
    EXPECT_FALSE(events.unsubscribe<door::closed>(opened));
    EXPECT_FALSE(events.disable<door::closed>(opened));
    EXPECT_FALSE(others.unsubscribe<door::opened>(opened));
    EXPECT_EQ(events.size<door::closed>() + others.size<door::opened>(), 2U);
    EXPECT_TRUE(events.enabled<door::opened>(opened));
    EXPECT_TRUE(events.unsubscribe<door::opened>(opened));
    EXPECT_FALSE(events.unsubscribe<door::opened>(opened));
    EXPECT_FALSE(events.unsubscribe<door::opened>({}));
}

TEST(event_stack, a_disabled_subscriber_is_skipped_and_keeps_its_place) {
    door_events events;
    std::string log;
    const auto a = events.subscribe<door::opened>([&] { log += 'a'; });
    events.subscribe<door::opened>([&] { log += 'b'; });
    events.disable<door::opened>(a);
    EXPECT_FALSE(events.enabled<door::opened>(a));
    events.execute<door::opened>();
    events.enable<door::opened>(a);
    events.execute<door::opened>();
    EXPECT_EQ(log, "bab");
}

TEST(event_stack, collects_results) {
    door_events events;
    events.subscribe<door::asked>([](int code) { return code == 42; });
    const auto granted = [](bool answer) { return answer; };
    EXPECT_TRUE(events.collect<door::asked>(granted, 42));
    EXPECT_FALSE(events.collect<door::asked>(granted, 1));
}

TEST(event_stack, a_subscriber_may_execute_another_event_that_destroys_the_stack) {
    auto events = std::make_unique<door_events>();
    std::string log;
    events->subscribe<door::closed>([&] { events.reset(); });
    events->subscribe<door::opened>([&] {
        events->execute<door::closed>();
        log += 'a';
    });
    events->subscribe<door::opened>([&] { log += 'b'; });
    events->execute<door::opened>();
    EXPECT_EQ(log, "a");
}

} // namespace event_stack_test
