#include <harness/bench.hpp>

#include <takt/events/event_bus.hpp>

#if BENCH_HAS_ENTT
#include <entt/signal/dispatcher.hpp>
#endif

#include <cstdint>
#include <span>

namespace {

template <unsigned Type>
struct event {
    std::uint32_t target;
    std::uint32_t amount;
};

template <unsigned Type>
struct listener {
    std::uint64_t total = 0;

    void one(const event<Type>& each) { total += each.target + each.amount; }
    void many(std::span<const event<Type>> events) {
        std::uint64_t sum = 0;
        for (const event<Type>& each : events) sum += each.target + each.amount;
        total += sum;
    }
};

struct listeners : listener<0>, listener<1>, listener<2>, listener<3> {};

// The four types are queued in turn, then all are delivered. The first repetition grows the queues.
template <class Bus, class Deliver>
void queue_and_deliver(bench::trial& trial, Bus& bus, const listeners& heard, Deliver deliver) {
    for (int repetition = 0; repetition < 5; ++repetition) {
        trial.time(trial.size(), [&, rounds = static_cast<std::uint32_t>(trial.size() / 4)] {
            for (std::uint32_t i = 0; i < rounds; ++i) {
                bus.enqueue(event<0>{i, 1});
                bus.enqueue(event<1>{i, 2});
                bus.enqueue(event<2>{i, 3});
                bus.enqueue(event<3>{i, 4});
            }
            deliver();
        });
    }
    for (const auto total :
         {heard.listener<0>::total, heard.listener<1>::total, heard.listener<2>::total, heard.listener<3>::total})
        trial.checksum(total);
}

template <bool Spans>
void with_takt(bench::trial& trial) {
    listeners heard;
    takt::event_bus bus;
    [&]<unsigned... Type>(std::integer_sequence<unsigned, Type...>) {
        if constexpr (Spans)
            (bus.subscribe<event<Type>, &listener<Type>::many>(heard), ...);
        else
            (bus.subscribe<event<Type>, &listener<Type>::one>(heard), ...);
    }(std::make_integer_sequence<unsigned, 4>{});
    queue_and_deliver(trial, bus, heard, [&] { bus.dispatch(); });
}

#if BENCH_HAS_ENTT
void with_entt(bench::trial& trial) {
    listeners heard;
    entt::dispatcher bus;
    [&]<unsigned... Type>(std::integer_sequence<unsigned, Type...>) {
        (bus.sink<event<Type>>().template connect<&listener<Type>::one>(static_cast<listener<Type>&>(heard)), ...);
    }(std::make_integer_sequence<unsigned, 4>{});
    queue_and_deliver(trial, bus, heard, [&] { bus.update(); });
}
#endif

const bench::add bus_row{{.name = "signal.bus",
                          .target = 0.3,
                          .sizes = {1'000'000},
                          .takt = with_takt<true>,
                          .baselines = {{"entt::dispatcher", BENCH_IF(ENTT, with_entt)}},
                          .others = {{"Takt, one event a call", with_takt<false>}}}};

} // namespace
