#pragma once

#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/ecs/detail/body_check.hpp>
#include <takt/ecs/detail/page_walk.hpp>
#include <takt/ecs/detail/slot_walk.hpp>
#include <takt/ecs/detail/terms.hpp>
#include <takt/ecs/page.hpp>

#include <span>
#include <type_traits>
#include <utility>

// The loops of a query, behind the members of `takt::query`.
// Everything here is compiled once for each body, so it is kept short.
namespace takt::detail {

/// A term that gives the body an argument, and its place among all the terms.
template <class Term, std::size_t Index>
struct yielded : Term {
    static constexpr std::size_t index = Index;
};

template <class Found, std::size_t Index, class... Terms>
struct find_yielded {
    using type = Found;
};
template <class... Found, std::size_t Index, class Term, class... Rest>
struct find_yielded<type_list<Found...>, Index, Term, Rest...>
    : find_yielded<
          std::conditional_t<Term::info.yields, type_list<Found..., yielded<Term, Index>>, type_list<Found...>>,
          Index + 1, Rest...> {};

template <class>
using data_pointer = void*;
template <class>
using slot_mask = std::uint64_t;

inline constexpr std::uint32_t walk_ended = ~std::uint32_t{0};

/// In a copy on the stack, the captures of a body cannot alias a component and stay in registers.
template <class F>
using body_on_stack =
    std::conditional_t<__is_trivially_constructible(F, const F&) && sizeof(F*) * 16 >= sizeof(std::decay_t<F>), F, F&>;

template <class Terms, class Indices, class Yielded>
struct loop;

template <class... Term, std::size_t... I, class... Y>
struct loop<type_list<Term...>, std::index_sequence<I...>, type_list<Y...>> {
    static constexpr term terms[sizeof...(Term) + 1] = {Term::info..., {}};
    static constexpr std::size_t cell_count = sizeof...(Term);
    static constexpr bool writes = (Term::info.writes || ...);
    static constexpr std::uint32_t sizes[sizeof...(Term) + 1] = {(Term::info.yields && !is_tag<typename Term::component>
                                                                      ? std::uint32_t{sizeof(typename Term::component)}
                                                                      : 0)...,
                                                                 0};
    static constexpr walk_shape shape{(0U | ... | (Term::info.narrows() ? 1U << I : 0U)),
                                      (0U | ... | (Term::info.need == presence::excluded ? 1U << I : 0U)), sizes,
                                      ((Term::info.need == presence::any) || ...), writes};
    static constexpr std::size_t stride = slots_per_turn<typename Y::component...>;
    static constexpr bool has_runs =
        !shape.has_choice && ((Y::info.narrows() && !is_boxed<typename Y::component>) && ...);

    template <class F, class... Lead>
    static constexpr bool takes_components = callable_with<F&, Lead..., typename Y::argument...>;
    template <class F, class... Lead>
    static constexpr bool accepts() noexcept {
        if constexpr (takes_components<F, Lead...>)
            return true;
        else
            return callable_with<F&, Lead..., entity, typename Y::argument...>;
    }
    /// Whether the body returns a value, not a reference, that converts to `T`.
    template <class T, class F, class... Lead>
    static constexpr bool returns() noexcept {
        using result =
            std::conditional_t<takes_components<F, Lead...>, std::invoke_result<F&, Lead..., typename Y::argument...>,
                               std::invoke_result<F&, Lead..., entity, typename Y::argument...>>;
        return requires {
            requires std::is_object_v<typename result::type> && std::is_convertible_v<typename result::type, T>;
        };
    }
    template <class F>
    static constexpr bool explain() noexcept {
        return explain_body<std::remove_cvref_t<F>, Y...>();
    }

    template <class F, class... Lead>
    TAKT_DETAIL_INLINE static void
    call(F& body, [[maybe_unused]] std::uint32_t base, [[maybe_unused]] const std::uint32_t* generations,
         [[maybe_unused]] std::size_t slot, data_pointer<Y>... data, slot_mask<Y>... masks, Lead&... lead) {
        if constexpr (takes_components<F, Lead&...>)
            body(lead..., Y::at(data, masks, slot)...);
        else
            body(lead..., entity_maker::make(base + static_cast<std::uint32_t>(slot), generations[slot]),
                 Y::at(data, masks, slot)...);
    }

    /// Calls the body for the matches of one page, or one run. In a `Serial` loop the body may change the world: this
    /// then returns the next index, and otherwise `walk_ended`. For a body that cannot, the compiler drops the test
    /// and is free to vectorise.
    template <bool Serial, class F, class... Lead>
    TAKT_DETAIL_INLINE static std::uint32_t
    visit(F& body, const store& world, std::uint32_t base, const std::uint32_t* generations, std::uint64_t mask,
          std::size_t pages, data_pointer<Y>... data, slot_mask<Y>... masks, Lead&... lead) {
        [[maybe_unused]] const revision seen = Serial ? world.seen_by_loop<writes>() : revision{};
        if (mask == all_bits) {
            TAKT_DETAIL_UNROLL
            for (std::size_t row = 0; row != pages * page_slots; row += stride) {
                for (std::size_t step = 0; step != stride; ++step) {
                    call<F, Lead...>(body, base, generations, row + step, data..., masks..., lead...);
                    if constexpr (Serial)
                        if (world.seen_by_loop<writes>() != seen)
                            return base + static_cast<std::uint32_t>(row + step) + 1;
                }
            }
            return walk_ended;
        }
        for (;;) {
            std::size_t slot = 0;
            TAKT_DETAIL_UNROLL_BITS
            for (std::size_t step = 0; step != slots_per_prefetch; ++step) {
                slot = lowest_slot(mask);
                call<F, Lead...>(body, base, generations, slot, data..., masks..., lead...);
                if constexpr (Serial)
                    if (world.seen_by_loop<writes>() != seen) return base + static_cast<std::uint32_t>(slot) + 1;
                mask &= mask - 1;
                if (mask == 0) return walk_ended;
            }
            (prefetch_past(data, slot, prefetched_size<Y>), ...);
        }
    }

    /// Once the body has changed the world, it is looked at afresh, from the next index.
    template <class F>
    static void each(const selection& what, F& body) {
        const store& world = *what.world;
        const std::uint32_t end_page = world.page_end;
        for (std::uint32_t from = 0; from != walk_ended;) {
            const tables found(what);
            found.check_access();
            if (writes && from != 0) found.mark_last_visit(from);
            page_walk<I...> walk(found, shape, from, end_page, true);
            for (from = walk_ended; from == walk_ended && walk.next_group();) {
                while (from == walk_ended && walk.next_page(has_runs)) {
                    const std::uint32_t base = walk.number * page_slots;
                    from = visit<true, F>(body, world, base, world.generations + base, walk.mask, walk.pages,
                                          walk.cells[Y::index].data..., walk.cells[Y::index].mask...);
                }
            }
        }
    }

    /// One page, or one run, of a parallel loop. The rules of such a loop are what make `__restrict` true.
    template <class F, class... Lead>
    static inline void run_page(F& body, const store& world, std::uint32_t base, const std::uint32_t* generations,
                                std::uint64_t mask, std::size_t pages, data_pointer<Y> __restrict... data,
                                slot_mask<Y>... masks, Lead&... lead) {
        visit<false, F, Lead...>(body, world, base, generations, mask, pages, data..., masks..., lead...);
    }

    template <class F, class... Lead>
    static void run_range(const tables& found, std::uint32_t first, std::uint32_t end, F& shared, Lead&... lead) {
        body_on_stack<F> body = shared;
        const store& world = *found.source->world;
        const std::uint32_t* generations = world.generations;
        for (page_walk<I...> walk(found, shape, first * page_slots, end, false); walk.next_group();) {
            while (walk.next_page(has_runs)) {
                const std::uint32_t base = walk.number * page_slots;
                run_page<F, Lead...>(body, world, base, generations + base, walk.mask, walk.pages,
                                     walk.cells[Y::index].data..., walk.cells[Y::index].mask..., lead...);
            }
        }
    }

    template <class F, class... Lead>
    static void run_one(const tables& found, std::uint32_t index, F& body, Lead&... lead) {
        const std::uint32_t number = index / page_slots;
        call<F, Lead...>(body, number * page_slots, found.source->world->generations + std::size_t{number} * page_slots,
                         index % page_slots, found.of[Y::index]->cell_of(number).data...,
                         found.of[Y::index]->cell_of(number).mask..., lead...);
    }

    template <bool Serial, class F>
    static std::uint32_t run_spans(const tables& found, std::uint32_t from, std::uint32_t end, F& body) {
        static_assert(
            ((is_plain<typename Y::component> && !is_tag<typename Y::component> && Y::info.narrows()) && ...),
            "each_page needs required, trivially copyable components that are not boxed; use with<T> for tags");
        const store& world = *found.source->world;
        for (page_walk<I...> walk(found, shape, from, end, Serial); walk.next_group();) {
            while (walk.next_page(false)) {
                const revision seen = world.seen_by_loop<writes>();
                ((found.of[Y::index]->poisoned ? unpoison_page(*found.of[Y::index], cell(walk.cells[Y::index]))
                                               : void()),
                 ...);
                body(page(walk.mask, walk.number * page_slots, world),
                     std::span<typename Y::value, page_slots>(
                         static_cast<typename Y::value*>(walk.cells[Y::index].data), page_slots)...);
                if (world.seen_by_loop<writes>() != seen) return (walk.number + 1) * page_slots;
            }
        }
        return walk_ended;
    }

    template <template <class...> class Row>
    using row = Row<entity, typename Y::argument...>;

    template <class Row>
    static Row row_at(const store& world, std::uint32_t index, [[maybe_unused]] const cell* cells) noexcept {
        return Row(world.entity_at(index), Y::at(cells[Y::index].data, cells[Y::index].mask, index % page_slots)...);
    }
};

template <class... Terms>
using loop_for = loop<type_list<term_of<Terms>...>, std::index_sequence_for<Terms...>,
                      typename find_yielded<type_list<>, 0, term_of<Terms>...>::type>;

} // namespace takt::detail
