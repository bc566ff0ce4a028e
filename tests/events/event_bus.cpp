#include <takt/events/event_bus.hpp>

#include <support/violation.hpp>

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace event_bus_test {

struct letter {
    char value;
};
struct digit {
    char value;
};
template <int>
struct numbered {};

struct event_bus : testing::Test {
    takt::event_bus bus;
    std::string log;

    template <class Event>
    takt::connection log_each() {
        return bus.subscribe<Event>([this](const Event& event) { log += event.value; });
    }
    template <class Event>
    takt::connection log_spans() {
        return bus.subscribe<Event>([this](std::span<const Event> events) {
            log += '[';
            for (const Event& event : events) log += event.value;
            log += ']';
        });
    }
};

TEST_F(event_bus, publish_delivers_at_once_to_single_handlers_then_to_span_handlers) {
    log_spans<letter>();
    log_each<letter>();
    bus.subscribe<letter>([&] { log += '!'; });
    bus.enqueue(letter{'q'});
    bus.publish(letter{'a'});
    bus.publish(digit{'1'});
    EXPECT_EQ(log, "a![a]");
}

TEST_F(event_bus, queues_take_turns_in_the_order_of_their_oldest_events) {
    log_each<letter>();
    log_each<letter>();
    log_spans<letter>();
    log_spans<digit>();
    bus.enqueue(digit{'1'});
    bus.enqueue(letter{'a'});
    bus.enqueue(digit{'2'});
    bus.enqueue(letter{'b'});
    EXPECT_EQ(bus.queued(), 4U);
    EXPECT_EQ(bus.dispatch(), 4U);
    bus.enqueue(letter{'c'});
    bus.enqueue(digit{'3'});
    bus.dispatch();
    EXPECT_EQ(bus.dispatch(), 0U);
    EXPECT_EQ(log, "[12]aabb[ab]cc[c][3]");
}

TEST_F(event_bus, what_a_handler_queues_waits_for_the_next_dispatch) {
    bus.subscribe<letter>([&](const letter& event) {
        for (int i = 0; i < 100; ++i) bus.enqueue(event);
        bus.enqueue(digit{'2'});
        log += event.value;
    });
    log_spans<digit>();
    bus.enqueue(letter{'a'});
    bus.enqueue(digit{'1'});
    EXPECT_EQ(bus.dispatch(), 2U);
    EXPECT_EQ(log, "a[1]");
    EXPECT_EQ(bus.dispatch(), 101U);
}

TEST_F(event_bus, a_handler_that_subscribes_during_an_event_does_not_get_it) {
    takt::connection once;
    once = bus.subscribe<letter>([&] {
        once.disconnect();
        log_each<letter>();
        log_spans<letter>();
    });
    bus.publish(letter{'a'});
    bus.publish(letter{'b'});
    EXPECT_EQ(log, "b[b]");
}

TEST_F(event_bus, after_an_exception_the_next_dispatch_goes_on_with_the_next_event) {
    bus.subscribe<letter>([](letter event) {
        if (event.value == 'b') throw std::runtime_error("handler");
    });
    log_each<letter>();
    log_spans<letter>();
    log_each<digit>();
    for (const char value : {'a', 'b', 'c'}) bus.enqueue(letter{value});
    bus.enqueue(digit{'1'});
    EXPECT_THROW(bus.dispatch(), std::runtime_error);
    bus.enqueue(letter{'d'});
    EXPECT_EQ(bus.queued(), 3U);
    EXPECT_EQ(bus.dispatch(), 3U);
    EXPECT_EQ(log, "ac[abc]1d[d]");
}

TEST_F(event_bus, dispatch_from_its_own_handler_is_a_broken_precondition) {
    bus.subscribe<letter>([&] { bus.dispatch(); });
    bus.enqueue(letter{'a'});
    EXPECT_TRUE(support::violates("cannot be called from a handler", [&] { bus.dispatch(); }));
    EXPECT_EQ(bus.dispatch(), 0U);
}

TEST_F(event_bus, a_handler_may_destroy_the_bus) {
    for (const bool queued : {false, true}) {
        auto doomed = std::make_unique<takt::event_bus>();
        doomed->subscribe<std::string>([&](const std::string& text) {
            doomed.reset();
            log += text.back();
        });
        doomed->subscribe<std::string>([&](std::span<const std::string>) { log += '?'; });
        const takt::scoped_connection outliving = doomed->subscribe<digit>([&] { log += '?'; });
        for (int i = 0; i < 2; ++i) doomed->enqueue(std::string(40, 'q'));
        doomed->enqueue(digit{});
        if (queued)
            doomed->dispatch();
        else
            doomed->publish(std::string("p"));
    }
    EXPECT_EQ(log, "pq");
}

TEST_F(event_bus, destroys_events_once_they_are_delivered_cleared_or_left) {
    struct alignas(64) parcel {
        std::shared_ptr<int> token;
        std::unique_ptr<int> move_only;
    };
    const auto token = std::make_shared<int>();
    {
        takt::event_bus own;
        own.subscribe<parcel>([&](const parcel& event) { log += event.token == token ? 'p' : '?'; });
        const auto fill = [&] {
            for (int i = 0; i < 5; ++i) own.enqueue(parcel{token, nullptr});
            own.post(parcel{token, nullptr});
        };
        fill();
        own.dispatch();
        EXPECT_EQ(token.use_count(), 1);
        fill();
        own.clear();
        EXPECT_EQ(token.use_count(), 1);
        EXPECT_EQ(own.dispatch(), 0U);
        fill();
    }
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_EQ(log, "pppppp");
}

TEST_F(event_bus, keeps_many_types_apart) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (bus.subscribe<numbered<N>>([&] { log += static_cast<char>('a' + N); }), ...);
        (bus.enqueue(numbered<9 - N>{}), ...);
    }(std::make_integer_sequence<int, 10>{});
    bus.dispatch();
    EXPECT_EQ(log, "jihgfedcba");
}

// Copies of an info stand for types that want the same writer, and for the same type in another shared library.
TEST_F(event_bus, a_writer_keeps_other_types_out_and_takes_in_the_same_type_from_another_module) {
    static constexpr char other_module = 0;
    const takt::type_info& own = takt::type_of<char>();
    const std::vector<takt::type_info> other_types(6, own);
    takt::type_info twin = own;
    twin.id.module = &other_module;

    takt::detail::bus_core core;
    const auto note = [&](std::span<const char> letters) { log.append(letters.begin(), letters.end()) += ' '; };
    for (const takt::type_info& type : other_types)
        takt::detail::add_handler<char>(core, *core.lookup(type).kind, {}, takt::detail::request_slot(note));
    for (std::size_t i = 0; i < 24; ++i)
        takt::detail::push_event<char>(core.open_queue(other_types[i % 6]), static_cast<char>('a' + i));
    core.dispatch();
    EXPECT_EQ(std::exchange(log, ""), "agms bhnt ciou djpv ekqw flrx ");

    takt::detail::bus_core shared;
    takt::detail::add_handler<char>(shared, *shared.lookup(own).kind, {}, takt::detail::request_slot(note));
    for (const char value : {'d', 'e', 'f', 'g', 'h'})
        takt::detail::push_event<char>(shared.open_queue(value % 2 == 0 ? own : twin), value);
    shared.dispatch();
    EXPECT_EQ(log, "defgh ");
}

TEST_F(event_bus, other_threads_post_in_order_and_handlers_run_on_the_dispatching_one) {
    constexpr int each = 300;
    std::vector<int> next(3);
    const auto receive = [&, home = std::this_thread::get_id()](std::size_t sender, int number) {
        EXPECT_EQ(std::this_thread::get_id(), home);
        EXPECT_EQ(number, next[sender]++);
    };
    bus.subscribe<int>([&](int number) { receive(0, number); });
    bus.channel(7).subscribe<int>([&](int number) { receive(1, number); });
    bus.named<void(std::size_t, int)>("count").subscribe(receive);
    std::thread plain([&] {
        for (int i = 0; i < each; ++i) bus.post(i);
    });
    std::thread keyed([&] {
        for (int i = 0; i < each; ++i) {
            bus.channel(7).post(i);
            bus.named<void(std::size_t, int)>("count").post(2, i);
        }
    });
    for (std::size_t total = 0; total < 3 * each; std::this_thread::yield()) total += bus.dispatch();
    plain.join();
    keyed.join();
    EXPECT_EQ(next, std::vector(3, each));
}

} // namespace event_bus_test
