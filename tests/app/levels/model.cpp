#include "ecs/relations/trade.hpp"
#include "ecs/validate.hpp"
#include "story.hpp"

#include <takt/math/random.hpp>
#include <takt/state/replay.hpp>
#include <takt/systems/tweens.hpp>

#include <support/scratch_folder.hpp>
#include <support/sharing.hpp>

#include <algorithm>
#include <map>
#include <set>

// Links with data, modes, groups, resets and removal, at random among rewinds, loads and a recording.
namespace levels_model_test {

using namespace levels;
using trading::listed;
using trading::stock;
using points = takt::field<&health::points>;

struct wish {
    screen mode = screen::menu;
    bool reset = false;
};
TAKT_DESCRIBE(wish, mode, reset);

struct tally {
    int entered = 0, left = 0, levels = 0, played = 0;
    friend bool operator==(tally, tally) = default;
};
TAKT_DESCRIBE(tally, entered, left, levels, played);

using link = std::pair<entity, entity>;
using link_map = std::map<link, int>;

bool consumes(entity e, std::uint64_t tick) { return (e.index() + tick) % 3 == 0; }

void consume(takt::query<takt::with<takt::linked<stock>>> shops, takt::entities all, takt::commands commands,
             takt::service<const takt::clock> clock) {
    shops.par_each([&](entity shop) {
        if (!consumes(shop, clock->tick())) return;
        for (const entity good : all.targets<stock>(shop))
            if (all.link_data<stock>(shop, good)->count == 0)
                commands.unlink<stock>(shop, good);
            else
                commands.edit_link<stock>(shop, good, [](stock& held) { --held.count; });
    });
}

struct game : takt::app<> {
    explicit game(unsigned threads) : app(takt::options{.threads = threads}) {
        support::share_small_work(world());
        on_start("build", [](takt::world& world, takt::resource<tally> sum) {
            world.spawn_many(140, health{1, {}}, takt::tween<points>{0, 600, std::chrono::seconds(10)});
            ++sum->levels;
        });
        on_enter(screen::playing, "enter", [](takt::resource<tally> sum) { ++sum->entered; });
        on_leave(screen::playing, "leave", [](takt::resource<tally> sum) { ++sum->left; });
        on_tick("note", collect<takt::changed<takt::linked<stock>>>{&changed});
        on_tick("obey", [](takt::input<wish> in, takt::resource<screen> mode, takt::level_reset reset) {
            *mode = in->mode;
            if (in->reset) reset.request();
        });
        add_group("play").in_mode(screen::playing).after("obey");
        on_tick("consume", consume).in_group("play");
        on_tick("count", [](takt::resource<tally> sum) { ++sum->played; }).in_group("play");
        install(takt::tween_systems<points>{}, "play");
    }

    entity_list changed;
};

struct model {
    void destroy(entity e) {
        ages.erase(e);
        std::erase_if(links, [&](const auto& each) { return each.first.first == e || each.first.second == e; });
    }
    [[nodiscard]] static std::map<entity, int> targets(const link_map& of, entity e) {
        std::map<entity, int> found;
        for (auto at = of.lower_bound({e, {}}); at != of.end() && at->first.first == e; ++at)
            found[at->first.second] = at->second;
        return found;
    }

    std::map<entity, int> ages; ///< Ticks played.
    link_map links, links_noted;
    std::set<entity> touched; ///< Changed by the last tick, or without links at some time since they were noted.
    screen mode = screen::menu;
    tally sum;
};

class trial {
public:
    trial(unsigned threads, std::uint64_t seed) : app_(threads), random_(seed) {
        world_.on_add<health>([this](entity e) { born_.push_back(e); });
        app_.step(0);
        begin_level();
    }

    std::uint64_t play(int rounds) {
        const support::scratch_folder folder;
        takt::result<takt::replay_recorder> recorder = takt::replay_recorder::start(app_, folder.path("run"));
        std::uint64_t all_hashes = 0;
        for (int round = 0; round != rounds && !testing::Test::HasFailure(); ++round) {
            for (int i = 0; i != 20 && round % 2 == 0; ++i) edit(pick(), pick());
            tick({static_cast<screen>(random_.below(3) == 0 ? random_.below(3) : 1), random_.below(16) == 0});
            interrupt();
            takt::detail::validate(world_);
            compare();
            all_hashes = all_hashes * 31 + takt::hash(app_);
        }
        EXPECT_TRUE(recorder->finish());
        game fresh(2);
        takt::result<takt::replay_player> player = takt::replay_player::open(folder.path("run"));
        EXPECT_TRUE(player->start(fresh, schema_) && player->run());
        EXPECT_EQ(takt::hash(fresh), takt::hash(app_));
        return all_hashes;
    }

private:
    struct save {
        takt::snapshot snapshot;
        model expected;
        entity_list stale;
    };

    void rewind(const save& to) { app_.restore(to.snapshot), model_ = to.expected, stale_ = to.stale; }

    // Some from each page, and few enough to share links.
    entity pick() { return std::next(model_.ages.begin(), std::ptrdiff_t{random_.below(12)} * 9)->first; }

    void edit(entity a, entity b) {
        const int count = random_.between(0, 3);
        switch (random_.below(10)) {
        case 0:
            if (model_.ages.size() > 110) world_.destroy(a), model_.destroy(a), stale_.push_back(a);
            break;
        case 1: EXPECT_EQ(world_.unlink<stock>(a, b), model_.links.erase({a, b}) != 0); break;
        case 2: world_.link<stock>(a, b), model_.links.insert({{a, b}, 0}); break;
        case 3: {
            const entity copy = world_.clone(a);
            model_.ages[copy] = model_.ages[a];
            for (const auto& [to, held] : model::targets(model_.links, a))
                model_.links[{copy, to == a ? copy : to}] = held;
            break;
        }
        default: world_.link(a, b, stock{count}), model_.links[{a, b}] = count;
        }
        if (model::targets(model_.links, a).empty()) model_.touched.insert(a);
        if (!world_.alive(a))
            for (const auto& [e, age] : model_.ages)
                if (model::targets(model_.links, e).empty()) model_.touched.insert(e);
    }

    void tick(wish asked) {
        const std::uint64_t now = app_.clock().tick();
        entity_list changed;
        for (const auto& [e, age] : model_.ages)
            if (const auto held = model::targets(model_.links, e);
                !held.empty() && (model_.touched.contains(e) || held != model::targets(model_.links_noted, e)))
                changed.push_back(e);
        model_.touched.clear();
        born_.clear();
        app_.set_input(asked);
        support::step_with_snapshot(app_);
        EXPECT_EQ(take(app_.changed), changed);

        if (model_.mode == screen::playing) {
            ++model_.sum.played;
            for (auto& [e, age] : model_.ages) ++age;
            for (auto& [ends, held] : model_.links)
                if (consumes(ends.first, now)) --held, model_.touched.insert(ends.first);
            std::erase_if(model_.links, [](const auto& each) { return each.second < 0; });
        }
        model_.links_noted = model_.links;
        if (asked.reset || asked.mode != model_.mode) change_mode(asked.mode);
        if (asked.reset) begin_level();
    }

    void change_mode(screen to) {
        model_.sum.left += model_.mode == screen::playing ? 1 : 0;
        model_.sum.entered += to == screen::playing ? 1 : 0;
        model_.mode = to;
    }

    void begin_level() {
        for (const auto& [e, age] : model_.ages) stale_.push_back(e);
        model_ = {{}, {}, {}, {}, model_.mode, model_.sum};
        for (const entity e : take(born_)) model_.ages[e] = 0;
        ++model_.sum.levels;
    }

    void interrupt() {
        const std::uint64_t before = takt::hash(app_);
        switch (random_.below(12)) {
        case 0:
        case 1: saved_.push_back({app_.snapshot(), model_, stale_}); break;
        case 2:
            if (!saved_.empty()) rewind(saved_[random_.below(static_cast<std::uint32_t>(saved_.size()))]);
            break;
        case 3:
            EXPECT_TRUE(takt::load_bytes(app_, *takt::save_bytes(app_), schema_));
            EXPECT_EQ(takt::hash(app_), before);
            break;
        case 4:
            born_.clear();
            app_.reset(), app_.step(0);
            change_mode(model_.mode), begin_level();
            break;
        case 5:
            app_.on_tick("guest", [](takt::local<int>, takt::removed<health>, takt::query<takt::added<health>>) {});
            EXPECT_NE(takt::hash(app_), before);
            app_.remove_system("guest");
            world_.set_resource(counter{1}), world_.remove_resource<counter>();
            EXPECT_EQ(takt::hash(app_), before);
            break;
        default: break;
        }
    }

    void compare() const {
        ASSERT_EQ(world_.size(), model_.ages.size());
        ASSERT_EQ(*world_.resource<const tally>(), model_.sum);
        ASSERT_TRUE(std::ranges::none_of(stale_, [&](entity e) { return world_.alive(e); }));
        std::map<entity, entity_list> targets, sources;
        for (const auto& [ends, held] : model_.links) {
            targets[ends.first].push_back(ends.second), sources[ends.second].push_back(ends.first);
            ASSERT_TRUE(world_.has_link<stock>(ends.first, ends.second));
            ASSERT_EQ(world_.link_data<stock>(ends.first, ends.second)->count, held);
        }
        for (const auto& [e, age] : model_.ages) {
            ASSERT_TRUE(listed(world_.targets<stock>(e)) == targets[e] &&
                        listed(world_.sources<stock>(e)) == sources[e]);
            ASSERT_EQ(world_.get<const health>(e)->points, std::max(age, 1));
        }
    }

    game app_;
    takt::world& world_ = app_.world();
    const takt::save_schema schema_ = takt::save_schema().relations<stock>();
    takt::rng random_;
    model model_;
    std::vector<save> saved_;
    entity_list born_, stale_;
};

TEST(levels_model, random_play_matches_the_model_and_its_replay_at_any_thread_count) {
    for (const std::uint64_t seed : {1U, 2U}) {
        const std::uint64_t hashes = trial(1, seed).play(60);
        EXPECT_EQ(trial(seed == 1 ? 2 : 7, seed).play(60), hashes) << "seed " << seed;
    }
}

} // namespace levels_model_test
