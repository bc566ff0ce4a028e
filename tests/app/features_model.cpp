#include "ecs/validate.hpp"
#include "features.hpp"

#include <support/sharing.hpp>

#include <takt/math/random.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace features_model_test {

using namespace features;

struct follows {};
TAKT_DESCRIBE(follows);

struct record {
    std::optional<int> points;
    std::string name;
    entity parent, leader;
    entity_list children, followers;
};

// What one reader has yet to see.
struct unseen {
    std::set<entity> added, changed;
    entity_list removed;
    std::vector<hit> hits;
};

struct model {
    void set_points(entity e, int points) {
        std::optional<int>& now = all[e].points;
        if (!now) news.added.insert(e);
        if (now != points) news.changed.insert(e);
        now = points;
    }
    void remove_points(entity e) {
        if (take(all[e].points)) news.removed.push_back(e);
        news.added.erase(e);
        news.changed.erase(e);
    }
    void relink(entity e, entity target, entity before, entity record::* up, entity_list record::* down) {
        if (all[e].*up) std::erase(all[all[e].*up].*down, e);
        all[e].*up = target;
        if (!target) return;
        entity_list& siblings = all[target].*down;
        siblings.insert(std::find(siblings.begin(), siblings.end(), before), e);
    }
    void set_parent(entity e, entity to, entity before = {}) {
        relink(e, to, before, &record::parent, &record::children);
    }
    void set_leader(entity e, entity to) { relink(e, to, {}, &record::leader, &record::followers); }
    [[nodiscard]] bool within(entity e, entity root) const {
        return e && (e == root || within(all.at(e).parent, root));
    }
    void destroy(entity e) {
        if (!all.contains(e)) return;
        while (!all[e].children.empty()) destroy(all[e].children.front());
        while (!all[e].followers.empty()) set_leader(all[e].followers.front(), {});
        set_parent(e, {});
        set_leader(e, {});
        remove_points(e);
        all.erase(e);
    }

    std::map<entity, record> all;
    unseen news;
};

bool due(entity e, std::uint64_t tick, std::uint64_t period) { return (e.index() + tick) % period == 0; }

void wound(takt::query<health> bodies, takt::commands commands, takt::event_writer<hit> hits,
           takt::service<const takt::clock> clock) {
    bodies.par_each([&, tick = clock->tick()](entity e, health& h) {
        if (!due(e, tick, 9)) return;
        hits.send({e.bits()});
        if (--h.points == 0) return commands.destroy(e);
        if (h.points != 2) return;
        const takt::pending child = commands.spawn(health{3, {}});
        commands.link<child_of>(child, e);
        commands.assign<health>(e, &health::last_spawn, child);
    });
}

class game {
public:
    game(unsigned threads, std::uint64_t seed) : app_({.threads = threads}), random_(seed) {
        support::share_small_work(world_);
        app_.on_tick("added", collect<takt::added<health>>{&added_}).every(3);
        app_.on_tick("changed", collect<takt::changed<health>>{&changed_}).every(3);
        app_.on_tick("removed", collect_removed<health>{&removed_}).every(3);
        app_.on_tick("hits", collect_hits{&hits_}).every(3);
        app_.on_tick("wound", wound);
        world_.on_add<health>([this](entity e) { born_.push_back(e); });
    }

    std::vector<std::uint64_t> play(int rounds) {
        for (int i = 0; i != 200; ++i) model_.set_points(world_.spawn(health{1 + i % 6, {}}), 1 + i % 6);
        std::vector<std::uint64_t> hashes;
        for (int round = 0; round != rounds && !testing::Test::HasFailure(); ++round) {
            // The model reports each change as it is made, so an entity's points are edited once between ticks.
            edited_.clear();
            for (int i = 0; i != 12; ++i) {
                edit(pick(), pick());
                takt::detail::validate(world_);
            }
            tick();
            takt::detail::validate(world_);
            if (random_.below(5) == 0) saved_.push_back({app_.snapshot(), model_, takt::hash(app_)});
            if (random_.below(8) == 0 && !saved_.empty())
                rewind(saved_[random_.below(static_cast<std::uint32_t>(saved_.size()))]);
            compare();
            hashes.push_back(takt::hash(app_));
        }
        return hashes;
    }

private:
    struct save {
        takt::snapshot snapshot;
        model expected;
        std::uint64_t hash;
    };

    entity pick() {
        return std::next(model_.all.begin(), random_.below(static_cast<std::uint32_t>(model_.all.size())))->first;
    }

    void edit(entity e, entity other) {
        const int points = random_.between(1, 6);
        switch (random_.below(10)) {
        case 0: world_.destroy(e), model_.destroy(e); break;
        case 1: world_.remove<health>(e), model_.remove_points(e); break;
        case 2:
            if (!edited_.insert(e).second) break;
            if (world_.has<health>(e) && other < e)
                world_.get<health>(e)->points = points;
            else
                world_.add(e, health{points, last_spawn(e)});
            model_.set_points(e, points);
            break;
        case 3: world_.link<follows>(e, other), model_.set_leader(e, other); break;
        case 4: world_.unlink<child_of>(e), model_.set_parent(e, {}); break;
        case 5: world_.add(e, takt::name{model_.all[e].name = std::to_string(points)}); break;
        case 6: copy(e); break;
        case 7: model_.set_points(world_.spawn(health{points, {}}), points); break;
        default: {
            const entity_list& siblings = model_.all[other].children;
            const entity before = points < 4 && !siblings.empty() && siblings.back() != e ? siblings.back() : entity{};
            const bool allowed = !model_.within(other, e);
            EXPECT_EQ(world_.link<child_of>(e, other, before), allowed);
            if (allowed) model_.set_parent(e, other, before);
        }
        }
    }

    [[nodiscard]] entity last_spawn(entity e) const {
        const health* now = world_.get<const health>(e);
        return now != nullptr ? now->last_spawn : entity{};
    }

    void copy(entity root) {
        std::vector<std::pair<entity, entity>> pairs{{root, world_.clone(root)}};
        for (std::size_t i = 0; i != pairs.size(); ++i) {
            const auto [from, to] = pairs[i];
            auto child = world_.sources<child_of>(to).begin();
            for (const entity each : model_.all[from].children) pairs.emplace_back(each, *child), ++child;
        }
        std::map<entity, entity> copies(pairs.begin(), pairs.end());
        for (const auto& [from, to] : pairs) {
            const record original = model_.all[from];
            model_.all[to].name = original.name;
            if (original.points) model_.set_points(to, *original.points);
            model_.set_parent(to, from == root ? original.parent : copies[original.parent]);
            for (const entity follower : original.followers)
                if (copies.contains(follower)) model_.set_leader(copies[follower], to);
            if (!copies.contains(original.leader)) model_.set_leader(to, original.leader);
        }
    }

    void tick() {
        const std::uint64_t now = app_.clock().tick();
        born_.clear();
        support::step_with_snapshot(app_);
        const unseen news = now % 3 == 0 ? take(model_.news) : unseen{};
        EXPECT_EQ(take(added_), entity_list(news.added.begin(), news.added.end()));
        EXPECT_EQ(take(changed_), entity_list(news.changed.begin(), news.changed.end()));
        EXPECT_EQ(take(removed_), news.removed);
        EXPECT_EQ(take(hits_), news.hits);

        std::vector<std::pair<entity, int>> wounded;
        for (const auto& [e, each] : model_.all)
            if (each.points && due(e, now, 9)) wounded.emplace_back(e, *each.points - 1);
        for (const auto& [e, points] : wounded) model_.set_points(e, points), model_.news.hits.push_back({e.bits()});
        std::size_t births = 0;
        for (const auto& [e, points] : wounded) {
            if (points == 0) model_.destroy(e);
            if (points != 2) continue;
            const entity child = born_.at(births++);
            model_.set_points(child, 3);
            if (model_.all.contains(e)) model_.set_parent(child, e);
            EXPECT_TRUE(!world_.alive(e) || last_spawn(e) == child);
        }
    }

    void rewind(const save& to) {
        app_.restore(to.snapshot);
        takt::detail::validate(world_);
        model_ = to.expected;
        EXPECT_EQ(takt::hash(app_), to.hash);
        takt::world fresh;
        fresh.restore(to.snapshot);
        takt::detail::validate(fresh);
        EXPECT_EQ(takt::hash(fresh), to.hash);
    }

    template <class Relation>
    [[nodiscard]] bool linked_as(entity e, entity target, const entity_list& sources) const {
        const takt::source_range found = world_.sources<Relation>(e);
        return world_.target<Relation>(e) == target && found.size() == sources.size() &&
               std::ranges::equal(found, sources);
    }

    void compare() const {
        EXPECT_EQ(world_.size(), model_.all.size());
        std::set<std::string> names{""};
        for (const auto& [e, each] : model_.all) {
            const health* now = world_.get<const health>(e);
            ASSERT_TRUE(world_.alive(e));
            ASSERT_EQ(now != nullptr ? std::optional(now->points) : std::nullopt, each.points);
            ASSERT_TRUE(linked_as<child_of>(e, each.parent, each.children));
            ASSERT_TRUE(linked_as<follows>(e, each.leader, each.followers));
            ASSERT_TRUE(!names.insert(each.name).second || world_.find(each.name) == e);
        }
    }

    takt::app<> app_;
    takt::world& world_ = app_.world();
    takt::rng random_;
    model model_;
    std::vector<save> saved_;
    std::set<entity> edited_;
    entity_list born_, added_, changed_, removed_;
    std::vector<hit> hits_;
};

TEST(features_model, random_edits_ticks_and_rewinds_match_the_model_at_any_thread_count) {
    for (const std::uint64_t seed : {1U, 2U}) {
        const std::vector<std::uint64_t> hashes = game(1, seed).play(60);
        for (const unsigned threads : {2U, 5U}) EXPECT_EQ(game(threads, seed).play(60), hashes) << "seed " << seed;
    }
}

} // namespace features_model_test
