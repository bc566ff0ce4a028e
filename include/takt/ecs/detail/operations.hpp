#pragma once

#include <takt/ecs/detail/store.hpp>

#include <new>
#include <utility>

// The inline fast paths. Each handles a plain component on a page that is in use, and leaves the rest to src/.
namespace takt::detail {

/// Where an index is in a column.
struct place {
    TAKT_DETAIL_INLINE place(const page_table& table, std::size_t index) noexcept
        : pages(table.group_of(index / page_slots)), page(pages.cell_of_entity(index)) {}

    group& pages;
    const cell& page;
};

/// Makes Clang work out a pointer here, and forget how. It would otherwise move a load into the caller's loop, or drop
/// what `not_null` says as obvious and later fail to see it.
template <class T>
TAKT_DETAIL_INLINE T* pinned(T* value) noexcept {
#if defined(__clang__) && defined(__x86_64__)
    __asm__("" : "+r"(value));
#endif
    return value;
}

/// Spares the caller a second test.
template <class T>
TAKT_DETAIL_INLINE T* not_null(T* value) noexcept {
#if defined(__GNUC__)
    if (value == nullptr) __builtin_unreachable();
#endif
    return value;
}

/// The same for an address inside a block. GCC forgets that a number is not zero, but remembers a range.
template <class T>
TAKT_DETAIL_INLINE T* not_null(std::uintptr_t address) noexcept {
#if defined(__GNUC__)
    if (address < page_slots) __builtin_unreachable(); // a block is aligned to at least that
#endif
    return not_null(pinned(reinterpret_cast<T*>(address))); // NOLINT(performance-no-int-to-ptr)
}

template <class T>
TAKT_DETAIL_INLINE T* lookup(const page_table& table, std::size_t index) noexcept {
    const auto [pages, page] = place(table, index);
    if (((page.mask >> (index % page_slots)) & 1) == 0) return nullptr;
    if constexpr (!std::is_const_v<T> && !is_tag<T>) {
        before_writing(table);
        if (constexpr bool tracked = has_trait(traits_of<T>(), trait::tracked);
            tracked && table.next_lookup != table.lookups_end)
            *table.next_lookup++ = static_cast<std::uint32_t>(index);
        else
            pages.mark_dirty(bit_at(index / page_slots));
    }
    return not_null(value_at<T>(page.data, page.mask, index % page_slots));
}

/// All bits or none. A compiler takes arithmetic on this out of a loop, where it would leave a branch in.
TAKT_DETAIL_INLINE std::uintptr_t bits_if(bool condition) noexcept { return 0 - std::uintptr_t{condition}; }

/// Null if `e` is stale or has no value. All that does not depend on `e` comes before the first branch, so that a loop
/// of lookups does it once.
template <class T>
TAKT_DETAIL_INLINE const T* read(const store& world, entity e) {
    // NOLINTBEGIN(performance-no-int-to-ptr)
    const store::entry& guess = world.index[bucket_of<T> & world.index_mask];
    const std::uintptr_t known = bits_if(guess.key == &type_info_of<T>);
    const auto& table =
        *reinterpret_cast<const page_table*>((reinterpret_cast<std::uintptr_t>(guess.found) & known) |
                                             (reinterpret_cast<std::uintptr_t>(world.nothing) & ~known));
    const std::uintptr_t usable = known & bits_if((calling_thread().loop_signature & table.signature) == 0);
    const std::uint32_t* const generations = world.generations;
    const std::size_t end = world.capacity & usable;
    const std::size_t index = e.index();
    if constexpr (is_plain<T> && !is_tag<T>) {
        const auto [listed, first, count] = table.direct;
        const std::uintptr_t* const origins = pinned(listed);
        if (const std::size_t offset = index - first; offset < (count & usable)) [[likely]] {
            const std::uintptr_t origin = origins[offset / page_slots];
            if (generations[index] != e.generation() || origin == 0) [[unlikely]]
                return nullptr;
            return not_null<const T>(origin + offset * sizeof(T));
        }
    }
    // NOLINTEND(performance-no-int-to-ptr)
    if (index < end) [[likely]]
        return generations[index] == e.generation() ? lookup<const T>(table, index) : nullptr;
    if (!may_read(world, type_info_of<T>)) refuse_read(world, type_info_of<T>);
    return static_cast<const T*>(find_value(world, type_info_of<T>, e));
}

TAKT_DETAIL_INLINE bool holds(const page_table& table, std::size_t index) noexcept {
    return ((place(table, index).page.mask >> (index % page_slots)) & 1) != 0;
}

template <class T>
TAKT_DETAIL_INLINE void put_plain([[maybe_unused]] const cell& page, [[maybe_unused]] std::size_t slot,
                                  [[maybe_unused]] T& value) noexcept {
    if constexpr (!is_tag<T>) ::new (static_cast<T*>(page.data) + slot) T(std::move(value));
}

template <class T>
TAKT_DETAIL_INLINE void spawn_plain(const cell& page, std::size_t slot, std::uint64_t bit, T& value) noexcept {
    put_plain(page, slot, value);
    group::fill_slot(page, bit);
}

TAKT_DETAIL_INLINE bool can_edit_inline(const store& world, const page_table& table, entity e) noexcept {
    const std::uintptr_t obstacles =
        reinterpret_cast<std::uintptr_t>(calling_thread().innermost) | std::uintptr_t{table.slow_edits};
    return TAKT_DETAIL_LIKELY(obstacles == 0) && world.alive(e);
}

/// A plain value goes to a slow path as a copy, so that the fast path can keep it in registers.
template <class T>
using spilled = std::conditional_t<is_plain<T> && sizeof(T) <= 64, T, T&&>;

template <class T>
TAKT_DETAIL_NOINLINE bool add_slowly(store& world, entity e, spilled<T> value) {
    return add_value(world, e, type_info_of<T>, __builtin_addressof(value));
}

template <class T>
TAKT_DETAIL_INLINE bool add(store& world, entity e, T& value) {
    if constexpr (is_plain<T>) {
        const page_table& table = *table_of<T>(world);
        if (can_edit_inline(world, table, e)) [[likely]] {
            const auto [pages, page] = place(table, e.index());
            // A uniform column has no page with a gap to fill, so there this can only replace.
            if (page.mask != 0) [[likely]] {
                put_plain(page, e.index() % page_slots, value);
                pages.set_mask(page, e.index() / page_slots, page.mask | bit_at(e.index()), true);
                world.note_change();
                return true;
            }
        }
    }
    return add_slowly<T>(world, e, std::move(value));
}

template <class T>
TAKT_DETAIL_INLINE bool remove(store& world, entity e) {
    if constexpr (is_plain<T>) {
        const page_table& table = *table_of<T>(world);
        if (can_edit_inline(world, table, e)) [[likely]] {
            const auto [pages, page] = place(table, e.index());
            const std::uint64_t rest = page.mask & ~bit_at(e.index());
            if (rest == page.mask) return false;
            if (rest != 0 && !table.uniform) [[likely]] {
                pages.set_mask(page, e.index() / page_slots, rest, true);
                world.note_change();
                return true;
            }
        }
    }
    return remove_value(world, e, type_info_of<T>);
}

/// The address of this list is the key of the spawn plan. It is not const, so that no linker merges it with another.
template <class... C>
inline const type_info* type_pack[sizeof...(C) + 1] = {&type_info_of<C>..., nullptr};

template <class... C>
inline constexpr std::uint32_t pack_bucket = (0x9E37U + ... + (bucket_of<C> * 31U));

template <class... C>
spawn_plan& spawn_plan_of(store& world) {
    (check_addable<C>(), ...);
    (check_named_once<C, C...>(), ...);
    return spawn_plan_for(world, {type_pack<C...>, sizeof...(C)}, pack_bucket<C...>);
}

/// `out` is null, or has room for `count` handles.
template <class... C>
void spawn_many(store& world, std::size_t count, entity* out, C&... components) {
    (check_copied_to_many<C>(), ...);
    void* const values[] = {__builtin_addressof(components)..., nullptr};
    spawn_copies(world, spawn_plan_of<C...>(world), values, count, out);
}

template <class... C>
TAKT_DETAIL_NOINLINE entity spawn_slowly(store& world, spilled<C>... values) {
    void* const addresses[] = {__builtin_addressof(values)..., nullptr};
    return spawn_one(world, spawn_plan_of<C...>(world), addresses);
}

template <class... C>
TAKT_DETAIL_INLINE entity spawn(store& world, C&... values) {
    if constexpr ((is_plain<C> && ...)) {
        const store::entry& guess = world.index[pack_bucket<C...> & world.index_mask];
        if (guess.key == type_pack<C...> && calling_thread().innermost == nullptr) [[likely]] {
            const spawn_plan& how = *static_cast<const spawn_plan*>(guess.found);
            const std::uint32_t page = how.page;
            if (how.primed_at == world.layout && *how.open_page == page) [[likely]] {
                const std::uint64_t free = world.pages[page].free;
                const std::uint64_t rest = free & (free - 1);
                const std::size_t slot = lowest_slot(free);
                [[maybe_unused]] const cell* const* next = how.cells;
                (spawn_plain(**next++, slot, free ^ rest, values), ...);
                group::fill_slot(*how.living, free ^ rest);
                world.pages[page].free = rest;
                const std::uint32_t index = page * page_slots + static_cast<std::uint32_t>(slot);
                const std::uint32_t generation = world.generations[index] - dead_bit + 1;
                world.generations[index] = generation;
                ++world.size;
                world.note_change();
                if (rest == 0) [[unlikely]]
                    page_filled(world, page);
                return entity_maker::make(index, generation);
            }
        }
    }
    return spawn_slowly<C...>(world, std::move(values)...);
}

} // namespace takt::detail
