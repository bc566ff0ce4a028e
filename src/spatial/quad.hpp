// Four floats or four ranks at a time: with SSE2 where there is that, and as plain loops with the same results
// elsewhere. The spatial index tests the children of a node with them.
#pragma once

#include <takt/base/detail/config.hpp>

#include <cstdint>
#include <cstring>
#include <limits>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define TAKT_SPATIAL_SSE2
#endif

namespace takt::detail::spatial {

/// Calls `step(0)`, `step(1)` and so on, unrolled at any level of optimisation.
template <std::size_t Count, class Step>
TAKT_DETAIL_INLINE void unrolled(const Step& step) {
    if constexpr (Count != 0) {
        unrolled<Count - 1>(step);
        step(unsigned{Count - 1});
    }
}

// Both give `b` if either is NaN.
TAKT_DETAIL_INLINE float least(float a, float b) noexcept { return a < b ? a : b; }
TAKT_DETAIL_INLINE float greatest(float a, float b) noexcept { return a > b ? a : b; }

#ifdef TAKT_SPATIAL_SSE2

struct quad {
    __m128 all;

    TAKT_DETAIL_INLINE static quad load(const float* aligned) noexcept { return {_mm_load_ps(aligned)}; }
    TAKT_DETAIL_INLINE static quad of(float value) noexcept { return {_mm_set1_ps(value)}; }
    TAKT_DETAIL_INLINE void store(float* to) const noexcept { _mm_storeu_ps(to, all); }
};

TAKT_DETAIL_INLINE quad operator+(quad a, quad b) noexcept { return {_mm_add_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE quad operator-(quad a, quad b) noexcept { return {_mm_sub_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE quad operator*(quad a, quad b) noexcept { return {_mm_mul_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE quad least(quad a, quad b) noexcept { return {_mm_min_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE quad greatest(quad a, quad b) noexcept { return {_mm_max_ps(a.all, b.all)}; }

/// A yes or no for each lane.
struct answers {
    __m128 all;
};
TAKT_DETAIL_INLINE answers operator<=(quad a, quad b) noexcept { return {_mm_cmple_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE answers operator&(answers a, answers b) noexcept { return {_mm_and_ps(a.all, b.all)}; }
TAKT_DETAIL_INLINE unsigned bits_of(answers a) noexcept { return static_cast<unsigned>(_mm_movemask_ps(a.all)); }
TAKT_DETAIL_INLINE unsigned bits_of(answers a, answers b, answers c, answers d) noexcept {
    const auto pack = [](answers x, answers y) {
        return _mm_packs_epi32(_mm_castps_si128(x.all), _mm_castps_si128(y.all));
    };
    return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(pack(a, b), pack(c, d))));
}

/// `value` where `a <= b`, and NaN elsewhere.
TAKT_DETAIL_INLINE quad only_where_at_most(quad value, quad a, quad b) noexcept {
    return {_mm_or_ps(value.all, _mm_cmpnle_ps(a.all, b.all))};
}
TAKT_DETAIL_INLINE quad swap_halves(quad a) noexcept { return {_mm_shuffle_ps(a.all, a.all, 0x4E)}; }
TAKT_DETAIL_INLINE quad swap_neighbours(quad a) noexcept { return {_mm_shuffle_ps(a.all, a.all, 0xB1)}; }

struct rank_quad {
    __m128i all;

    TAKT_DETAIL_INLINE static rank_quad load(const std::uint32_t* from) noexcept {
        return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(from))};
    }
    TAKT_DETAIL_INLINE static rank_quad of(std::uint32_t value) noexcept {
        return {_mm_set1_epi32(static_cast<int>(value))};
    }
    TAKT_DETAIL_INLINE void store(std::uint32_t* to) const noexcept {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), all);
    }
};

TAKT_DETAIL_INLINE rank_quad operator+(rank_quad a, rank_quad b) noexcept { return {_mm_add_epi32(a.all, b.all)}; }

/// Ranks as floats of the same order, since SSE2 has no minimum of integers. The bias keeps them from being denormal.
struct sortable_quad {
    __m128 all;

    TAKT_DETAIL_INLINE static sortable_quad gather(const std::uint32_t* from, const std::uint32_t* at) noexcept {
        const auto lane = [&](int i) { return static_cast<int>(from[at[i]]); };
        return {_mm_castsi128_ps(_mm_add_epi32(_mm_setr_epi32(lane(0), lane(1), lane(2), lane(3)), bias()))};
    }
    TAKT_DETAIL_INLINE void store(std::uint32_t* to) const noexcept {
        rank_quad{_mm_sub_epi32(_mm_castps_si128(all), bias())}.store(to);
    }
    TAKT_DETAIL_INLINE static __m128i bias() noexcept { return _mm_set1_epi32(0x0080'0000); }
};

/// Leaves the lower of each lane in `a`, and the higher in `b`.
TAKT_DETAIL_INLINE void order_lanes(sortable_quad& a, sortable_quad& b) noexcept {
    const __m128 lower = _mm_min_ps(a.all, b.all);
    b.all = _mm_max_ps(a.all, b.all);
    a.all = lower;
}
/// Takes lanes from each in turn, and leaves the first four in `a`.
TAKT_DETAIL_INLINE void interleave(sortable_quad& a, sortable_quad& b) noexcept {
    const __m128 first = _mm_unpacklo_ps(a.all, b.all);
    b.all = _mm_unpackhi_ps(a.all, b.all);
    a.all = first;
}
TAKT_DETAIL_INLINE sortable_quad reversed(sortable_quad a) noexcept { return {_mm_shuffle_ps(a.all, a.all, 0x1B)}; }

#else

template <class T>
struct four {
    T all[4];

    template <class Lane>
    TAKT_DETAIL_INLINE static four from(const Lane& lane) noexcept {
        return {{lane(0U), lane(1U), lane(2U), lane(3U)}};
    }
    TAKT_DETAIL_INLINE static four load(const T* at) noexcept { return {{at[0], at[1], at[2], at[3]}}; }
    TAKT_DETAIL_INLINE static four gather(const T* values, const std::uint32_t* at) noexcept {
        return from([&](unsigned i) { return values[at[i]]; });
    }
    TAKT_DETAIL_INLINE static four of(T value) noexcept { return {{value, value, value, value}}; }
    TAKT_DETAIL_INLINE void store(T* to) const noexcept { std::memcpy(to, all, sizeof all); }

    friend four operator+(four a, four b) noexcept {
        return from([&](unsigned i) { return a.all[i] + b.all[i]; });
    }
    friend four operator-(four a, four b) noexcept {
        return from([&](unsigned i) { return a.all[i] - b.all[i]; });
    }
    friend four operator*(four a, four b) noexcept {
        return from([&](unsigned i) { return a.all[i] * b.all[i]; });
    }
};
using quad = four<float>;
using rank_quad = four<std::uint32_t>;
using sortable_quad = rank_quad;
using answers = unsigned;

inline quad least(quad a, quad b) noexcept {
    return quad::from([&](unsigned i) { return least(a.all[i], b.all[i]); });
}
inline quad greatest(quad a, quad b) noexcept {
    return quad::from([&](unsigned i) { return greatest(a.all[i], b.all[i]); });
}
inline answers operator<=(quad a, quad b) noexcept {
    answers bits = 0;
    for (unsigned i = 0; i != 4; ++i) bits |= (a.all[i] <= b.all[i] ? 1U : 0U) << i;
    return bits;
}
inline unsigned bits_of(answers a, answers b = 0, answers c = 0, answers d = 0) noexcept {
    return a | b << 4 | c << 8 | d << 12;
}
inline quad only_where_at_most(quad value, quad a, quad b) noexcept {
    return quad::from(
        [&](unsigned i) { return a.all[i] <= b.all[i] ? value.all[i] : std::numeric_limits<float>::quiet_NaN(); });
}
inline quad swap_halves(quad a) noexcept { return {{a.all[2], a.all[3], a.all[0], a.all[1]}}; }
inline quad swap_neighbours(quad a) noexcept { return {{a.all[1], a.all[0], a.all[3], a.all[2]}}; }
inline void order_lanes(sortable_quad& a, sortable_quad& b) noexcept {
    for (unsigned i = 0; i != 4; ++i) {
        const std::uint32_t x = a.all[i], y = b.all[i];
        a.all[i] = x < y ? x : y;
        b.all[i] = x < y ? y : x;
    }
}
inline void interleave(sortable_quad& a, sortable_quad& b) noexcept {
    const sortable_quad first{{a.all[0], b.all[0], a.all[1], b.all[1]}};
    b = {{a.all[2], b.all[2], a.all[3], b.all[3]}};
    a = first;
}
inline sortable_quad reversed(sortable_quad a) noexcept { return {{a.all[3], a.all[2], a.all[1], a.all[0]}}; }

#endif

/// In every lane, what `pick` leaves of `start` and sixteen values. With `least` or `greatest`, NaN values are skipped.
template <class Pick>
TAKT_DETAIL_INLINE quad pick_of_sixteen(const float* aligned, float start, const Pick& pick) noexcept {
    const quad first = pick(quad::load(aligned), pick(quad::load(aligned + 4), quad::of(start)));
    quad best = pick(first, pick(quad::load(aligned + 8), pick(quad::load(aligned + 12), quad::of(start))));
    best = pick(best, swap_halves(best));
    return pick(best, swap_neighbours(best));
}

TAKT_DETAIL_INLINE float first_lane(quad values) noexcept {
    float lanes[4];
    values.store(lanes);
    return lanes[0];
}

inline constexpr auto pick_least = [](quad a, quad b) noexcept { return least(a, b); };
inline constexpr auto pick_greatest = [](quad a, quad b) noexcept { return greatest(a, b); };

} // namespace takt::detail::spatial
