// Two games get the same edits, by the entities' own numbers, and only one is ever compacted. They must tell one story.
#include "ecs/validate.hpp"

#include <takt/app/app.hpp>
#include <takt/app/snapshot_ring.hpp>
#include <takt/ecs/field_index.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <support/violation.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <string>

namespace compact_model_test {

using takt::child_of;
using takt::entity;

struct number {
    int value;
};
struct hunter {
    entity prey;
    int meals;
};
struct diary {
    std::map<entity, int> met;
};
struct glowing {};
struct glimpse {
    entity seen;
};
struct owes {
    entity witness;
};
struct roster {
    std::vector<entity> all;
};
struct shout {
    entity from;
};
TAKT_DESCRIBE(number, value);
TAKT_DESCRIBE(hunter, prey, meals);
TAKT_DESCRIBE(diary, met);
TAKT_DESCRIBE(glowing);
TAKT_DESCRIBE(glimpse, seen);
TAKT_DESCRIBE(owes, witness);
TAKT_DESCRIBE(roster, all);
TAKT_DESCRIBE(shout, from);
TAKT_TRAITS(hunter, takt::trait::tracked);
TAKT_TRAITS(diary, takt::trait::boxed);
TAKT_TRAITS(glimpse, takt::trait::transient);
TAKT_TRAITS(owes, takt::trait::many_targets);

using story = std::vector<std::string>;

class game {
public:
    game(bool compacts, unsigned threads, std::uint64_t seed)
        : app_({.threads = threads}), random_(seed), compacts_(compacts) {
        app_.on_tick("hear", [this](takt::event_reader<shout> shouts, takt::local<glimpse> last, takt::world& world) {
            say("last " + called(last->seen));
            for (const shout& each : shouts) say("heard " + called(each.from));
            last->seen = world.resource<const roster>()->all[world.size() % 50];
        });
        watch<takt::changed<hunter>>("changed");
        watch<takt::added<hunter>>("added");
        watch<takt::changed<takt::linked<owes>>>("debts");
        app_.on_frame("frame", [this](takt::query<const number, takt::changed<hunter>> all) { tell("frame", all); });
        app_.on_tick("gone", [this](takt::removed<hunter> gone) { say(std::to_string(gone.size())); });
        app_.on_tick("feed", [](takt::query<hunter, const number> all, takt::event_writer<shout> shouts) {
            all.par_each([&](entity e, hunter& h, const number& n) {
                if (n.value % 9 == 0) ++h.meals, shouts.send({e});
            });
        });
        app_.on_tick("tidy", [this](takt::world& world) {
            if (std::exchange(tidies_, false)) world.compact();
        });
        world_.on_add<number>([this] { ++observed_; });
        world_.on_destroy([this] { ++observed_; });
        world_.set_resource(roster{});
        for (int i = 0; i != 300; ++i) spawn();
    }

    story round(int count) {
        for (int i = 0; i != 40; ++i) {
            const entity e = any();
            edit(e, any());
        }
        if (count % 3 == 0 && compacts_) compact();
        const bool tidies_now = tidies_ = count % 5 == 1 && compacts_;
        const std::uint64_t before = compacts_ ? takt::hash(app_) : 0;
        takt::snapshot_ring ring(1);
        ring.record_and_step(app_);
        if (tidies_now) {
            takt::world earlier;
            earlier.restore(ring.at(static_cast<std::uint64_t>(count)));
            EXPECT_EQ(takt::hash(earlier), before);
        }
        if (count % 2 == 0) app_.frame({});
        takt::detail::validate(world_);
        for (const entity e : all()) say(describe(e));
        say("observed " + std::to_string(observed_));
        std::ranges::sort(told_);
        return std::exchange(told_, {});
    }

    takt::app<>& app() { return app_; }

private:
    /// Systems that only read run side by side.
    void say(std::string line) {
        const std::lock_guard lock(mutex_);
        told_.push_back(std::move(line));
    }
    template <class Query>
    void tell(const std::string& what, Query matches) {
        matches.each([&](const number& n) { say(what + " " + std::to_string(n.value)); });
    }
    template <class Filter>
    void watch(const char* what) {
        app_.on_tick(what, [this, what](takt::query<const number, Filter> matches) { tell(what, matches); });
    }

    [[nodiscard]] const std::vector<entity>& all() const { return world_.resource<const roster>()->all; }
    entity any() { return all()[random_.below(static_cast<std::uint32_t>(all().size()))]; }

    void spawn() {
        const number n{static_cast<int>(all().size())};
        const entity e = n.value % 3 == 0 ? world_.spawn(n, hunter{}) : world_.spawn(n);
        world_.resource<roster>()->all.push_back(e);
    }

    void edit(entity e, entity other) {
        switch (random_.below(11)) {
        case 0: world_.destroy(e); break;
        case 1: spawn(); break;
        case 2: world_.add(e, hunter{other, 0}); break;
        case 3: world_.remove<hunter>(e); break;
        case 4: world_.add(e, diary{{{other, 1}, {any(), 2}}}); break;
        case 5: world_.add(e, glowing{}); break;
        case 6: world_.add(e, glimpse{other}); break;
        case 7: world_.link<child_of>(e, other); break;
        case 8: world_.add(e, takt::name{"name " + called(e)}); break;
        default: world_.link(all()[random_.below(20)], e, owes{other});
        }
    }

    void compact() {
        const std::vector<entity> before = all();
        const takt::entity_remap moved = world_.compact();
        for (std::size_t i = 0; i != before.size(); ++i) {
            EXPECT_EQ(moved(before[i]), all()[i]);
            EXPECT_TRUE(before[i] == all()[i] || !world_.alive(before[i]));
        }
        takt::detail::validate(world_);
        EXPECT_EQ(world_.compact().size(), 0U);
    }

    [[nodiscard]] std::string called(entity e) const {
        return world_.alive(e) ? std::to_string(world_.get<const number>(e)->value) : e ? "stale" : "null";
    }

    [[nodiscard]] std::string describe(entity e) const {
        if (!world_.alive(e)) return "dead";
        std::string text = called(e) + (world_.has<glowing>(e) ? " glows" : "");
        EXPECT_EQ(by_number_.find(world_.get<const number>(e)->value), e);
        if (const auto* h = world_.get<const hunter>(e))
            text += " hunts " + called(h->prey) + "/" + std::to_string(h->meals);
        if (const auto* g = world_.get<const glimpse>(e)) text += " saw " + called(g->seen);
        if (const auto* n = world_.get<const takt::name>(e)) text += " is " + called(world_.find(n->text));
        for (const entity child : world_.sources<child_of>(e)) text += " child " + called(child);
        story unordered;
        if (const auto* d = world_.get<const diary>(e))
            for (const auto& [who, n] : d->met) unordered.push_back(" met " + called(who) + "/" + std::to_string(n));
        for (const entity debtor : world_.sources<owes>(e))
            unordered.push_back(" owed " + called(debtor) + "/" + called(world_.link_data<owes>(debtor, e)->witness));
        std::ranges::sort(unordered);
        for (const std::string& part : unordered) text += part;
        return text;
    }

    takt::app<> app_;
    takt::world& world_ = app_.world();
    takt::field_index<&number::value> by_number_{world_};
    takt::rng random_;
    bool compacts_;
    bool tidies_ = false;
    int observed_ = 0;
    std::mutex mutex_;
    story told_;
};

TEST(compact, changes_nothing_but_handles_and_order) {
    for (unsigned seed = 1; seed != 3; ++seed) {
        game plain(false, 1, seed);
        game compacted(true, seed, seed);
        for (int round = 0; round != 16; ++round) {
            ASSERT_EQ(compacted.round(round), plain.round(round)) << "seed " << seed << ", round " << round;
        }
    }
}

TEST(compact, has_one_outcome_after_a_restore_or_a_load) {
    game first(true, 2, 7);
    for (int round = 0; round != 6; ++round) first.round(round);
    const std::uint64_t before = takt::hash(first.app());
    const takt::snapshot kept = first.app().snapshot();
    const std::string saved = *takt::save_bytes(first.app());
    const auto compacted = [](takt::app<>& app) {
        EXPECT_GT(app.world().compact().size(), 0U);
        takt::detail::validate(app.world());
        return takt::hash(app);
    };
    const std::uint64_t after = compacted(first.app());
    const takt::snapshot kept_after = first.app().snapshot();

    first.app().restore(kept);
    EXPECT_EQ(takt::hash(first.app()), before);
    EXPECT_EQ(compacted(first.app()), after);

    game other(false, 1, 8); // it meets the types in another order
    for (int round = 0; round != 4; ++round) other.round(round);
    ASSERT_TRUE(takt::load_bytes(other.app(), saved));
    EXPECT_EQ(compacted(other.app()), after);
    other.app().restore(kept_after);
    EXPECT_EQ(takt::hash(other.app()), after);
}

// Three numbers after a hole. One system destroys the first in odd ticks, and another compacts in every tick.
void add_culling(takt::app<>& app, bool ends_stage) {
    const entity hole = app.world().spawn(number{0});
    for (int value = 1; value != 4; ++value) app.world().spawn(number{value});
    app.world().destroy(hole);
    app.on_tick("cull",
                [](takt::query<const number> all, takt::commands commands) {
                    all.each([&](entity e, const number& n) {
                        if (n.value == 1) commands.destroy(e);
                    });
                })
        .every(2, 1);
    if (ends_stage) app.end_stage();
    app.on_tick("tidy", [](takt::world& world) { world.compact(); });
    app.on_tick("later", [](takt::commands commands) { commands.spawn(glowing{}); });
}

TEST(compact, is_refused_after_a_system_of_its_stage_that_takes_commands) {
    takt::app<> wrong;
    add_culling(wrong, false);
    wrong.step();
    EXPECT_TRUE(support::violates("commands of system 'cull'", [&] { wrong.step(); }));
    wrong.world().compact();

    takt::app<> right;
    add_culling(right, true);
    right.step(2);
    EXPECT_EQ(right.world().query<const number>().count(), 2U);
    EXPECT_EQ(right.world().query<const glowing>().count(), 2U);
}

TEST(compact, a_restore_across_it_drops_the_transient_components_of_what_moved) {
    takt::world world;
    const entity stays = world.spawn(number{0}, glimpse{});
    const entity hole = world.spawn(number{1}, glimpse{});
    const entity moves = world.spawn(number{2}, glimpse{});
    world.destroy(hole);
    const takt::snapshot before = world.snapshot();
    EXPECT_TRUE(world.has<glimpse>(world.compact()(moves)));
    world.restore(before);
    EXPECT_TRUE(world.has<glimpse>(stays));
    EXPECT_TRUE(world.alive(moves));
    EXPECT_FALSE(world.has<glimpse>(moves));
}

} // namespace compact_model_test
