#include <takt/ext/uv/event_loop.hpp>

#include "channel.hpp"

#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

namespace descriptors_test {

using namespace std::chrono_literals;
using takt::uv::descriptor_watch;
using takt::uv::event_loop;
using takt::uv::interest;
using uv_test::channel;
using uv_test::kind;
using texts = std::vector<std::string>;

struct descriptors : testing::Test {
    void turn(int count = 1) {
        for (int i = 0; i < count; ++i) events.sleep_for(0s);
    }
    descriptor_watch read_into_log(int descriptor) {
        descriptor_watch made = *events.watch(descriptor);
        made.readable().connect([this](int ready) { log.push_back(channel::receive(ready)); });
        made.failed().connect([this] { log.emplace_back("failed"); });
        return made;
    }

    event_loop events = *event_loop::create();
    texts log;
};

TEST_F(descriptors, data_and_then_the_end_of_the_stream_are_readable) {
    for (const kind of : {kind::pipe, kind::sockets}) {
        channel link{of};
        const descriptor_watch watch = read_into_log(link.ours);
        turn();
        link.send("hello");
        turn(3);
        channel::shut(link.theirs);
        turn();
        EXPECT_EQ(std::exchange(log, {}), (texts{"hello", ""}));
    }
}

TEST_F(descriptors, a_full_pipe_is_writable_again_once_it_is_drained) {
    const channel link;
    descriptor_watch watch = *events.watch(link.theirs, interest::write);
    int rounds = 0;
    std::size_t written = 0;
    watch.writable().connect([&](int ready) {
        ++rounds;
        const char block[4096] = {};
        while (::write(ready, block, sizeof block) > 0) written += sizeof block;
    });
    turn(3);
    EXPECT_EQ(rounds, 1);
    while (written > 0) written -= channel::receive(link.ours).size();
    turn(3);
    EXPECT_EQ(rounds, 2);
}

TEST_F(descriptors, a_change_of_interest_holds_within_the_turn) {
    const channel link{kind::sockets};
    descriptor_watch watch = read_into_log(link.ours);
    watch.set_interest(interest::read_write);
    watch.readable().connect([&] { watch.set_interest(interest::none); });
    watch.writable().connect([&] { log.emplace_back("writable"); });
    link.send("a");
    turn();
    link.send("b");
    turn(2);
    watch.set_interest(interest::write);
    turn();
    EXPECT_EQ(log, (texts{"a", "writable"}));
}

TEST_F(descriptors, a_slot_may_unwatch_and_close_in_either_order_and_reuse_the_number) {
    for (const bool close_first : {false, true}) {
        auto link = std::make_unique<channel>(kind::sockets);
        const int number = link->ours;
        std::optional<descriptor_watch> watch = *events.watch(number, interest::read_write);
        watch->readable().connect([&] {
            if (!close_first) watch.reset();
            link.reset();
            watch.reset();
            link = std::make_unique<channel>();
            watch = read_into_log(link->ours);
        });
        watch->readable().connect([] { ADD_FAILURE(); });
        watch->writable().connect([] { ADD_FAILURE(); });
        link->send("old");
        turn(2);
        EXPECT_EQ(link->ours, number);
        link->send("new");
        turn(2);
        EXPECT_EQ(std::exchange(log, {}), texts{"new"});
    }
}

TEST_F(descriptors, a_slot_may_stop_another_watch_that_is_ready_in_the_same_turn) {
    const channel links[2];
    descriptor_watch watches[] = {read_into_log(links[0].ours), read_into_log(links[1].ours)};
    watches[0].readable().connect([&] { watches[1].stop(); });
    watches[1].readable().connect([&] { watches[0].stop(); });
    for (const channel& link : links) link.send("x");
    turn(3);
    EXPECT_EQ(log, texts{"x"});
}

TEST_F(descriptors, a_pipe_without_a_reader_fails_once) {
    channel link;
    descriptor_watch watch = *events.watch(link.theirs, interest::write);
    watch.writable().connect([&] { log.emplace_back("writable"); });
    watch.failed().connect([&] { log.emplace_back(watch.active() ? "active" : "failed"); });
    channel::shut(link.ours);
    turn(3);
    EXPECT_EQ(log, (texts{"writable", "failed"}));
}

TEST_F(descriptors, closing_without_unwatching_fails_the_watch_and_does_not_abort) {
    channel link;
    const descriptor_watch watch = read_into_log(link.ours);
    channel::shut(link.ours);
    turn(2);
    EXPECT_EQ(log, texts{"failed"});
}

TEST_F(descriptors, what_cannot_be_watched_is_an_error_that_says_why) {
    const auto refusal = [&](int descriptor) { return events.watch(descriptor).error().message(); };
    channel link;
    const auto first = events.watch(link.ours, interest::none);
    EXPECT_NE(refusal(link.ours).find("already watches"), std::string::npos);
    EXPECT_EQ(refusal(-1), "descriptor -1: bad file descriptor");
    const int closed = link.theirs;
    channel::shut(link.theirs);
    EXPECT_NE(refusal(closed).find("bad file descriptor"), std::string::npos);
#if defined(__linux__)
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), std::fclose};
    ASSERT_NE(file, nullptr);
    EXPECT_NE(refusal(fileno(file.get())).find("regular file"), std::string::npos);
#endif
}

TEST_F(descriptors, an_exception_loses_no_other_event) {
    const channel links[2];
    const descriptor_watch watches[] = {read_into_log(links[0].ours), read_into_log(links[1].ours)};
    for (const auto& watch : watches) watch.readable().connect([] { throw std::runtime_error("from a slot"); });
    for (const channel& link : links) link.send("x");
    EXPECT_THROW(turn(), std::runtime_error);
    EXPECT_THROW(turn(), std::runtime_error);
    turn();
    EXPECT_EQ(log, (texts{"x", "x"}));
}

TEST_F(descriptors, a_slot_may_destroy_the_loop_and_the_watch_outlives_it) {
    auto brief = std::make_unique<event_loop>(*event_loop::create());
    const channel link;
    descriptor_watch watch = *brief->watch(link.ours);
    watch.readable().connect([&] { brief.reset(); });
    link.send("x");
    brief->run();
    EXPECT_FALSE(watch.active());
    watch.set_interest(interest::write);
}

} // namespace descriptors_test
