#pragma once

#include <takt/base/detail/prefetch.hpp>
#include <takt/ecs/detail/body_check.hpp>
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

template <class Terms, class Indices, class Yielded>
struct loop;

template <class... Term, std::size_t... I, class... Y>
struct loop<type_list<Term...>, std::index_sequence<I...>, type_list<Y...>> {
    static constexpr term terms[sizeof...(Term) + 1] = {Term::info..., {}};
    static constexpr std::size_t cell_count = sizeof...(Term);
    static constexpr bool writes = (Term::info.writes || ...);
    static constexpr bool narrowed = (Term::info.narrows() || ...);
    /// The masks of an `any_of` are joined by the plain code of `tables`, a page at a time.
    static constexpr bool has_choice = ((Term::info.need == presence::any) || ...);

    template <class F, class... Lead>
    static constexpr bool takes_components = std::is_invocable_v<F&, Lead..., typename Y::argument...>;
    template <class F, class... Lead>
    static constexpr bool accepts() noexcept {
        if constexpr (takes_components<F, Lead...>)
            return true;
        else
            return std::is_invocable_v<F&, Lead..., entity, typename Y::argument...>;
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

    /// The matches in one page of a group.
    TAKT_DETAIL_INLINE static std::uint64_t matches(group* const* groups, std::size_t at) noexcept {
        std::uint64_t mask = narrowed ? all_bits : groups[sizeof...(I)]->cell_at(at).mask;
        ((mask &= Term::info.narrows()                    ? groups[I]->cell_at(at).mask
                  : Term::info.need == presence::excluded ? ~groups[I]->cell_at(at).mask
                                                          : all_bits),
         ...);
        return mask;
    }

    /// The pages of a group in which every slot matches, and whose values lie straight after those of the page before.
    TAKT_DETAIL_INLINE static std::uint64_t continuing(group* const* groups) noexcept {
        std::uint64_t pages = narrowed ? all_bits : groups[sizeof...(I)]->full();
        ((pages &= Term::info.narrows()                    ? groups[I]->full()
                   : Term::info.need == presence::excluded ? ~groups[I]->occupied()
                                                           : all_bits),
         ...);
        return (pages & ... & (is_tag<typename Y::component> ? all_bits : groups[Y::index]->adjoining()));
    }
    static constexpr std::size_t stride = slots_per_turn<typename Y::component...>;
    static constexpr bool has_runs = !has_choice && ((Y::info.narrows() && !is_boxed<typename Y::component>) && ...);

    /// The processor sees a stream coming, but not a jump over the pages that do not match.
    template <class T>
    TAKT_DETAIL_INLINE static void prefetch_across_gap(const cell& last, const cell& next) noexcept {
        if (is_tag<T> || next.data == static_cast<T*>(last.data) + page_slots) return;
        constexpr std::size_t lines = sizeof(T) < 16 ? sizeof(T) : 16; // a block has a line for each byte of T
        for (std::size_t line = 0; line != lines; ++line)
            prefetch(static_cast<const std::byte*>(next.data) + line * 64);
    }

    /// Calls `visit(page, mask, pages, cells...)` for each page with a match from index `from` on. With `Runs`, full
    /// pages whose values adjoin come in one call. A visit that returns anything but `walk_ended` ends the walk, which
    /// returns the same.
    template <bool MarkDirty, bool Runs, class Visit>
    TAKT_DETAIL_INLINE static std::uint32_t walk(const tables& found, std::uint32_t from, std::uint32_t end_page,
                                                 Visit&& visit) {
        const store& world = *found.source->world;
        std::uint32_t first = from / page_slots;
        std::uint64_t first_slots = all_bits << (from % page_slots);
        for (std::uint32_t base = first / group_pages * group_pages; base < end_page; base += group_pages) {
            group* const groups[] = {&found.of[I]->group_of(base)...,
                                     narrowed ? nullptr : &world.living->group_of(base)};
            std::uint64_t pages = narrowed ? all_bits : groups[sizeof...(I)]->occupied();
            ((pages &= Term::info.narrows() ? groups[I]->occupied() : all_bits), ...);
            if constexpr (has_choice) pages &= found.candidates(base / group_pages);
            if (base <= first) pages &= all_bits << (first - base);
            if (end_page - base < group_pages) pages &= bit_at(end_page) - 1;
            if constexpr (MarkDirty && writes)
                if (pages != 0) found.mark_dirty(base / group_pages, pages);
            while (pages != 0) {
                const std::size_t at = lowest_slot(pages);
                pages &= pages - 1;
                std::uint64_t mask = matches(groups, at);
                if constexpr (has_choice) mask &= found.match(base + static_cast<std::uint32_t>(at));
                if constexpr (MarkDirty)
                    if (base + at == first) mask &= first_slots;
                if (mask == 0) continue;
                std::size_t end = at + 1;
                if (Runs && mask == all_bits) {
                    const std::uint64_t run = (continuing(groups) & pages) >> at >> 1;
                    end += lowest_slot(~run);
                    pages &= ~(((run & ~(run + 1)) << at) << 1);
                    if (pages != 0)
                        (prefetch_across_gap<typename Y::component>(groups[Y::index]->cell_at(end - 1),
                                                                    groups[Y::index]->cell_at(lowest_slot(pages))),
                         ...);
                }
                const std::uint32_t resume =
                    visit(base + static_cast<std::uint32_t>(at), mask, end - at, groups[Y::index]->cell_at(at)...);
                if (resume != walk_ended) return resume;
            }
        }
        return walk_ended;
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

    /// The body may change the world. It is then looked at afresh, from the next index. For a body that cannot, the
    /// compiler drops the test and is free to vectorise.
    template <class F>
    static void each(const selection& what, F& body) {
        const store& world = *what.world;
        const std::uint32_t end_page = world.page_end;
        for (std::uint32_t from = 0; from != walk_ended;) {
            const tables found(what);
            found.check_access();
            if (writes && from != 0) found.mark_last_visit(from);
            from = walk<true, has_runs>(
                found, from, end_page, [&](std::uint32_t number, std::uint64_t mask, std::size_t pages, auto... cells) {
                    const revision seen = world.seen_by_loop<writes>();
                    const std::uint32_t base = number * page_slots;
                    const std::uint32_t* generations = world.generations + base;
                    if (mask == all_bits) {
                        TAKT_DETAIL_UNROLL
                        for (std::size_t row = 0; row != pages * page_slots; row += stride) {
                            for (std::size_t step = 0; step != stride; ++step) {
                                call<F>(body, base, generations, row + step, cells.data..., cells.mask...);
                                if (world.seen_by_loop<writes>() != seen)
                                    return base + static_cast<std::uint32_t>(row + step) + 1;
                            }
                        }
                        return walk_ended;
                    }
                    std::uint32_t resume = walk_ended;
                    const auto visit = [&](std::size_t slot) TAKT_DETAIL_INLINE_LAMBDA {
                        call<F>(body, base, generations, slot, cells.data..., cells.mask...);
                        if (world.seen_by_loop<writes>() == seen) return false;
                        resume = base + static_cast<std::uint32_t>(slot) + 1;
                        return true;
                    };
                    walk_slots<Y...>(mask, visit, cells.data...);
                    return resume;
                });
        }
    }

    /// One page, or one run, of a parallel loop. The rules of such a loop are what make `__restrict` true.
    template <class F, class... Lead>
    static inline void run_page(F& body, std::uint32_t base, const std::uint32_t* generations, std::uint64_t mask,
                                std::size_t pages, data_pointer<Y> __restrict... data, slot_mask<Y>... masks,
                                Lead&... lead) {
        if (mask == all_bits) {
            TAKT_DETAIL_UNROLL
            for (std::size_t row = 0; row != pages * page_slots; row += stride)
                for (std::size_t step = 0; step != stride; ++step)
                    call<F, Lead...>(body, base, generations, row + step, data..., masks..., lead...);
        } else {
            const auto visit = [&](std::size_t slot) TAKT_DETAIL_INLINE_LAMBDA {
                call<F, Lead...>(body, base, generations, slot, data..., masks..., lead...);
                return false;
            };
            walk_slots<Y...>(mask, visit, data...);
        }
    }

    template <class F, class... Lead>
    static void run_range(const tables& found, std::uint32_t first, std::uint32_t end, F& shared, Lead&... lead) {
        // In a copy on the stack, the captures cannot alias a component and stay in registers.
        constexpr bool cheap = std::is_trivially_copy_constructible_v<F> && sizeof(F*) * 16 >= sizeof(std::decay_t<F>);
        std::conditional_t<cheap, F, F&> body = shared;
        const std::uint32_t* generations = found.source->world->generations;
        walk<false, has_runs>(found, first * page_slots, end,
                              [&](std::uint32_t number, std::uint64_t mask, std::size_t pages, auto... cells) {
                                  const std::uint32_t base = number * page_slots;
                                  run_page<F, Lead...>(body, base, generations + base, mask, pages, cells.data...,
                                                       cells.mask..., lead...);
                                  return walk_ended;
                              });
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
        return walk<Serial, false>(
            found, from, end, [&](std::uint32_t number, std::uint64_t mask, std::size_t, auto... cells) {
                const revision seen = world.seen_by_loop<writes>();
                ((found.of[Y::index]->poisoned ? unpoison_page(*found.of[Y::index], cells) : void()), ...);
                body(page(mask, number * page_slots, world),
                     std::span<typename Y::value, page_slots>(static_cast<typename Y::value*>(cells.data),
                                                              page_slots)...);
                return world.seen_by_loop<writes>() == seen ? walk_ended : (number + 1) * page_slots;
            });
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
