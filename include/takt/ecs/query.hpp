#pragma once

#include <takt/ecs/detail/loop.hpp>
#include <takt/ecs/detail/operations.hpp>
#include <takt/ecs/detail/query_iterator.hpp>
#include <takt/ecs/detail/simd/loop.hpp>
#include <takt/ecs/detail/sorted_loop.hpp>
#include <takt/ecs/values_before.hpp>

#include <optional>

namespace takt {

/// The entities that have some components, in index order. A term is `T` (write), `const T` (read), or one of `with`,
/// `without`, `any_of`, `optional`, `added` and `changed`. A query is a cheap view, valid as long as its world.
///
///     void move(takt::query<position, const velocity, takt::without<frozen>> bodies) {
///         bodies.par_each([](position& p, const velocity& v) { p.x += v.x; });
///     }
///
/// A body takes `T&` for each plain term and `T*` for each optional one, and may take the `entity` first.
template <class... Terms>
class query {
    using loop = detail::loop_for<Terms...>;
    static_assert(sizeof...(Terms) <= detail::max_terms, "a query has 32 terms at most");

public:
    /// \cond
    TAKT_DETAIL_INLINE explicit query(detail::store& world, detail::page_table* const* marks = nullptr) noexcept
        : world_(&world), marks_(marks) {
        (detail::term_of<Terms>::validate(), ...);
        (check_once<detail::term_of<Terms>>(), ...);
    }
    [[nodiscard]] TAKT_DETAIL_INLINE detail::selection selection() const noexcept {
        return {world_, {loop::terms, sizeof...(Terms)}, marks_};
    }
    /// \endcond

    /// Visits the matches on the calling thread. On a bare world the body may spawn, destroy, add and remove: an entity
    /// is visited if it matches when the loop reaches it. The loop ends with the last page that was in use at its
    /// start.
    template <class F>
    void each(F&& body) const {
        if constexpr (loop::template accepts<F>())
            loop::each(selection(), body);
        else
            static_assert(loop::template explain<F>());
    }

    /// Visits the matches on all threads, with the result of `each`. The body is called as const. It writes only its
    /// arguments and what records in order (commands, events, effects, draw lists, stats), and looks up only columns
    /// that this loop does not write.
    template <class F>
    void par_each(const F& body) const {
        if constexpr (loop::template accepts<const F>())
            detail::run_pages(selection(), 0,
                              [&](const detail::tables& found, std::uint32_t first, std::uint32_t end, std::size_t)
                                  TAKT_DETAIL_INLINE_LAMBDA { loop::run_range(found, first, end, body); });
        else
            static_assert(loop::template explain<F>());
    }

    /// `each` for a body that only computes on its arguments, with the same result. It can use vector instructions also
    /// where pages have holes, and wider ones than the program was compiled for.
    ///
    /// The body may get copies, in any order, and more than once for one entity; only one outcome is kept. So it must
    /// have no other effect. It is under the rules of `par_each`, and cannot record commands or events either.
    template <class F>
    void each_simd(const F& body) const {
        detail::simd_loop<loop>::run(selection(), false, body);
    }

    /// `each_simd` on all threads.
    template <class F>
    void par_each_simd(const F& body) const {
        detail::simd_loop<loop>::run(selection(), true, body);
    }

    /// Visits the matches on the calling thread, lowest key first, and equal keys in index order. `key` takes the
    /// body's arguments as const, or the first few of them. It returns a number, or anything with `<`, such as a tuple.
    /// NaN comes last. It is quickest when the order is much as it was in the last call.
    ///
    /// The order is fixed before the first visit. An entity that has stopped matching by its turn is left out.
    template <class Key, class F>
    void each_sorted(Key&& key, F&& body) const {
        if constexpr (loop::template accepts<F>())
            detail::sorted_loop<loop>::run(selection(), key, body);
        else
            static_assert(loop::template explain<F>());
    }

    /// Copies the `T` of every match, so that a loop which writes `T` can look up what other entities had before it.
    ///
    ///     const auto old = flock.before<velocity>();
    ///     flock.par_each([&](velocity& v, const leader& l) { v = *old.get(l.who); });
    template <class T>
    [[nodiscard]] values_before<std::remove_const_t<T>> before() const {
        check_declared<const T>();
        static_assert(detail::is_copyable<std::remove_const_t<T>>(), "before<T> copies, so T must be copyable");
        const detail::selection what = selection();
        return values_before<std::remove_const_t<T>>(detail::tables(what));
    }

    /// Calls `body(takt::page, std::span<T, takt::page::size>...)` for each page with a match, for hand-written SIMD.
    template <class F>
    void each_page(F&& body) const {
        const detail::selection what = selection();
        const std::uint32_t end = world_->page_end;
        for (std::uint32_t from = 0; from != detail::walk_ended;) {
            const detail::tables found(what);
            found.check_access();
            if (loop::writes && from != 0) found.mark_last_visit(from);
            from = loop::template run_spans<true>(found, from, end, body);
        }
    }

    /// `each_page` on all threads, under the rules of `par_each`.
    template <class F>
    void par_each_page(const F& body) const {
        detail::run_pages(selection(), 0, [&](const auto& found, auto first, auto end, std::size_t) {
            loop::template run_spans<false>(found, first * detail::page_slots, end, body);
        });
    }

    /// Folds the matches on all threads, under the rules of `par_each`. `fold(T& sum, [entity,] components...)` adds
    /// one entity to a partial sum that started as `identity`; `combine(T, T)` joins the partial sums in page order.
    /// The cut depends on the world alone, so a floating-point result is the same at any thread count.
    template <class T, class Fold, class Combine>
    [[nodiscard]] T par_reduce(T identity, const Fold& fold, const Combine& combine) const {
        static_assert(loop::template accepts<const Fold, T&>(),
                      "par_reduce: the fold takes T& sum, an optional takt::entity, then the query's components");
        static_assert(!loop::template returns<T, const Fold, T&>(),
                      "par_reduce: the fold adds to its T& sum in place; a new sum that it returned would be lost");
        constexpr std::size_t slices = 64;
        std::optional<T> partial[slices];
        detail::run_pages(selection(), slices, [&](const auto& found, auto first, auto end, std::size_t slice) {
            T sum = identity;
            loop::run_range(found, first, end, fold, sum);
            partial[slice].emplace(std::move(sum));
        });
        for (std::optional<T>& sum : partial)
            if (sum) identity = combine(std::move(identity), std::move(*sum));
        return identity;
    }

    /// Visits each match after its parent (see `child_of`), with separate subtrees in parallel, under the rules of
    /// `par_each`. The body first takes a pointer to the parent's `Inherited`, null if there is no parent or it has
    /// none.
    ///
    ///     nodes.par_each_parents_first<global>([](const global* up, global& g, const local& l) { ... });
    template <class Inherited, class F>
    void par_each_parents_first(const F& body) const {
        check_declared<const Inherited>();
        static_assert(loop::template accepts<const F, const Inherited*&>(),
                      "the body takes const Inherited*, an optional takt::entity, then the query's components");
        const detail::page_table& table = *detail::table_of<std::remove_const_t<Inherited>>(*world_);
        detail::run_parents_first(selection(), [&](const auto& found, std::uint32_t index, std::uint32_t parent) {
            const auto* up = parent == detail::no_page ? nullptr : detail::lookup<const Inherited>(table, parent);
            loop::run_one(found, index, body, up);
        });
    }

    /// For `for (auto [e, p, v] : bodies)`: a tuple of the entity and the arguments of `each`, and as safe. A query
    /// is a forward range, and its iterators outlive it.
    [[nodiscard]] auto begin() const { return detail::query_iterator<loop>(selection()); }
    [[nodiscard]] auto end() const noexcept { return detail::query_iterator<loop>(); }

    /// The same range with the entities alone. It touches no component, so it counts as no read or write.
    [[nodiscard]] detail::entity_range<> entities() const noexcept { return detail::entity_range<>(selection()); }

    /// The tuple of the only match. Any other number of matches is a broken precondition.
    [[nodiscard]] auto single(std::source_location where = std::source_location::current()) const {
        if (count() != 1) detail::refuse_single(selection(), where);
        return *begin();
    }

    /// Costs a step for each page.
    [[nodiscard]] std::size_t count() const noexcept { return detail::count_matches(selection()); }
    /// Stops at the first match.
    [[nodiscard]] bool empty() const noexcept { return !detail::has_match(selection()); }

    /// Whether `e` is alive and matches.
    [[nodiscard]] TAKT_DETAIL_INLINE bool contains(entity e) const noexcept {
        return world_->alive(e) && passes_all<void>(e);
    }

    /// One component of one entity, or null if it is stale, does not match or has none. `get<const T>` only reads.
    template <class T>
    [[nodiscard]] TAKT_DETAIL_INLINE T* get(entity e) const {
        check_declared<T>();
        using component = std::remove_const_t<T>;
        if constexpr (std::is_const_v<T>) {
            T* value = detail::read<component>(*world_, e);
            return value != nullptr && passes_all<component>(e) ? value : nullptr;
        } else {
            detail::check_write(*world_, type_of<component>());
            const detail::page_table& table = *detail::table_of<component>(*world_);
            return world_->alive(e) && passes_all<component>(e) ? detail::lookup<T>(table, e.index()) : nullptr;
        }
    }

private:
    /// Of a living entity. The caller tests for `Known` itself.
    template <class Known>
    TAKT_DETAIL_INLINE bool passes_all(entity e) const noexcept {
        [[maybe_unused]] detail::page_table* const* mark = marks_;
        return (passes<detail::term_of<Terms>, Known>(e.index(), mark) && ...);
    }

    template <class Term, class Known>
    TAKT_DETAIL_INLINE bool passes(std::uint32_t index, detail::page_table* const*& mark) const noexcept {
        if constexpr (Term::info.is_mark())
            return detail::holds(**mark++, index);
        else if constexpr (Term::info.need == detail::presence::any)
            return Term::held_by(*world_, index);
        else if constexpr (Term::info.yields && std::is_same_v<typename Term::component, Known>)
            return true;
        else
            return Term::info.need == detail::presence::optional ||
                   detail::holds(*detail::table_of<typename Term::component>(*world_), index) == Term::info.narrows();
    }

    template <class Term>
    static consteval void check_once() noexcept {
        if constexpr (Term::info.yields)
            detail::check_named_once<typename Term::component,
                                     std::conditional_t<detail::term_of<Terms>::info.yields,
                                                        typename detail::term_of<Terms>::component, void>...>();
    }

    template <class T>
    static consteval void check_declared() noexcept {
        using component = std::remove_const_t<T>;
        if constexpr (!((detail::term_of<Terms>::info.yields &&
                         std::is_same_v<typename detail::term_of<Terms>::component, component>) ||
                        ...)) {
            TAKT_DETAIL_MISTAKE(component_is_not_declared_in_the_query_so_add_it, component,
                                "a query can look up only the components that it names");
        } else if constexpr (!std::is_const_v<T> &&
                             !(std::is_same_v<typename detail::term_of<Terms>::value, T> || ...)) {
            TAKT_DETAIL_MISTAKE(component_is_const_in_the_query_so_take_it_as_const, component,
                                "use get<const T>, or remove const from the component in the query");
        }
    }

    detail::store* world_;
    detail::page_table* const* marks_;
};

} // namespace takt

/// \cond
template <class... Terms>
inline constexpr bool std::ranges::enable_borrowed_range<takt::query<Terms...>> = true;
template <class... Terms>
inline constexpr bool std::ranges::enable_view<takt::query<Terms...>> = true;
/// \endcond
