#include <takt/base/inplace_function.hpp>
#include <takt/events/signal.hpp>

#include <support/violation.hpp>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace signal_test {

using takt::connection;
using takt::signal;

static_assert(sizeof(signal<void(int)>) == sizeof(void*));
static_assert(std::is_nothrow_move_constructible_v<signal<void()>> && !std::is_copy_constructible_v<signal<void()>>);

[[maybe_unused]] constinit signal<void(int)> made_without_allocating;

struct node {
    signal<void(node)> of_an_incomplete_type;
};

void append_f(std::string& log) { log += 'f'; }
void append_g(std::string& log) noexcept { log += 'g'; }

struct first_base {
    int padding = 0;
};
struct second_base {
    char letter = 'b';
    void inherited(std::string& log) const { log += letter; }
};
struct listener : first_base, second_base, takt::trackable {
    void own(std::string& log) { log += 'o'; }
};

using logger = signal<void(std::string&, int)>;

std::string run(const logger& source) {
    std::string log;
    source(log, 0);
    return log;
}

connection connect_letter(logger& source, char letter) {
    return source.connect([letter](std::string& log) { log += letter; });
}

TEST(signal, runs_every_kind_of_slot_in_connection_order) {
    logger source;
    EXPECT_EQ(run(source), "");
    listener object;
    source.connect(append_f);
    source.connect<&append_g>();
    source.connect(object, &listener::own);
    source.connect<&listener::inherited>(&object);
    source.connect(takt::make_delegate<&listener::own>(object));
    source.connect([] { return 1; });
    source.connect([own = std::make_unique<char>('u')](std::string& log, int) { log += *own; });
    source.connect([large = std::array<char, 200>{'l'}](auto& log) { log += large[0]; });
    EXPECT_EQ(run(source), "fgoboul");
    EXPECT_EQ(source.size(), 8U);
}

TEST(signal, keeps_order_when_a_freed_place_is_used_again) {
    logger source;
    const connection a = connect_letter(source, 'a');
    connect_letter(source, 'b');
    a.disconnect();
    const connection c = connect_letter(source, 'c');
    a.disconnect();
    a.block();
    EXPECT_EQ(run(source), "bc");
    EXPECT_FALSE(a.connected());
    EXPECT_TRUE(a != c);
}

TEST(signal, each_slot_sees_the_arguments_intact) {
    signal<void(std::string, int)> source;
    std::vector<std::string> seen;
    for (int i = 0; i < 2; ++i) {
        source.connect([&](std::string text) { seen.push_back(std::move(text)); });
        source.connect([&](auto&& text, auto&& number) {
            static_assert(std::is_const_v<std::remove_reference_t<decltype(number)>>);
            seen.push_back(std::forward<decltype(text)>(text));
        });
    }
    source(std::string(40, 'x'), 1);
    EXPECT_EQ(seen, std::vector(4, std::string(40, 'x')));
}

TEST(signal, disconnects_by_delegate_however_the_slot_was_connected) {
    logger source;
    listener object;
    listener other;
    source.connect(&append_f);
    source.connect<&append_f>();
    source.connect(append_g);
    source.connect<&listener::own>(object);
    source.connect(object, &listener::own);
    source.connect(takt::delegate<void(std::string&, int)>(object, &listener::own));
    source.connect(other, &listener::own);
    connect_letter(source, 'x');
    EXPECT_EQ(source.disconnect(takt::delegate<void()>()), 0U);
    EXPECT_EQ(source.disconnect(append_f), 2U);
    EXPECT_EQ(source.disconnect(takt::make_delegate(object, &listener::own)), 3U);
    EXPECT_EQ(run(source), "gox");
}

TEST(signal, disconnects_by_receiver) {
    logger source;
    listener object;
    listener other;
    source.connect<&listener::inherited>(object);
    source.connect(takt::make_delegate<&listener::own>(object));
    source.connect(object, append_f);
    source.connect(other, &listener::inherited);
    source.connect(append_g);
    EXPECT_EQ(source.disconnect_receiver(static_cast<listener*>(nullptr)), 0U);
    EXPECT_EQ(source.disconnect_receiver(object), 3U);
    EXPECT_EQ(run(source), "bg");
}

TEST(signal, a_scoped_connection_disconnects_when_it_ends_or_is_replaced) {
    logger source;
    {
        takt::scoped_connection held = connect_letter(source, 'a');
        held = connect_letter(source, 'b');
        held = held.get();
        const takt::scoped_connection moved = std::move(held);
        takt::scoped_connection(connect_letter(source, 'c')).release();
        EXPECT_EQ(run(source), "bc");
    }
    EXPECT_EQ(run(source), "c");
}

TEST(signal, a_blocked_slot_is_skipped_and_keeps_its_place) {
    logger source;
    const connection a = connect_letter(source, 'a');
    connect_letter(source, 'b');
    a.block();
    EXPECT_EQ(run(source), "b");
    auto outer = std::make_unique<takt::scoped_block>(a);
    {
        const takt::scoped_block inner(a);
        a.unblock();
        outer.reset();
        EXPECT_TRUE(a.blocked());
    }
    EXPECT_EQ(run(source), "ab");
}

TEST(signal, a_tracked_receiver_disconnects_its_slots_when_it_dies) {
    logger one;
    auto two = std::make_unique<logger>();
    auto object = std::make_unique<listener>();
    one.connect<&listener::own>(*object);
    const connection middle = one.connect(object.get(), append_f);
    two->connect<&listener::own>(*object);
    one.connect(*object, &listener::inherited);
    connect_letter(one, 'x');
    middle.disconnect();
    two.reset();
    { [[maybe_unused]] const listener copy = *object; } // NOLINT(performance-unnecessary-copy-initialization)
    EXPECT_EQ(run(one), "obx");
    object.reset();
    EXPECT_EQ(run(one), "x");
}

TEST(signal, a_connection_outlives_its_signal_but_the_closure_does_not) {
    const auto token = std::make_shared<int>();
    takt::scoped_connection held = signal<void()>().connect([token] {});
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_FALSE(held.connected());
    const takt::scoped_block block(held.get());
    held.disconnect();
}

TEST(signal, connections_follow_a_move) {
    logger from;
    logger to;
    const connection kept = connect_letter(from, 'a');
    const connection replaced = connect_letter(to, 'b');
    to = std::move(from);
    logger& same = to;
    to = std::move(same);
    connect_letter(from, 'c'); // NOLINT(bugprone-use-after-move)
    EXPECT_EQ(run(to) + run(from), "ac");
    EXPECT_FALSE(replaced.connected());
    kept.disconnect();
    EXPECT_TRUE(to.empty());
}

TEST(signal, collects_results_until_the_collector_stops) {
    signal<int(int)> source;
    for (int factor = 1; factor <= 3; ++factor) source.connect([factor](int x) { return factor * x; });
    std::vector<int> results;
    EXPECT_FALSE(source.collect([&](int result) { results.push_back(result); }, 1));
    EXPECT_TRUE(source.collect([&](int result) { return results.emplace_back(result) == 20; }, 10));
    EXPECT_EQ(results, (std::vector{1, 2, 3, 10, 20}));
}

TEST(signal, refuses_an_empty_slot) {
    signal<void()> source;
    EXPECT_TRUE(support::violates("null or empty", [&] { source.connect(static_cast<void (*)()>(nullptr)); }));
    EXPECT_TRUE(support::violates("null or empty", [&] { source.connect(takt::delegate<void()>()); }));
    EXPECT_TRUE(support::violates("null or empty", [&] { source.connect(takt::inplace_function<void()>()); }));
    EXPECT_TRUE(source.empty());
}

TEST(signal, is_unchanged_when_copying_a_slot_throws) {
    struct fragile {
        fragile() = default;
        fragile(const fragile&) { throw std::runtime_error("copy"); }
        void operator()() const {}
    };
    logger source;
    EXPECT_THROW(source.connect(fragile{}), std::runtime_error);
    connect_letter(source, 'a');
    EXPECT_EQ(run(source), "a");
}

} // namespace signal_test
