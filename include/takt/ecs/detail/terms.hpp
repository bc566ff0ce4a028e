#pragma once

#include <takt/ecs/detail/store.hpp>
#include <takt/ecs/filters.hpp>

#include <span>
#include <type_traits>

// What each term of a query means, at compile time and as data.
// The typed loops pass that data to the plain code in src/.
namespace takt::detail {

enum class presence : std::uint8_t { required, excluded, optional, added, changed };

/// A query's term at run time.
struct term {
    const type_info* type;
    presence need;
    bool yields; ///< The body gets an argument.
    bool writes;

    [[nodiscard]] constexpr bool narrows() const noexcept {
        return need != presence::excluded && need != presence::optional;
    }
    [[nodiscard]] constexpr bool is_mark() const noexcept { return need >= presence::added; }
};

template <class T, presence Need, bool Yields>
struct term_base {
    using value = T;
    using component = std::remove_const_t<T>;
    using argument = std::conditional_t<Need == presence::optional, T*, T&>;
    static constexpr term info{&type_info_of<component>, Need, Yields,
                               Yields && !std::is_const_v<T> && !is_tag<component>};

    static constexpr void validate() noexcept {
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
    /// Marks `pages` of a group dirty in the columns that the terms write.
    void mark_dirty(std::uint32_t group_index, std::uint64_t pages) const noexcept;
    /// Enforces the rules of an enclosing parallel loop.
    void check_access() const;

    const selection* source;
    page_table* of[max_terms];
};

/// The start of a parallel loop: checks its access, and finds the pages that it may visit and marks them dirty.
struct parallel_plan {
    explicit parallel_plan(const selection& what);
    [[nodiscard]] std::span<page_table* const> writes() const noexcept { return {written, written_count}; }

    tables found;
    page_table* written[max_terms];
    std::size_t written_count = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

[[nodiscard]] std::size_t count_matches(const selection& what) noexcept;
[[noreturn]] TAKT_DETAIL_COLD void refuse_single(const selection& what, std::source_location where);

/// Calls `body(tables, first page, end page, slice)` in parallel, on ranges that cover every match. With `slices`, the
/// pages are cut into at most that many ranges, whatever the thread count, and each is passed its number.
using page_range_body = function_ref<void(const tables&, std::uint32_t, std::uint32_t, std::size_t)>;
void run_pages(const selection& what, std::size_t slices, page_range_body body);

// The world's operations on every match.
std::size_t add_to_all(store& target, const selection& what, const type_info& type, const void* value);
std::size_t remove_from_all(store& target, const selection& what, const type_info& type);
std::size_t destroy_all(store& target, const selection& what);

/// Calls `visit(tables, index, parent's index or no_page)` for every match, after its parent, and subtrees in parallel.
using tree_body = function_ref<void(const tables&, std::uint32_t, std::uint32_t)>;
void run_parents_first(const selection& what, tree_body visit);

} // namespace takt::detail
