#include "components.hpp"
#include "ecs/validate.hpp"

#include <takt/math/random.hpp>

#include <map>
#include <optional>

namespace ecs_model_test {
using namespace ecs_support;

struct row {
    std::optional<int> number;
    std::optional<std::string> text;
    std::optional<std::string> large;
    bool flag = false;
};
using model = std::map<takt::entity, row>;

std::string contents_of(const model& rows) {
    std::string all = std::to_string(rows.size()) + " entities";
    for (const auto& [e, r] : rows) {
        all += "\n" + std::to_string(e.index()) + "." + std::to_string(e.generation());
        if (r.number) all += " number " + std::to_string(*r.number);
        if (r.text) all += " text " + *r.text;
        if (r.large) all += " large " + *r.large;
        if (r.flag) all += " flag";
    }
    return all;
}

class experiment {
public:
    explicit experiment(std::uint64_t seed) : random_(seed) {}

    void step(int n) {
        // Sometimes a stale handle.
        const takt::entity e = handles_[handles_.size() - 1 - pick(std::min<std::size_t>(handles_.size(), 400))];
        const auto found = rows_.find(e);
        const bool alive = found != rows_.end();
        ASSERT_EQ(world_.alive(e), alive);
        row unused;
        row& r = alive ? found->second : unused;
        switch (random_.below(13)) {
        case 0: spawned(world_.spawn(number{n}), {n, {}, {}}); break;
        case 1: spawned(world_.spawn(large{long_text(n)}, flag{}), {{}, {}, long_text(n), true}); break;
        case 2:
        case 3: ASSERT_EQ(world_.destroy(e), rows_.erase(e) != 0); break;
        case 4: ASSERT_EQ(world_.add(e, number{*(r.number = n)}), alive); break;
        case 5: ASSERT_EQ(world_.add(e, text{*(r.text = long_text(n))}), alive); break;
        case 6: ASSERT_EQ(world_.add(e, large{*(r.large = long_text(n))}), alive); break;
        case 7: ASSERT_EQ(world_.add(e, flag{}), (r.flag = alive)); break;
        case 8: ASSERT_EQ(world_.remove<number>(e), std::exchange(r.number, std::nullopt).has_value()); break;
        case 9: ASSERT_EQ(world_.remove<large>(e), std::exchange(r.large, std::nullopt).has_value()); break;
        case 10: ASSERT_EQ(world_.remove<flag>(e), std::exchange(r.flag, false)); break;
        case 11:
            if (r.text) world_.get<text>(e)->value = *(r.text = long_text(-n));
            break;
        default:
            if (random_.chance(0.3F)) large_step(n);
        }
        takt::detail::validate(world_);
    }

private:
    struct moment {
        takt::snapshot state;
        model rows;
        takt::entity next;
    };

    std::size_t pick(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }

    void spawned(takt::entity e, const row& r) {
        ASSERT_TRUE(rows_.emplace(e, r).second);
        handles_.push_back(e);
    }

    void large_step(int n) {
        switch (random_.below(9)) {
        case 0: {
            std::vector<takt::entity> made(pick(150));
            world_.spawn_many(made, number{n});
            for (const takt::entity e : made) spawned(e, {n, {}, {}});
            break;
        }
        case 1:
            world_.query<number, takt::without<flag>>().each([](number& c) { ++c.value; });
            for (auto& [e, r] : rows_)
                if (r.number && !r.flag) ++*r.number;
            break;
        case 2:
            world_.add(world_.query<takt::with<large>>(), number{n});
            for (auto& [e, r] : rows_)
                if (r.large) r.number = n;
            break;
        case 3:
            world_.remove<text>(world_.query<takt::with<flag>>());
            for (auto& [e, r] : rows_)
                if (r.flag) r.text.reset();
            break;
        case 4:
            world_.destroy(world_.query<takt::without<text>, takt::without<large>>());
            std::erase_if(rows_, [](const auto& entry) { return !entry.second.text && !entry.second.large; });
            break;
        case 5: world_.shrink_to_fit(); break;
        case 6:
        case 7: {
            moment& now = history_[pick(history_.size())] = {world_.snapshot(), rows_, {}};
            spawned(now.next = world_.spawn(number{n}), {n, {}, {}});
            break;
        }
        default:
            if (const moment& then = history_[pick(history_.size())]; then.state) {
                if (random_.chance(0.2F)) world_ = takt::world();
                world_.restore(then.state);
                rows_ = then.rows;
                ASSERT_EQ(world_.spawn(number{n}), then.next);
                spawned(then.next, {n, {}, {}});
            }
        }
        ASSERT_EQ(contents(world_), contents_of(rows_));
    }

    takt::rng random_;
    takt::world world_;
    model rows_;
    std::vector<takt::entity> handles_{takt::entity{}};
    std::array<moment, 4> history_;
};

TEST(world, agrees_with_a_map_under_random_operations) {
    for (std::uint64_t seed = 1; seed != 4; ++seed) {
        experiment run(seed);
        for (int n = 0; n != 8'000; ++n) ASSERT_NO_FATAL_FAILURE(run.step(n)) << "seed " << seed << ", step " << n;
    }
}

} // namespace ecs_model_test
