#pragma once

#include <takt/ecs/detail/store.hpp>
#include <takt/ecs/filters.hpp>

#include <span>
#include <type_traits>

// What each term of a query means, at compile time and as data.
// The typed loops pass that data to the plain code in src/.
namespace takt::detail {

enum class presence : std::uint8_t { required, excluded, optional, any, added, changed };

/// A query's term at run time.
struct term {
    const type_info* type;
    presence need;
    bool yields; ///< The body gets an argument.
    bool writes;
    const type_info* const* choices = nullptr; ///< With `presence::any`: all the types, then null.

    /// Every match is in the term's column.
    [[nodiscard]] constexpr bool narrows() const noexcept { return need == presence::required || is_mark(); }
    [[nodiscard]] constexpr bool is_mark() const noexcept { return need >= presence::added; }
};

template <class T, presence Need, bool Yields>
struct term_base {
    using value = T;
    using component = std::remove_const_t<T>;
    using argument = std::conditional_t<Need == presence::optional, T*, T&>;
    static constexpr term info{&type_info_of<component>, Need, Yields,
                               Yields && !std::is_const_v<T> && !is_tag<component>};

    static consteval void validate() noexcept {
        check_writable<component, !info.writes || role_of<component> == ordinary_role>();
        if constexpr (info.is_mark() && !has_trait(traits_of<component>(), trait::tracked)) {
            TAKT_DETAIL_MISTAKE(type_needs_TAKT_TRAITS_tracked, component,
                                "added<T> and changed<T> need TAKT_TRAITS(T, takt::trait::tracked) beside the type");
        }
    }

    TAKT_DETAIL_INLINE static argument at(void* data, std::uint64_t mask, std::size_t slot) noexcept {
        if constexpr (Need == presence::optional)
            return ((mask >> slot) & 1) != 0 ? value_at<T>(data, mask, slot) : nullptr;
        else
            return *value_at<T>(data, mask, slot);
    }
};

template <class T>
struct term_of : term_base<T, presence::required, true> {};
template <class T>
struct term_of<with<T>> : term_base<const T, presence::required, false> {};
template <class T>
struct term_of<without<T>> : term_base<const T, presence::excluded, false> {};
template <class T>
struct term_of<optional<T>> : term_base<T, presence::optional, true> {};
template <class T>
struct term_of<added<T>> : term_base<const T, presence::added, false> {};
template <class T>
struct term_of<changed<T>> : term_base<const T, presence::changed, false> {};

template <class T>
inline constexpr bool is_plain_term = std::is_same_v<typename term_of<T>::value, T>;

template <class T, class... More>
struct term_of<any_of<T, More...>> : term_base<const T, presence::any, false> {
    static_assert((is_plain_term<T> && ... && is_plain_term<More>), "any_of takes components, not other terms");
    static constexpr const type_info* choices[sizeof...(More) + 2] = {&type_of<T>(), &type_of<More>()..., nullptr};
    static constexpr term info{choices[0], presence::any, false, false, choices};

    static bool held_by(const store& world, std::uint32_t index) noexcept {
        const std::uint32_t page = index / page_slots;
        return ((table_of<std::remove_const_t<T>>(world)->cell_of(page).mask | ... |
                 table_of<std::remove_const_t<More>>(world)->cell_of(page).mask) &
                bit_at(index)) != 0;
    }
};

/// A query at run time.
struct selection {
    store* world;
    std::span<const term> terms;
    page_table* const* marks; ///< The system's own column for each `added` and `changed` term, in order.
};

inline constexpr std::size_t max_terms = 32;

/// The columns of a selection's terms. They are looked up for each loop, so a kept query sees types that come later.
struct tables {
    explicit tables(const selection& what) noexcept;

    /// The entities that match in one page.
    [[nodiscard]] std::uint64_t match(std::uint32_t page) const noexcept;
    /// The pages of a group in which some entity may match.
    [[nodiscard]] std::uint64_t candidates(std::uint32_t group_index) const noexcept;
    /// The first page at or after `from` with a match, or `no_page`.
    [[nodiscard]] std::uint32_t next_page(std::uint32_t from) const noexcept;
    /// Marks the page of the index before `from`, where a loop's body has just been, dirty again.
    void mark_last_visit(std::uint32_t from) const noexcept;
    /// Marks `pages` of a group dirty in the columns that the terms write.
    void mark_dirty(std::uint32_t group_index, std::uint64_t pages) const noexcept;
    /// The same for `candidates`, of which it spares those that a `without` leaves no match in.
    void mark_matches_dirty(std::uint32_t group_index, std::uint64_t pages) const noexcept;
    /// Enforces the rules of an enclosing parallel loop.
    void check_access() const;

    const selection* source;
    page_table* of[max_terms];
};

/// The start of a parallel loop: checks its access, and finds the pages that it may visit and marks them dirty.
struct parallel_plan {
    /// With `may_copy`, it leaves the pages that await a copy to `copy_while_writing`.
    explicit parallel_plan(const selection& what, bool may_copy = false);
    [[nodiscard]] std::span<page_table* const> writes() const noexcept { return {written, written_count}; }

    tables found;
    page_table* written[max_terms];
    std::size_t written_count = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    bool copies = false; ///< It has left some.
};

[[nodiscard]] std::size_t count_matches(const selection& what) noexcept;
[[nodiscard]] bool has_match(const selection& what) noexcept;
[[noreturn]] TAKT_DETAIL_COLD void refuse_single(const selection& what, std::source_location where);

/// Calls `body(tables, first page, end page, slice)` in parallel, on ranges that cover every match. With `slices`, the
/// pages are cut into at most that many ranges, whatever the thread count, and each is passed its number.
using page_range_body = function_ref<void(const tables&, std::uint32_t, std::uint32_t, std::size_t)>;
void run_pages(const selection& what, std::size_t slices, page_range_body body);

// The world's operations on every match.
std::size_t add_to_all(store& target, const selection& what, const type_info& type, const void* value);
std::size_t remove_from_all(store& target, const selection& what, std::span<const type_info* const> types);
std::size_t destroy_all(store& target, const selection& what);

/// Calls `visit(tables, index, parent's index or no_page)` for every match, after its parent, and subtrees in parallel.
using tree_body = function_ref<void(const tables&, std::uint32_t, std::uint32_t)>;
void run_parents_first(const selection& what, tree_body visit);

} // namespace takt::detail
