#include "estate.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include "state/codec/value_codec.hpp"
#include <takt/base/detail/values/walk.hpp>

#include <gtest/gtest.h>

// The model of an estate is the list of changes that made it, which is played again on a plain value.
namespace kinds_model_test {
using namespace estates;
using takt::entity;

struct deed {
    std::uint64_t seed;
    entity someone;
};
using model = std::map<entity, std::vector<deed>>;

void apply(estate& to, const deed& done) {
    takt::rng random(done.seed);
    change(to, random, done.someone);
}

bool same(const node* a, const node* b) {
    return a == nullptr || b == nullptr ? a == b : a->value == b->value && same(a->next.get(), b->next.get());
}

bool same(const order* a, const order* b) {
    if (a == nullptr || b == nullptr) return a == b;
    if (typeid(*a) != typeid(*b) || a->giver != b->giver) return false;
    if (const auto* step = dynamic_cast<const march*>(a)) return step->pace == dynamic_cast<const march*>(b)->pace;
    return std::ranges::equal(dynamic_cast<const campaign*>(a)->steps, dynamic_cast<const campaign*>(b)->steps,
                              [](const auto& x, const auto& y) { return same(x.get(), y.get()); });
}

bool same(const estate& a, const estate& b) {
    return a.held == b.held && a.tenants == b.tenants && same(a.chain.get(), b.chain.get()) &&
           same(a.plan.get(), b.plan.get()) && std::ranges::equal(a.named, b.named, [](const auto& x, const auto& y) {
               return x.first == y.first && same(x.second.get(), y.second.get());
           });
}

estate played(const std::vector<deed>& deeds) {
    estate made;
    for (const deed& done : deeds) apply(made, done);
    return made;
}

class run {
public:
    explicit run(std::uint64_t seed) : random_(seed) {
        for (int i = 0; i != 3; ++i) now_[world_.spawn(estate{})];
        keep();
    }

    void step() {
        const entity e = anyone();
        switch (random_.below(12)) {
        case 0: keep(); break;
        case 1: go_back(); break;
        case 2: save_and_load(); break;
        case 3: clone(e); break;
        case 4: pass_as_text(e); break;
        case 5: pass_as_bytes(e); break;
        case 6: shuffle_buckets(e); break;
        default: edit(e);
        }
        for (const auto& [who, deeds] : now_) ASSERT_TRUE(same(*world_.get<const estate>(who), played(deeds)));
    }

private:
    entity anyone() { return std::next(now_.begin(), random_.below(static_cast<std::uint32_t>(now_.size())))->first; }

    void edit(entity e) {
        const takt::snapshot before = world_.snapshot();
        const std::uint64_t hash = takt::hash(world_);
        const estate old = played(now_[e]);
        for (std::uint32_t left = random_.below(2) != 0 ? 1 : 6; left != 0; --left)
            apply(*world_.get<estate>(e), now_[e].emplace_back(deed{random_.next(), anyone()}));
        const bool equal = same(old, played(now_[e]));
        EXPECT_EQ(takt::detail::equal_values(takt::type_of<estate>(), &old, world_.get<const estate>(e)), equal);
        EXPECT_EQ(takt::hash(world_) == hash, equal);
        EXPECT_EQ(takt::diff(before, world_.snapshot()).empty(), equal);
    }

    void keep() {
        kept_ = world_.snapshot();
        kept_hash_ = takt::hash(world_);
        then_ = now_;
    }
    void go_back() {
        world_.restore(kept_);
        now_ = then_;
        EXPECT_EQ(takt::hash(world_), kept_hash_);
    }

    void save_and_load() {
        const std::uint64_t hash = takt::hash(world_);
        const std::string bytes = *takt::save_bytes(world_);
        *world_.get<estate>(anyone()) = estate{};
        ASSERT_TRUE(takt::load_bytes(world_, bytes));
        EXPECT_EQ(takt::hash(world_), hash);
        EXPECT_TRUE(*takt::save_bytes(world_) == bytes);
    }

    void clone(entity e) {
        if (now_.size() == 6) return;
        const entity copy = world_.clone(e);
        for (deed& done : now_[copy] = now_[e])
            if (done.someone == e) done.someone = copy;
    }

    void pass_as_text(entity e) {
        const entity from = anyone();
        const takt::result<> written =
            takt::write_field(world_, e, "estate", *takt::read_field(world_, from, "estate"));
        ASSERT_TRUE(written) << written.error().message();
        now_[e] = std::vector(now_[from]);
    }

    void pass_as_bytes(entity e) {
        const entity from = anyone();
        std::string bytes;
        ASSERT_TRUE(takt::detail::encode_value(takt::type_of<estate>(), world_.get<const estate>(from), bytes));
        std::string_view rest = bytes;
        EXPECT_TRUE(takt::detail::decode_value(takt::type_of<estate>(), world_.get<estate>(e), rest) && rest.empty());
        now_[e] = std::vector(now_[from]);
    }

    void shuffle_buckets(entity e) {
        const std::uint64_t hash = takt::hash(world_);
        estate& value = *world_.get<estate>(e);
        const std::vector<std::string> before(value.held.rumours.begin(), value.held.rumours.end());
        takt::detail::reorder_unordered({&takt::type_of<estate>(), &value}, nullptr);
        EXPECT_EQ(std::ranges::equal(before, value.held.rumours), before.size() < 2);
        EXPECT_EQ(takt::hash(world_), hash);
    }

    takt::rng random_;
    takt::world world_;
    model now_, then_;
    takt::snapshot kept_;
    std::uint64_t kept_hash_ = 0;
};

TEST(kinds, agree_with_a_model_through_snapshots_saves_clones_and_text) {
    for (std::uint64_t seed = 1; seed != 5; ++seed) {
        run played_out(seed);
        for (int step = 0; step != 250 && !HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            played_out.step();
        }
    }
}

} // namespace kinds_model_test
