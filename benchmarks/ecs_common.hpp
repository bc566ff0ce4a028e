#pragma once

// What the sides of the ecs rows share. The EnTT sides are in files of their own, which are slow to compile.

#include "harness/bench.hpp"

#include <takt/math/random.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace bench::ecs {

struct position {
    float x, y, z;
};
struct velocity {
    float x, y, z;
};
/// The component that comes and goes.
struct force {
    float x, y, z;
};
struct rare {
    std::uint8_t bytes[256];
};

inline constexpr float dt = 1.0F / 60;
inline const std::vector<std::size_t> usual_sizes{100'000, 10'000, 1'000'000};

inline position position_of(std::size_t i) { return {static_cast<float>(i), 1, 2}; }
inline velocity velocity_of(std::size_t i) { return {1, static_cast<float>(i % 7), -1}; }

inline void advance(position& p, const velocity& v) {
    p.x += v.x * dt;
    p.y += v.y * dt;
    p.z += v.z * dt;
}

/// Summed over entities, in any order.
inline std::uint64_t digest(const position& p) {
    const takt::rng mixed(std::bit_cast<std::uint32_t>(p.x));
    return mixed.fork(std::bit_cast<std::uint32_t>(p.y)).fork(std::bit_cast<std::uint32_t>(p.z)).next();
}

/// The numbers below `count` in a fixed random order, or the first `1 / share` of them.
inline std::vector<std::uint32_t> shuffled(std::size_t count, std::size_t share = 1, std::uint64_t seed = 1) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    takt::rng random(seed);
    for (std::size_t i = 0; i != count / share; ++i)
        std::swap(order[i], order[i + random.below(static_cast<std::uint32_t>(count - i))]);
    return {order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count / share)};
}

template <class Handle>
std::vector<Handle> in_random_order(const std::vector<Handle>& handles, std::size_t share = 1) {
    std::vector<Handle> picked;
    for (const std::uint32_t i : shuffled(handles.size(), share)) picked.push_back(handles[i]);
    return picked;
}

/// How a Takt side deals with holes.
enum class way : std::uint8_t {
    each,      ///< `each` or `par_each`.
    simd,      ///< `each_simd` or `par_each_simd`.
    compacted, ///< `world::compact` before the timing starts, and then as `each`.
};

/// Takes as many samples as make a turn of some milliseconds.
template <class Work>
void repeat(trial& trial, std::size_t visits, Work&& work) {
    for (std::size_t done = 0; done < visits; done += trial.size()) trial.time(trial.size(), work);
}

/// What the C library has handed out, with its own overhead.
inline double heap_bytes() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    throw std::runtime_error("measuring the heap needs glibc");
#endif
}

inline constexpr int rare_types = 200;

} // namespace bench::ecs
