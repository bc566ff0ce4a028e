#include <takt/events/event_bus.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace event_bus_model_test {

struct sent {
    unsigned topic; ///< Twice the channel, plus one for `owning`. Channel 0 stands for the bus itself.
    int number;
    friend bool operator==(const sent&, const sent&) = default;
};
struct owning : sent {
    std::string padding = std::string(30, 'x');
};

// Events are queued, posted and cleared at random, by handlers too. The model is one flat list, grouped by topic when a
// dispatch starts.
class trial {
public:
    explicit trial(unsigned seed) : random_(seed) {
        listen<sent>(bus_);
        listen<owning>(bus_);
        for (const takt::event_channel& channel : {bus_.channel(1), bus_.channel(2)}) {
            listen<sent>(channel);
            listen<owning>(channel);
        }
    }

    void run() {
        for (int step = 0; step < 100; ++step) {
            for (auto count = random_() % 10; count > 0; --count) act();
            const std::vector<sent> due = take_due();
            singles_.clear();
            spans_.clear();
            if (step % 2 == 0) {
                ASSERT_EQ(bus_.queued(), due.size());
            }
            ASSERT_EQ(bus_.dispatch(), due.size());
            ASSERT_TRUE(singles_ == due && spans_ == due);
        }
    }

private:
    template <class Event, class Source>
    void listen(Source& source) {
        source.template subscribe<Event>([this](const Event& event) {
            if (random_() % 2 == 0) act();
            singles_.push_back(event);
        });
        source.template subscribe<Event>([this](std::span<const Event> events) {
            if (random_() % 4 == 0) act();
            spans_.insert(spans_.end(), events.begin(), events.end());
        });
    }

    void act() {
        const auto choice = random_() % 40;
        if (choice == 0) {
            bus_.clear();
            queued_.clear();
            posted_.clear();
            return;
        }
        const sent event{static_cast<unsigned>(random_() % 6), next_number_++};
        const auto send = [&](auto&& to) {
            if (choice < 10)
                event.topic % 2 == 0 ? to.post(event) : to.post(owning{event});
            else
                event.topic % 2 == 0 ? to.enqueue(event) : to.enqueue(owning{event});
        };
        event.topic < 2 ? send(bus_) : send(bus_.channel(event.topic / 2));
        (choice < 10 ? posted_ : queued_).push_back(event);
    }

    std::vector<sent> take_due() {
        std::vector<sent> due;
        queued_.insert(queued_.end(), posted_.begin(), posted_.end());
        posted_.clear();
        while (!queued_.empty()) {
            const auto with_oldest = [topic = queued_.front().topic](sent event) { return event.topic == topic; };
            std::copy_if(queued_.begin(), queued_.end(), std::back_inserter(due), with_oldest);
            std::erase_if(queued_, with_oldest);
        }
        return due;
    }

    std::mt19937 random_;
    takt::event_bus bus_;
    int next_number_ = 0;
    std::vector<sent> queued_;
    std::vector<sent> posted_;
    std::vector<sent> singles_;
    std::vector<sent> spans_;
};

TEST(event_bus_model, random_traffic_arrives_once_and_in_the_documented_order) {
    for (unsigned seed = 1; seed <= 5; ++seed) {
        SCOPED_TRACE(seed);
        trial(seed).run();
    }
}

} // namespace event_bus_model_test
