#include <takt/events/signal.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace signal_reentry_test {

struct signal_reentry : testing::Test {
    std::unique_ptr<takt::signal<void()>> source = std::make_unique<takt::signal<void()>>();
    std::string log;

    // The closure reads its own heap memory after the action, so a sanitizer sees if it was freed or moved.
    template <class Action>
    takt::connection add(char letter, const Action& action) {
        return source->connect([this, action, own = std::make_unique<char>(letter)] {
            action();
            log += *own;
        });
    }
    takt::connection add(char letter) {
        return add(letter, [] {});
    }
    std::string run() {
        log.clear();
        (*source)();
        return log;
    }
};

template <class Action>
auto when_destroyed(Action action) {
    return [guard = std::shared_ptr<void>(nullptr, [action](void*) { action(); })] {};
}

TEST_F(signal_reentry, a_slot_may_disconnect_itself_an_earlier_and_a_later_slot) {
    takt::connection self;
    takt::connection later;
    const takt::connection earlier = add('a');
    self = add('b', [&] {
        for (const auto& slot : {earlier, self, later}) slot.disconnect();
    });
    add('c');
    later = add('d');
    EXPECT_EQ(run(), "abc");
    EXPECT_EQ(run(), "c");
}

TEST_F(signal_reentry, a_slot_may_disconnect_all_and_connect_more) {
    add('a', [&] {
        source->disconnect_all();
        for (int i = 0; i < 40; ++i) add('n');
    });
    add('b');
    EXPECT_EQ(run(), "a");
    EXPECT_EQ(run(), std::string(40, 'n'));
}

TEST_F(signal_reentry, a_nested_call_sees_slots_that_the_outer_one_does_not) {
    bool nested = false;
    add('a', [&] {
        if (std::exchange(nested, true)) return;
        add('n');
        (*source)();
    });
    add('b');
    EXPECT_EQ(run(), "abnab");
}

TEST_F(signal_reentry, a_slot_may_destroy_the_signal_even_in_a_nested_call) {
    bool nested = false;
    add('a', [&] { std::exchange(nested, true) ? source.reset() : (*source)(); });
    const takt::connection last = add('b');
    EXPECT_EQ(run(), "aa");
    EXPECT_FALSE(last.connected());
}

TEST_F(signal_reentry, a_call_goes_on_when_a_slot_moves_the_signal) {
    add('a', [&] { source = std::make_unique<takt::signal<void()>>(std::move(*source)); });
    add('b');
    EXPECT_EQ(run() + run(), "abab");
}

TEST_F(signal_reentry, an_exception_reaches_the_caller_and_disconnected_closures_are_still_destroyed) {
    const auto token = std::make_shared<int>();
    takt::connection self;
    self = add('a', [&self, token] {
        self.disconnect();
        throw std::runtime_error("slot");
    });
    add('b');
    EXPECT_THROW(run(), std::runtime_error);
    EXPECT_EQ(log, "");
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_EQ(run(), "b");
}

TEST_F(signal_reentry, a_slot_may_destroy_a_tracked_receiver) {
    auto receiver = std::make_unique<takt::trackable>();
    source->connect(*receiver, [&] { receiver.reset(); });
    source->connect(*receiver, [&] { log += 'x'; });
    add('b');
    EXPECT_EQ(run(), "b");
}

TEST_F(signal_reentry, no_slot_of_a_dying_receiver_runs_when_a_closure_calls_the_signal_as_it_is_destroyed) {
    {
        const takt::trackable receiver;
        source->connect(receiver, [&] { log += 'x'; });
        source->connect(receiver, when_destroyed([&] { (*source)(); }));
        source->connect(receiver, [&] { log += 'y'; });
        add('b');
    }
    EXPECT_EQ(log, "b");
    EXPECT_EQ(source->size(), 1U);
}

TEST_F(signal_reentry, a_receiver_that_only_its_slot_keeps_alive_may_disconnect) {
    auto owned = std::make_shared<takt::trackable>();
    const takt::trackable& receiver = *owned;
    source->connect(receiver, [] {});
    source->connect(receiver, [owned = std::move(owned)] {});
    receiver.disconnect_tracked();
    EXPECT_TRUE(source->empty());
}

TEST_F(signal_reentry, the_destructor_of_a_closure_may_use_the_signal) {
    const takt::connection other = add('a');
    source
        ->connect(when_destroyed([&] {
            other.disconnect();
            add('n');
            (*source)();
        }))
        .disconnect();
    EXPECT_EQ(log, "n");
    EXPECT_EQ(source->size(), 1U);
}

TEST_F(signal_reentry, the_destructor_of_a_closure_may_destroy_the_signal) {
    source->connect(when_destroyed([&] { source.reset(); }));
    add('a');
    source->disconnect_all();
    EXPECT_EQ(source, nullptr);
}

TEST_F(signal_reentry, a_value_argument_outlives_the_object_it_came_from) {
    struct owner {
        takt::signal<void(std::string)> renamed;
        std::string name = std::string(40, 'x');
    };
    auto object = std::make_unique<owner>();
    object->renamed.connect([&](const std::string& name) {
        object.reset();
        log = name;
    });
    object->renamed(object->name);
    EXPECT_EQ(log, std::string(40, 'x'));
}

} // namespace signal_reentry_test
