#include <takt/events/signal.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <vector>

namespace signal_model_test {

struct interrupted {};

// Slots do random things to the signal. Each call checks, slot by slot, that the next to run is the one that a plain
// list of flags says it must be.
class trial {
public:
    explicit trial(unsigned seed) : random_(seed) {}

    void run() {
        for (int step = 0; step < 300; ++step) {
            try {
                act();
            } catch (const interrupted&) { // NOLINT(bugprone-empty-catch): thrown to leave the calls
            }
            const auto connected = std::count_if(model_.begin(), model_.end(), [](auto& m) { return m.connected; });
            ASSERT_EQ(source_->size(), static_cast<std::size_t>(connected));
            ASSERT_EQ(closures_.use_count() - 1, connected);
            for (const slot& expected : model_) ASSERT_EQ(expected.handle.connected(), expected.connected);
        }
    }

    std::size_t slots_run = 0;

private:
    struct slot {
        takt::connection handle;
        std::size_t receiver;
        bool connected = true;
        bool blocked = false;
    };
    struct call {
        std::size_t next;
        std::size_t end;
        int depth;
    };

    std::size_t next_due(call& under_way) const {
        while (under_way.next < under_way.end && (!model_[under_way.next].connected || model_[under_way.next].blocked))
            ++under_way.next;
        return under_way.next++;
    }

    void connect() {
        const std::size_t receiver = random_() % receivers_.size();
        const auto body = [this, id = model_.size(), alive = closures_](call& under_way) {
            ++slots_run;
            EXPECT_LT(id, under_way.end);
            EXPECT_EQ(next_due(under_way), id);
            depth_ = under_way.depth;
            if (random_() % 3 == 0) act();
            EXPECT_GT(alive.use_count(), 1);
        };
        model_.push_back({source_->connect(*receivers_[receiver], body), receiver});
    }

    void call_signal() {
        if (depth_ == 3) return;
        const int outer = depth_;
        call under_way{0, model_.size(), outer + 1};
        const takt::detail::scope_guard restore([&] { depth_ = outer; });
        (*source_)(under_way);
        EXPECT_GE(next_due(under_way), under_way.end);
    }

    void act() {
        const auto choice = model_.empty() ? 0 : random_() % 100;
        if (choice < 35) return connect();
        if (choice < 60) return call_signal();
        slot& chosen = model_[model_.size() - 1 - random_() % std::min<std::size_t>(model_.size(), 12)];
        if (choice < 78) {
            chosen.connected = false;
            chosen.handle.disconnect();
        } else if (choice < 88) {
            chosen.blocked = !chosen.blocked;
            chosen.blocked ? chosen.handle.block() : chosen.handle.unblock();
        } else if (choice < 92) {
            for (slot& each : model_) each.connected = each.connected && each.receiver != chosen.receiver;
            if (choice < 90)
                receivers_[chosen.receiver] = std::make_unique<takt::trackable>();
            else
                source_->disconnect_receiver(*receivers_[chosen.receiver]);
        } else if (choice < 95) {
            source_ = std::make_unique<source_type>(std::move(*source_));
        } else if (choice < 97) {
            for (slot& each : model_) each.connected = false;
            if (choice == 95)
                source_ = std::make_unique<source_type>();
            else
                source_->disconnect_all();
        } else {
            throw interrupted{};
        }
    }

    using source_type = takt::signal<void(call&)>;

    std::mt19937 random_;
    std::shared_ptr<int> closures_ = std::make_shared<int>();
    std::unique_ptr<source_type> source_ = std::make_unique<source_type>();
    std::array<std::unique_ptr<takt::trackable>, 3> receivers_{
        std::make_unique<takt::trackable>(), std::make_unique<takt::trackable>(), std::make_unique<takt::trackable>()};
    std::vector<slot> model_;
    int depth_ = 0;
};

TEST(signal_model, random_operations_inside_and_outside_calls_agree_with_a_list_of_flags) {
    std::size_t slots_run = 0;
    for (unsigned seed = 1; seed <= 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        trial one(seed);
        one.run();
        slots_run += one.slots_run;
    }
    EXPECT_GT(slots_run, 2000U);
}

} // namespace signal_model_test
