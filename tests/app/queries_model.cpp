#include "ecs/validate.hpp"
#include "features.hpp"

#include <takt/app/schedule.hpp>
#include <takt/ecs/field_index.hpp>
#include <takt/state/save.hpp>

#include <support/limited_memory.hpp>
#include <support/sharing.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace queries_model_test {

using namespace features;

struct unit {
    int team;
    int points;
    friend bool operator==(unit, unit) = default;
};
struct burning {};
struct frozen {};
TAKT_DESCRIBE(unit, team, points);
TAKT_DESCRIBE(burning);
TAKT_DESCRIBE(frozen);
TAKT_TRAITS(unit, takt::trait::tracked);

using by_team = takt::field_index<&unit::team>;
using by_points = takt::field_index<&unit::points>;
constexpr int teams = 5;

// The rules, which the systems and the model share. The result of `struck` shows the order of the blows.
unit imitated(unit self, const unit* idol) {
    if (idol == nullptr || self.points % 11 != 0) return self;
    return {(self.team + idol->points) % teams, self.points + idol->team};
}
bool strikes(unit attacker) { return attacker.points % 4 == 0; }
int struck(int points, unit attacker) { return (points * 3 + attacker.team) % 400; }

void imitate(takt::query<unit> all, by_team members) {
    const auto old = all.before<unit>();
    all.par_each([&](unit& u) { u = imitated(u, old.get(members.find((u.team + 1) % teams))); });
}

void strike(takt::query<const unit> all, by_points holders, takt::commands commands) {
    all.par_each([&](const unit& u) {
        if (strikes(u))
            commands.edit<unit>(holders.find(u.points + 1), [u](unit& v) { v.points = struck(v.points, u); });
    });
}

void cure(takt::query<const unit, takt::any_of<burning, frozen>> ill, takt::commands commands) {
    if (ill.empty()) return commands.spawn_many(3, unit{0, 7}, frozen{});
    const auto weakest = std::ranges::min_element(ill, {}, [](const auto& row) { return std::get<1>(row).points; });
    commands.remove<burning, frozen>(std::get<0>(*weakest));
}

struct model {
    template <class Test>
    [[nodiscard]] entity_list where(Test test) const {
        entity_list found;
        for (const auto& [e, u] : units)
            if (test(e, u)) found.push_back(e);
        return found;
    }
    [[nodiscard]] std::map<int, entity> first_by(int unit::* field) const {
        std::map<int, entity> first;
        for (const auto& [e, u] : units) first.emplace(u.*field, e);
        return first;
    }
    void erase(entity e) { units.erase(e), compared.erase(e), changed.erase(e), ill.erase(e); }
    void compare() {
        for (const auto& [e, u] : units)
            if (!compared.contains(e) || compared[e] != u) changed.insert(e);
        compared = units;
    }

    std::map<entity, unit> units, compared;
    std::set<entity> ill, changed;
};

class game {
public:
    /// A watched game is also asked things between its edits, in frames and by an observer.
    game(unsigned threads, std::uint64_t seed, bool watched)
        : app_({.threads = threads}), random_(seed), watched_(watched) {
        support::share_small_work(world_);
        app_.on_tick("changed", collect<takt::changed<unit>>{&changed_});
        app_.on_tick("imitate", imitate);
        app_.on_tick("turns", [this](takt::query<const unit> all) {
            all.each_sorted([](const unit& u) { return -u.points; },
                            [&](entity e, const unit&) { turns_.push_back(e); });
        });
        app_.on_tick("team", [this](by_team members) { std::ranges::copy(members.all(2), std::back_inserter(team_)); });
        app_.on_tick("strike", strike);
        app_.on_tick("cure", cure);
        app_.on_frame("look", [this](by_team members) { check(members); });
        world_.on_add<unit>([this](entity e, const unit& u) {
            model_.units[e] = u;
            if (world_.has<frozen>(e)) model_.ill.insert(e);
            if (watched_) {
                EXPECT_LE(by_points(world_).find(u.points), e);
            }
        });
        if (watched) world_.on_remove<frozen>([] {});
    }

    std::vector<std::uint64_t> play() {
        for (int i = 0; i != 600; ++i) world_.spawn(random_unit());
        std::vector<std::uint64_t> hashes;
        for (int round = 0; round != 28 && !testing::Test::HasFailure(); ++round) {
            for (int i = 0; i != 6; ++i) {
                edit(std::next(model_.units.begin(), random_.between(0, 400))->first);
                if (watched_) check(members_);
            }
            tick();
            if (watched_) app_.frame({});
            if (random_.below(4) == 0) saved_.push_back({app_.snapshot(), *takt::save_bytes(app_), model_});
            if (random_.below(5) == 0 && !saved_.empty())
                rewind(saved_[random_.below(static_cast<std::uint32_t>(saved_.size()))]);
            takt::detail::validate(world_);
            if (round % 4 == 3) hashes.push_back(takt::hash(app_));
        }
        return hashes;
    }

private:
    struct save {
        takt::snapshot snapshot;
        std::string bytes;
        model expected;
    };

    unit random_unit() { return {random_.between(0, teams - 1), random_.between(0, 399)}; }

    void edit(entity e) {
        switch (random_.below(12)) {
        case 0: world_.destroy(e), model_.erase(e); break;
        case 1: world_.remove<burning, unit, frozen>(e), model_.erase(e); break;
        case 2: world_.add(e, model_.units[e] = random_unit()); break;
        case 3: world_.add(e, burning{}), model_.ill.insert(e); break;
        case 4: world_.spawn(random_unit()); break;
        case 5: world_.shrink_to_fit(); break;
        case 6:
            world_.remove<frozen, burning>(world_.query<takt::any_of<burning, frozen>>());
            model_.ill.clear();
            break;
        default: *world_.get<unit>(e) = model_.units[e] = random_unit();
        }
    }

    void check(const by_team& members) const {
        for (int team = 0; team != teams; ++team) {
            const entity_list expected = model_.where([&](entity, unit u) { return u.team == team; });
            ASSERT_EQ(members.count(team), expected.size());
            ASSERT_EQ(members.find(team), expected.empty() ? entity{} : expected.front());
        }
    }

    void tick() {
        model_.compare();
        const std::set<entity> changed = take(model_.changed);

        const std::map<entity, unit> old = model_.units;
        std::map<int, entity> first = model_.first_by(&unit::team);
        for (auto& [e, u] : model_.units) {
            const entity idol = first[(u.team + 1) % teams];
            u = imitated(u, idol ? &old.at(idol) : nullptr);
        }
        model_.compare();

        const auto points = [&](entity e) { return model_.units[e].points; };
        entity_list turns = model_.where([](entity, unit) { return true; });
        std::ranges::sort(turns, {}, [&](entity e) { return std::pair(-points(e), e); });
        const entity_list team = model_.where([](entity, unit u) { return u.team == 2; });
        if (!model_.ill.empty()) model_.ill.erase(std::ranges::min(model_.ill, {}, points));

        first = model_.first_by(&unit::points);
        for (const auto& [e, u] : model_.compared)
            if (const entity victim = first[u.points + 1]; victim && strikes(u))
                model_.units[victim].points = struck(points(victim), u);
        model_.compare();

        support::step_with_snapshot(app_);
        model_.compare();
        EXPECT_EQ(take(changed_), entity_list(changed.begin(), changed.end()));
        EXPECT_EQ(take(turns_), turns);
        EXPECT_EQ(take(team_), team);
        std::map<entity, unit> now;
        for (const auto [e, u] : world_.query<const unit>()) now[e] = u;
        EXPECT_TRUE(now == model_.units);
        EXPECT_TRUE(std::ranges::equal(world_.query<takt::any_of<burning, frozen>>().entities(), model_.ill));
    }

    void rewind(const save& to) {
        if (random_.chance(0.5F))
            app_.restore(to.snapshot);
        else
            ASSERT_TRUE(takt::load_bytes(app_, to.bytes));
        model_ = to.expected;
        if (watched_) check(members_);
    }

    takt::app<> app_;
    takt::world& world_ = app_.world();
    by_team members_{world_};
    takt::rng random_;
    bool watched_;
    model model_;
    std::vector<save> saved_;
    entity_list changed_, turns_, team_;
};

TEST(queries_model, sorts_indexes_and_edits_match_the_model_at_any_thread_count_and_whoever_looks) {
    const std::vector<std::uint64_t> hashes = game(1, 1, false).play();
    EXPECT_EQ(game(2, 1, true).play(), hashes);
    EXPECT_EQ(game(5, 1, false).play(), hashes);
}

TEST(field_index, is_a_read_of_its_component_in_the_schedule_and_shows_the_present_beside_a_whole_world) {
    takt::app app;
    const entity e = app.world().spawn(unit{1, 0});
    app.on_tick("write", [e](by_team members, takt::query<unit> all) {
        all.get<unit>(e)->team = 2;
        EXPECT_EQ(members.find(1), e);
    });
    app.on_tick("read", [e](by_team members) { EXPECT_EQ(members.find(2), e); });
    app.on_tick("whole", [e](by_team members, takt::world& world) {
        world.get<unit>(e)->team = 3;
        EXPECT_EQ(members.find(3), e);
    });
    app.step();
    EXPECT_NE(takt::schedule_text(app).find("unit, which it writes"), std::string::npos);
}

TEST(queries_model, a_warm_tick_allocates_nothing_and_a_failed_allocation_loses_nothing) {
    support::limited_memory memory;
    takt::world world({.memory = &memory});
    for (int i = 0; i != 700; ++i) world.spawn(unit{i % teams, i});
    const by_points holders(world);
    const auto tick = [&] {
        const auto all = world.query<unit>();
        const auto old = all.before<unit>();
        all.each_sorted([](const unit& u) { return u.points; },
                        [&](entity e, unit& u) { u.points = old.get(e)->points + 1000; });
        return holders.count(0);
    };
    for (int allowed = 0; allowed != 12; ++allowed) {
        memory.fail_after = allowed % 3;
        try {
            world.spawn_many(70, unit{0, -allowed - 1});
            tick();
        } catch (const std::bad_alloc&) {
            memory.fail_after = -1;
        }
    }
    memory.fail_after = -1;
    tick();
    const std::size_t warm = memory.allocations;
    for (int i = 0; i != 5; ++i) tick();
    EXPECT_EQ(memory.allocations, warm);
    for (const auto [e, u] : world.query<const unit>()) ASSERT_EQ(std::ranges::count(holders.all(u.points), e), 1);
}

} // namespace queries_model_test
