#include <harness/bench.hpp>

#include <takt/base/inplace_function.hpp>
#include <takt/base/slot_map.hpp>

#if BENCH_HAS_BOOST
#include <boost/unordered/unordered_flat_map.hpp>
#endif

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

namespace {

std::vector<std::uint32_t> shuffled(std::size_t count, unsigned seed) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::shuffle(order.begin(), order.end(), std::mt19937(seed));
    return order;
}

// Both sides start empty and keep the key of each value, as a program would. The keys are put in random order off the
// clock.
template <class Key, bool Reserved, class Map, class Insert, class Find, class Erase>
void fill_find_erase(bench::trial& trial, Map& map, Insert insert, Find find, Erase erase) {
    std::vector<Key> keys(trial.size());
    std::vector<Key> picked(trial.size());
    const auto pick = [&](unsigned seed) {
        std::ranges::transform(shuffled(keys.size(), seed), picked.begin(), [&](std::uint32_t i) { return keys[i]; });
    };
    std::uint64_t sum = 0;
    bench::trial phases(trial.size(), 1e9);
    phases.time(keys.size(), [&] {
        if (Reserved) map.reserve(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = insert(i);
    });
    pick(1);
    phases.time(keys.size(), [&] {
        std::uint64_t found = 0;
        for (const Key& key : picked) found += find(key);
        sum += found;
    });
    pick(2);
    phases.time(keys.size(), [&] {
        std::uint64_t erased = 0;
        for (const Key& key : picked) erased += erase(key);
        sum += erased;
    });
    trial.sample(std::accumulate(phases.samples().begin(), phases.samples().end(), 0.0));
    trial.checksum(sum);
}

template <bool Reserved>
void with_slot_map(bench::trial& trial) {
    using key = takt::slot_map<std::uint64_t>::key_type;
    takt::slot_map<std::uint64_t> map;
    fill_find_erase<key, Reserved>(
        trial, map, [&](std::uint64_t value) { return map.insert(value); }, [&](key k) { return *map.find(k); },
        [&](key k) { return map.erase(k); });
}

#if BENCH_HAS_BOOST
template <bool Reserved>
void with_flat_map(bench::trial& trial) {
    boost::unordered_flat_map<std::uint64_t, std::uint64_t> map;
    fill_find_erase<std::uint64_t, Reserved>(
        trial, map, [&](std::uint64_t value) { return map.emplace(value, value).first->first; },
        [&](std::uint64_t k) { return map.find(k)->second; }, [&](std::uint64_t k) { return map.erase(k); });
}
#endif

const bench::add slot_map_row{{.name = "base.slot_map",
                               .target = 0.5,
                               .sizes = {1'000'000},
                               .takt = with_slot_map<false>,
                               .baselines = {{"unordered_flat_map", BENCH_IF(BOOST, with_flat_map<false>)}},
                               .others = {{"Takt, reserved", with_slot_map<true>},
                                          {"unordered_flat_map, reserved", BENCH_IF(BOOST, with_flat_map<true>)}},
                               .turns = 7}};

template <class Function>
void make_call_destroy(bench::trial& trial) {
    std::uint64_t sum = 0;
    for (int repetition = 0; repetition < 20; ++repetition) {
        trial.time(trial.size(), [&, count = trial.size()] {
            std::uint64_t total = 0;
            for (std::uint64_t i = 0; i < count; ++i) {
                Function function = [a = i, b = i * 3, c = count](std::uint64_t x) { return a + b + c + x; };
                benchmark::DoNotOptimize(&function); // Or the compiler calls the lambda directly.
                total += function(i);
            }
            sum += total;
        });
    }
    trial.checksum(sum);
}

const bench::add function_row{
    {.name = "base.function",
     .target = 0.3,
     .sizes = {10'000},
     .takt = make_call_destroy<takt::inplace_function<std::uint64_t(std::uint64_t)>>,
     .baselines = {{"std::function", make_call_destroy<std::function<std::uint64_t(std::uint64_t)>>}}}};

} // namespace
