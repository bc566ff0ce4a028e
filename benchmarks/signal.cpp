#include <harness/bench.hpp>

#include <takt/events/signal.hpp>

#if BENCH_HAS_ENTT
#include <entt/signal/sigh.hpp>
#endif
#if BENCH_HAS_SIGC
#include <sigc++/sigc++.h>
#endif

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace {

struct receiver {
    std::uint64_t total = 0;

    template <unsigned Factor>
    void add(unsigned value) {
        total += std::uint64_t{value} * Factor;
    }
};

struct takt_side {
    takt::signal<void(unsigned)> source;

    template <auto Member>
    takt::connection connect(receiver& to) {
        return source.connect<Member>(to);
    }
    static void disconnect(takt::connection& slot) { slot.disconnect(); }
    void call(unsigned value) const { source(value); }
};

#if BENCH_HAS_ENTT
struct entt_side {
    entt::sigh<void(unsigned)> source;

    template <auto Member>
    entt::connection connect(receiver& to) {
        return entt::sink{source}.connect<Member>(to);
    }
    static void disconnect(entt::connection& slot) { slot.release(); }
    void call(unsigned value) const { source.publish(value); }
};
#endif

#if BENCH_HAS_SIGC
struct sigc_side {
    sigc::signal<void(unsigned)> source;

    template <auto Member>
    sigc::connection connect(receiver& to) {
        return source.connect(sigc::mem_fun(to, Member));
    }
    static void disconnect(sigc::connection& slot) { slot.disconnect(); }
    void call(unsigned value) const { source.emit(value); }
};
#endif

template <class Side>
auto connect_one_of_four(Side& side, std::vector<receiver>& receivers, std::size_t index) {
    switch (index % 4) {
    case 0: return side.template connect<&receiver::add<1>>(receivers[index]);
    case 1: return side.template connect<&receiver::add<3>>(receivers[index]);
    case 2: return side.template connect<&receiver::add<5>>(receivers[index]);
    default: return side.template connect<&receiver::add<9>>(receivers[index]);
    }
}

// The time of one call of a signal with `trial.size()` slots.
template <class Side>
void call(bench::trial& trial) {
    std::vector<receiver> receivers(trial.size());
    Side side;
    for (std::size_t i = 0; i < receivers.size(); ++i) connect_one_of_four(side, receivers, i);
    const auto calls = static_cast<unsigned>(64'000 / receivers.size());
    for (int repetition = 0; repetition < 10; ++repetition) {
        trial.time(calls, [&side, calls] {
            for (unsigned i = 0; i < calls; ++i) side.call(i);
        });
    }
    for (const receiver& each : receivers) trial.checksum(each.total);
}

// The time to connect one slot and to disconnect it, on a new signal. One call in between proves the work.
template <class Side>
void connect(bench::trial& trial) {
    std::vector<receiver> receivers(trial.size());
    std::vector<std::size_t> order(receivers.size());
    std::iota(order.begin(), order.end(), 0U);
    std::shuffle(order.begin(), order.end(), std::mt19937(1));
    std::vector<decltype(connect_one_of_four(std::declval<Side&>(), receivers, 0))> slots;
    slots.reserve(receivers.size());
    for (int repetition = 0; repetition < 3; ++repetition) {
        trial.time(receivers.size(), [&] {
            Side side;
            for (std::size_t i = 0; i < receivers.size(); ++i) slots.push_back(connect_one_of_four(side, receivers, i));
            side.call(1);
            for (const std::size_t i : order) Side::disconnect(slots[i]);
            side.call(1);
            slots.clear();
        });
    }
    for (const receiver& each : receivers) trial.checksum(each.total);
}

const bench::add call_1_row{{.name = "signal.call_1",
                             .target = 0.2,
                             .sizes = {1},
                             .takt = call<takt_side>,
                             .baselines = {{"libsigc++", BENCH_IF(SIGC, call<sigc_side>)}},
                             .others = {{"entt::sigh", BENCH_IF(ENTT, call<entt_side>)}}}};

const bench::add call_64_row{{.name = "signal.call_64",
                              .target = 1.05,
                              .sizes = {64},
                              .takt = call<takt_side>,
                              .baselines = {{"entt::sigh", BENCH_IF(ENTT, call<entt_side>)}},
                              .others = {{"libsigc++", BENCH_IF(SIGC, call<sigc_side>)}}}};

const bench::add connect_row{{.name = "signal.connect",
                              .target = 0.05,
                              .sizes = {4096},
                              .takt = connect<takt_side>,
                              .baselines = {{"entt::sigh", BENCH_IF(ENTT, connect<entt_side>)}}}};

} // namespace
