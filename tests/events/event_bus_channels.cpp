#include <takt/events/event_bus.hpp>

#include <support/violation.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace event_bus_channels_test {

enum class team : std::uint8_t { red, blue };
enum class room : std::uint8_t { hall };

struct handle {
    std::uint64_t value;
    [[nodiscard]] std::uint64_t bits() const { return value; }
};

struct reader : takt::trackable {
    std::string& log;
    explicit reader(std::string& to) : log(to) {}
    void read(char letter) const { log += letter; }
};

TEST(event_bus_channels, an_event_reaches_only_the_channel_of_its_key_and_key_type) {
    takt::event_bus bus;
    std::string log;
    const auto as = [&](char name) { return [&log, name](char letter) { log += {name, letter, ' '}; }; };
    bus.subscribe<char>(as('B'));
    bus.channel(team::red).subscribe<char>(as('R'));
    bus.channel(room::hall).subscribe<char>(as('H'));
    bus.channel(0).subscribe<char>(as('I'));
    bus.channel(handle{0}).subscribe<char>(as('E'));
    bus.channel(team::red).publish('a');
    bus.channel(team::blue).publish('b');
    bus.channel(handle{std::uint64_t{1} << 32}).enqueue('c');
    bus.channel(handle{0}).enqueue('d');
    bus.channel(std::uint8_t{0}).enqueue('e');
    bus.enqueue('f');
    bus.dispatch();
    EXPECT_EQ(log, "Ra Ed Ie Bf ");
}

TEST(event_bus_channels, unsubscribe_all_ends_every_handler_of_one_channel) {
    takt::event_bus bus;
    const takt::event_channel one = bus.channel(1);
    const auto single = one.subscribe<int>([] {});
    const auto of_spans = one.subscribe<char>([](std::span<const char>) {});
    const auto named = one.named<void()>("ping").subscribe([] {});
    const auto other = bus.channel(2).subscribe<int>([] {});
    one.unsubscribe_all();
    EXPECT_FALSE(single.connected() || of_spans.connected() || named.connected());
    EXPECT_TRUE(other.connected());
}

TEST(event_bus_channels, idle_channels_are_used_again_without_disturbing_busy_ones) {
    takt::event_bus bus;
    int heard = 0;
    bus.channel(0).subscribe<int>([&](int value) {
        heard += value;
        for (int key = 5000; key < 5200; ++key) bus.channel(key).subscribe<int>([&] { heard = -1; }).disconnect();
    });
    for (int key = 1; key < 1000; ++key) {
        const takt::scoped_connection brief =
            bus.channel(key).subscribe<int>([&](int value) { heard += value == key; });
        bus.channel(key).enqueue(key);
        bus.channel(key - 1).enqueue(0);
        ASSERT_EQ(bus.dispatch(), 2U);
    }
    bus.channel(0).publish(1);
    EXPECT_EQ(heard, 1000);
}

TEST(event_bus_channels, a_tracked_receiver_stops_listening_when_it_dies) {
    takt::event_bus bus;
    std::string log;
    auto object = std::make_unique<reader>(log);
    bus.subscribe<char, &reader::read>(*object);
    bus.channel(1).subscribe<char>(*object, &reader::read);
    bus.named<void(char, int)>("letter").subscribe<&reader::read>(*object);
    for (int round = 0; round < 2; ++round, object.reset()) {
        bus.publish('a');
        bus.channel(1).publish('b');
        bus.named<void(char, int)>("letter").publish('c', 0);
    }
    EXPECT_EQ(log, "abc");
}

TEST(event_bus_names, a_name_carries_arguments_at_once_or_queued) {
    takt::event_bus bus;
    std::string log;
    const auto said = bus.named<void(const std::string&, int)>(std::string("sa") + "id");
    said.subscribe([&](const std::string& text, int times) { log += text + std::to_string(times); });
    said.subscribe([&] { log += ' '; });
    bus.named<void(std::string, int)>("said").enqueue("later", 2);
    bus.named<void(std::string, int)>("other").publish("unheard", 0);
    bus.channel(1).named<void(std::string, int)>("said").publish("unheard", 0);
    said.publish("now", 1);
    bus.dispatch();
    EXPECT_EQ(log, "now1 later2 ");
}

TEST(event_bus_names, a_lone_argument_can_be_taken_as_a_span_and_is_no_event_of_its_type) {
    takt::event_bus bus;
    std::string log;
    const auto typed = bus.named<void(char)>("typed");
    typed.subscribe([&](std::span<const char> letters) { log.append(letters.begin(), letters.end()); });
    typed.subscribe([&] { log += '.'; });
    bus.subscribe<char>([&] { log += '?'; });
    typed.post('b');
    typed.enqueue('a');
    bus.dispatch();
    EXPECT_EQ(log, "..ab");
}

TEST(event_bus_names, a_name_may_have_no_arguments) {
    takt::event_bus bus;
    int heard = 0;
    const auto ping = bus.named<void()>("ping");
    ping.subscribe([&] { ++heard; });
    ping.publish();
    ping.enqueue();
    ping.post();
    bus.dispatch();
    EXPECT_EQ(heard, 3);
}

TEST(event_bus_names, another_signature_is_a_broken_precondition_that_shows_both) {
    takt::event_bus bus;
    EXPECT_TRUE(bus.accepts<void(float)>("hit"));
    (void)bus.named<void(int, bool)>("hit");
    EXPECT_FALSE(bus.accepts<void(float)>("hit"));
    EXPECT_TRUE(support::violates("'hit' has the signature void(i32, bool), so it cannot be used as void(f32)",
                                  [&] { (void)bus.channel(1).named<void(float)>("hit"); }));
    EXPECT_TRUE(bus.accepts<void(const int&, bool)>("hit"));
}

} // namespace event_bus_channels_test
