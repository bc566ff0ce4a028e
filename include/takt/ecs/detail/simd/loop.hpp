#pragma once

#include <takt/ecs/detail/loop.hpp>

// Where the vector forms exist. They are left out under flags with which the compiler may round each form differently,
// and with MinGW's GCC, which does not align its stack for wide vectors.
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || (__GNUC__ >= 12 && !defined(_WIN32))) &&        \
    !defined(__FAST_MATH__) && !defined(__ASSOCIATIVE_MATH__) && !defined(__RECIPROCAL_MATH__)
#define TAKT_DETAIL_SIMD 1
#include <takt/ecs/detail/simd/lanes.hpp>
#else
#define TAKT_DETAIL_SIMD 0
#endif

// The loop behind `query::each_simd` and `par_each_simd`. A body is compiled in three forms with one result. Which is
// fastest depends on what the compiler made of the body and on how full the pages are, so the library times them.
namespace takt::detail {

enum class simd_form : std::uint8_t {
    plain,   ///< The loop of `par_each`.
    structs, ///< With `struct_lanes`.
    fields,  ///< With `field_lanes`.
};
inline constexpr std::size_t simd_form_count = 3;

/// What one loop in the program has found out about its forms. It decides no result. Only `run_simd` touches it.
struct simd_history {
    std::uint32_t calls;
    std::uint32_t best;
    std::uint32_t costs[simd_form_count][2]; ///< Nanoseconds for 64 pages, in the last two samples. Zero without one.
};

/// Runs the matches from one page up to another, in one form.
using simd_range_body = function_ref<void(simd_form, const tables&, std::uint32_t, std::uint32_t)>;

/// Covers every match under the rules of a parallel loop, and refuses recordings. Without a history, all is `plain`.
void run_simd(const selection& what, bool parallel, simd_history* history, simd_range_body body);
/// Whether this processor can run the vector forms, and these columns let their empty slots be read.
[[nodiscard]] bool can_use_vectors(const tables& found) noexcept;

template <class Loop>
struct simd_loop;

template <class Terms, std::size_t... I, class... Y>
struct simd_loop<loop<Terms, std::index_sequence<I...>, type_list<Y...>>> {
    using plain = loop<Terms, std::index_sequence<I...>, type_list<Y...>>;

    /// A larger value costs more to copy than vectors can save.
    static constexpr std::size_t largest_value = 64;
    static constexpr bool has_vectors =
        TAKT_DETAIL_SIMD != 0 && plain::writes &&
        ((Y::info.narrows() && is_plain<typename Y::component> && sizeof(typename Y::component) <= largest_value) &&
         ...);

    template <class F>
    static void run(const selection& what, bool parallel, const F& body) {
        if constexpr (plain::template accepts<const F>()) {
            static constinit simd_history history{};
            run_simd(what, parallel, has_vectors ? &history : nullptr,
                     [&](simd_form form, const tables& found, std::uint32_t first, std::uint32_t end) {
                         run_range(form, found, first, end, body);
                     });
        } else {
            static_assert(plain::template explain<F>());
        }
    }

    template <class F>
    static void run_range([[maybe_unused]] simd_form form, const tables& found, std::uint32_t first, std::uint32_t end,
                          const F& body) {
#if TAKT_DETAIL_SIMD
        if constexpr (has_vectors) {
            if (form == simd_form::structs) return run_vectors<simd_form::structs>(found, first, end, body);
            if (form == simd_form::fields) return run_vectors<simd_form::fields>(found, first, end, body);
        }
#endif
        plain::run_range(found, first, end, body);
    }

#if TAKT_DETAIL_SIMD
private:
    template <simd_form Form, class T>
    using lanes_for = std::conditional_t<
        is_tag<std::remove_const_t<T>>, tag_lanes<T>,
        std::conditional_t<sizeof(T) % 4 != 0, byte_lanes<T>,
                           std::conditional_t<Form == simd_form::structs, struct_lanes<T>, field_lanes<T>>>>;

    /// AVX2 does not bring fused multiply-adds with it, so every operation rounds as it does in the plain form.
    template <simd_form Form, class F>
    [[gnu::target("avx2"), gnu::flatten]] static void run_vectors(const tables& found, std::uint32_t first,
                                                                  std::uint32_t end, const F& shared) {
        body_on_stack<const F> body = shared;
        run_lanes(found, first, end, body, lanes_for<Form, typename Y::value>()...);
    }

    template <class F, class... Lanes>
    TAKT_DETAIL_INLINE static void run_lanes(const tables& found, std::uint32_t first, std::uint32_t end, const F& body,
                                             Lanes&&... lanes) {
        const store& world = *found.source->world;
        entity filler;
        for (page_walk<I...> walk(found, plain::shape, first * page_slots, end, false); walk.next_group();) {
            while (walk.next_page(false)) {
                const std::uint32_t base = walk.number * page_slots;
                if (!filler) [[unlikely]] {
                    const unsigned slot = lowest_bit(walk.mask);
                    filler = world.entity_at(base + slot);
                    (lanes.fill_from(value_at<typename Y::value>(walk.cells[Y::index].data, 0, slot)), ...);
                }
                run_page(body, base, world.generations + base, filler, walk.mask, walk.cells[Y::index].data...,
                         lanes...);
            }
        }
    }

    template <class F, class... Lanes>
    TAKT_DETAIL_INLINE static void run_page(const F& body, std::uint32_t base, const std::uint32_t* generations,
                                            entity filler, std::uint64_t mask, data_pointer<Y>... data,
                                            Lanes&... lanes) {
        for (std::size_t slot = 0; slot != page_slots; slot += lane_count, mask >>= lane_count) {
            const auto bits = static_cast<std::uint32_t>(mask);
            if ((bits & 0xFFU) == 0) continue;
            for (std::size_t ahead = 0; ahead != lane_count; ahead += slots_per_prefetch)
                (prefetch_past(data, slot + ahead, prefetched_size<Y>), ...);
            (lanes.load(value_at<typename Y::value>(data, 0, slot), bits), ...);
            // Unrolled, it would no longer be a loop for the compiler to vectorise.
#pragma GCC unroll 1
            for (std::size_t i = 0; i != lane_count; ++i) {
                const auto index = static_cast<std::uint32_t>(slot + i);
                const std::uint32_t generation = generations[slot + i];
                const bool matches = (bits >> static_cast<std::uint32_t>(i) & 1) != 0;
                run_lane(body,
                         entity_maker::make(matches ? base + index : filler.index(),
                                            matches ? generation : filler.generation()),
                         lanes.lane(i)...);
            }
            (lanes.store(value_at<typename Y::value>(data, 0, slot), bits), ...);
        }
    }

    template <class F, class... Lane>
    TAKT_DETAIL_INLINE static void run_lane(const F& body, [[maybe_unused]] entity e, Lane&&... lane) {
        if constexpr (plain::template takes_components<const F>)
            body(lane.value()...);
        else
            body(e, lane.value()...);
        (lane.put_back(), ...);
    }
#endif
};

} // namespace takt::detail
