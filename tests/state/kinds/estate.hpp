#pragma once

// A component with a field of every standard kind, of look-alikes and of converted types, and random values for it.
// The tests of kinds and the save fuzzer share it.

#include <takt/base/paged_vector.hpp>
#include <takt/base/result.hpp>
#include <takt/base/type_of.hpp>
#include <takt/ecs/entity.hpp>
#include <takt/math/random.hpp>

#include <algorithm>
#include <bitset>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

namespace estates {

/// Shaped as Boost's flat_map is: its pairs lie in a row, and their keys are not const.
template <class Key, class Value>
class flat_map {
public:
    using key_type = Key;
    using mapped_type = Value;
    using value_type = std::pair<Key, Value>;
    using key_compare = std::less<Key>;
    using iterator = typename std::vector<value_type>::iterator;

    [[nodiscard]] auto begin() const { return pairs_.begin(); }
    [[nodiscard]] auto end() const { return pairs_.end(); }
    [[nodiscard]] std::size_t size() const { return pairs_.size(); }
    void clear() { pairs_.clear(); }
    iterator find(const Key& key) {
        return std::find_if(pairs_.begin(), pairs_.end(), [&](const value_type& pair) { return pair.first == key; });
    }
    std::pair<iterator, bool> insert(value_type pair) {
        if (const auto known = find(pair.first); known != pairs_.end()) return {known, false};
        const auto later =
            std::find_if(pairs_.begin(), pairs_.end(), [&](const value_type& each) { return pair.first < each.first; });
        return {pairs_.insert(later, std::move(pair)), true};
    }
    bool operator==(const flat_map&) const = default;

private:
    std::vector<value_type> pairs_;
};

struct idle {
    bool operator==(const idle&) const = default;
};
TAKT_DESCRIBE(idle);
struct haul {
    takt::entity target;
    std::int32_t load = 0;
    bool operator==(const haul&) const = default;
};
TAKT_DESCRIBE(haul, target, load);

struct node {
    std::int32_t value = 0;
    std::unique_ptr<node> next;
};
TAKT_DESCRIBE(node, value, next);

struct order {
    virtual ~order() = default;
    takt::entity giver;
};
TAKT_DESCRIBE(order, giver);
struct march : order {
    float pace = 0;
};
TAKT_DESCRIBE(march, TAKT_BASE(order), pace);
struct campaign : order {
    ~campaign() override = default; // which takes away its move constructor
    std::vector<std::unique_ptr<order>> steps;
};
TAKT_DESCRIBE(campaign, TAKT_BASE(order), steps);
TAKT_DERIVED(order, march, campaign);

struct seal {
    unsigned rank : 3 = 0;
    takt::entity holder;
    bool operator==(const seal&) const = default;
};
struct seal_fields {
    std::uint8_t rank = 0;
    takt::entity holder;
};
TAKT_DESCRIBE_AS(seal_fields, "seal", rank, holder);

} // namespace estates

template <>
struct takt::stored_as<estates::seal> {
    using type = estates::seal_fields;
    static type to_stored(const estates::seal& from) { return {static_cast<std::uint8_t>(from.rank), from.holder}; }
    static takt::result<estates::seal> from_stored(const type& from) {
        if (from.rank > 7) return takt::error{{}, {}, "a rank is at most 7"};
        return estates::seal{from.rank & 7U, from.holder};
    }
};

namespace estates {

/// The fields that have an `==`, which the tests use as their model.
struct holdings {
    std::map<std::string, std::int32_t> bag;
    std::multimap<std::int8_t, std::string> diary;
    std::unordered_map<takt::entity, std::deque<float>> debts;
    std::unordered_multimap<std::int16_t, std::int32_t> tolls;
    std::set<takt::entity> friends;
    std::multiset<std::uint8_t> dice;
    std::unordered_set<std::string> rumours;
    std::unordered_multiset<std::int32_t> coins;
    flat_map<takt::entity, std::int32_t> grudges;
    std::list<std::pair<takt::entity, bool>> guests;
    std::queue<std::int32_t> waiting;
    std::variant<std::monostate, idle, haul, std::int32_t, std::set<std::int32_t>> job;
    std::tuple<std::int32_t, idle, std::string> title;
    std::bitset<11> skills;
    std::vector<bool> seen;
    seal badge;

    bool operator==(const holdings&) const = default;
};
TAKT_DESCRIBE(holdings, bag, diary, debts, tolls, friends, dice, rumours, coins, grudges, guests, waiting, job, title,
              skills, seen, badge);

struct estate {
    holdings held;
    std::unique_ptr<node> chain;
    std::unique_ptr<order> plan;
    std::map<std::string, std::unique_ptr<node>> named;
    takt::paged_vector<takt::entity> tenants;
};
TAKT_DESCRIBE(estate, held, chain, plan, named, tenants);
TAKT_TRAITS(estate, takt::trait::tracked);

/// Changes one field at random. `someone` goes into fields that hold an entity.
inline void change(estate& e, takt::rng& random, takt::entity someone) {
    holdings& h = e.held;
    const auto number = static_cast<std::int32_t>(random.below(9)) - 4;
    const std::size_t length = random.below(3); // drawn first: compilers evaluate arguments in different orders
    const std::string word(length, static_cast<char>('a' + random.below(3)));
    const auto push = [&](std::unique_ptr<node>& list) {
        list = std::make_unique<node>(node{number, std::move(list)});
    };
    const auto flip = [](auto& set, const auto& key) { set.erase(key) != 0 ? void() : void(set.insert(key)); };
    switch (random.below(23)) {
    case 0: h.bag[word] += number; break;
    case 1: h.bag.erase(word); break;
    case 2: h.diary.emplace(static_cast<std::int8_t>(number), word); break;
    case 3: h.debts[someone].push_front(static_cast<float>(number) / 4); break;
    case 4: h.tolls.emplace(static_cast<std::int16_t>(number / 2), number); break;
    case 5: flip(h.friends, someone); break;
    case 6: h.dice.insert(static_cast<std::uint8_t>(number)); break;
    case 7: flip(h.rumours, word); break;
    case 8: h.coins.insert(number); break;
    case 9: h.grudges.insert({someone, number}); break;
    case 10: h.guests.emplace_back(someone, number < 0); break;
    case 11: number < -2 && !h.waiting.empty() ? h.waiting.pop() : h.waiting.push(number); break;
    case 12: number < 0 ? void(h.job = haul{someone, number}) : void(h.job = number); break;
    case 13: number < 0 ? void(h.job = idle{}) : void(h.job = std::set{number, 2}); break;
    case 14: h.title = {number, {}, word}; break;
    case 15: h.skills.flip(random.below(11)); break;
    case 16: h.seen.push_back(number < 0); break;
    case 17: h.badge = {random.below(8) & 7U, someone}; break;
    case 18: push(e.chain); break;
    case 19: push(e.named[word]); break;
    case 20: {
        auto step = std::make_unique<march>();
        step->giver = someone;
        step->pace = static_cast<float>(number);
        e.plan = std::move(step);
        break;
    }
    case 21:
        e.tenants.resize(1 + random.below(4));
        e.tenants.edit(0) = someone;
        break;
    default: {
        auto whole = std::make_unique<campaign>();
        whole->steps.push_back(std::move(e.plan));
        e.plan = std::move(whole);
    }
    }
}

} // namespace estates
