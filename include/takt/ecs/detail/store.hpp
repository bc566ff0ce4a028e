#pragma once

#include <takt/ecs/detail/context.hpp>
#include <takt/ecs/detail/mistakes.hpp>
#include <takt/ecs/detail/pages.hpp>
#include <takt/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// The part of a world that inline code needs. `registry` is the whole of it.
namespace takt::detail {

/// A type of its own, so that the compiler knows that a loop which only writes components cannot change it.
enum class revision : std::uint64_t {};

/// The allocator's view of a page.
struct page_state {
    std::uint64_t free;  ///< Slots that can be spawned into: neither alive nor out of generations.
    std::uint32_t shape; ///< Zero while nothing lives here.
};

/// What `spawn<C...>` has looked up once.
struct spawn_plan {
    const std::uint32_t* open_page; ///< The shape's lowest page with a free slot, or `no_page`.
    page_table* const* tables;      ///< In argument order.
    std::uint32_t count;
    std::uint32_t shape;

    // The page that the last spawn went into. While `primed_at` is the world's `layout`, that page has a block and a
    // dirty bit in each of the columns, and inline code may edit each.
    revision primed_at{};
    std::uint32_t page = no_page;
    const cell* living = nullptr;
    const cell** cells = nullptr;
};

enum class slot_kind : std::uint8_t {
    resource, ///< Known by its type.
    scratch,  ///< Known by its type. Reset by a restore.
    input,    ///< Known by its type, which is a vector with an element for each player.
    named,    ///< Known by its name: a local, an inbox, the app's own bookkeeping.
};

/// One value outside the entities: a resource, a local, an inbox of events.
struct value_slot {
    void* value = nullptr; ///< Null while absent.
    /// For a scratch: its type says that assigning `T{}` to it is safe, and keeps its memory.
    bool keeps_memory = false;

    /// Writers call it, before they write.
    TAKT_DETAIL_INLINE void mark_dirty() noexcept { dirty_ = true; }

protected:
    bool dirty_ = false;
};

struct store {
    struct entry {
        const void* key;
        void* found;
    };

    std::uint32_t* generations = nullptr; ///< For each index. `dead_bit` is set where nothing lives.
    std::uint32_t capacity = 0;           ///< Indices. Whole groups.
    std::uint32_t page_end = 0;           ///< Nothing lives at or past this page.
    page_state* pages = nullptr;
    page_table* living = nullptr;  ///< A tag column of all entities.
    page_table* nothing = nullptr; ///< Stands in for the column of a type that this world has not met.
    /// Open addressing, from the address of a per-type constant. Being per world, it needs no global type numbers.
    entry* index = nullptr;
    std::size_t index_mask = 0;
    revision changes{}; ///< Differs after anything that a running loop must look at again.
    revision flushes{}; ///< Differs once a running loop that writes must mark its pages dirty again.
    revision layout{1}; ///< Differs after anything that ends the priming of a spawn plan.
    std::size_t size = 0;
    executor* pool = nullptr;
    bool has_made_types = false; ///< It has met a type that was made at run time.

    void note_change() noexcept { changes = revision{static_cast<std::uint64_t>(changes) + 1}; }
    void note_flush() noexcept { flushes = revision{static_cast<std::uint64_t>(flushes) + 1}; }
    /// What a loop compares. One that only reads leaves `flushes` alone, so another thread may hash meanwhile.
    template <bool Writes>
    TAKT_DETAIL_INLINE revision seen_by_loop() const noexcept {
        if constexpr (Writes)
            return revision{static_cast<std::uint64_t>(changes) + static_cast<std::uint64_t>(flushes)};
        else
            return changes;
    }
    void note_layout() noexcept { layout = revision{static_cast<std::uint64_t>(layout) + 1}; }
    [[nodiscard]] bool alive(entity e) const noexcept {
        const std::uint32_t* const of = generations; // before the test, so that a loop can load it once
        return TAKT_DETAIL_LIKELY(e.index() < capacity) && TAKT_DETAIL_LIKELY(of[e.index()] == e.generation());
    }
    [[nodiscard]] std::uint32_t group_count() const noexcept { return capacity / page_slots / group_pages; }
    [[nodiscard]] entity entity_at(std::uint32_t at) const noexcept { return entity_maker::make(at, generations[at]); }
};

/// The column of a type, or `nothing`.
[[gnu::pure, gnu::cold]] page_table* find_table(const store& world, const type_info& type) noexcept;

template <class T>
TAKT_DETAIL_INLINE page_table* table_of(const store& world) noexcept {
    const store::entry& guess = world.index[bucket_of<T> & world.index_mask];
    if (guess.key == &type_info_of<T>) [[likely]]
        return static_cast<page_table*>(guess.found);
    return find_table(world, type_info_of<T>);
}

/// Refuses a C++ type if a run-time type has its name and differs. A lookup would otherwise just find nothing.
TAKT_DETAIL_COLD void refuse_clash(const store& world, const type_info& type);
TAKT_DETAIL_INLINE void check_no_clash(const store& world, const type_info& type) {
    if (world.has_made_types) [[unlikely]]
        refuse_clash(world, type);
}

/// False inside a loop that writes the column, and for a type that `refuse_clash` refuses.
[[gnu::pure, gnu::cold]] bool may_read(const store& world, const type_info& type) noexcept;
[[noreturn]] TAKT_DETAIL_COLD void refuse_read(const store& world, const type_info& type);
/// Null if `e` is stale or has none.
[[gnu::pure, gnu::cold]] const void* find_value(const store& world, const type_info& type, entity e) noexcept;

// The general forms of the world's operations. Values are moved from, except where many entities get a copy.
spawn_plan& spawn_plan_for(store& target, std::span<const type_info* const> types, std::uint32_t bucket);
entity spawn_one(store& target, spawn_plan& how, void* const* values);
void spawn_copies(store& target, const spawn_plan& how, void* const* values, std::size_t count, entity* out);
void page_filled(store& target, std::uint32_t page) noexcept;
bool destroy_entity(store& target, entity e);
bool add_value(store& target, entity e, const type_info& type, void* value);
bool remove_value(store& target, entity e, const type_info& type);

[[gnu::pure]] value_slot* find_resource(const store& world, const type_info& type) noexcept;
void* set_resource(store& world, const type_info& type, void* value);
bool remove_resource(store& world, const type_info& type);

template <class T>
consteval void check_component() noexcept {
    if constexpr (!std::is_object_v<T> || std::is_array_v<T> || !std::is_same_v<T, std::remove_cv_t<T>> ||
                  !std::is_move_constructible_v<T>) {
        TAKT_DETAIL_MISTAKE(not_a_component_use_a_movable_object_type, T,
                            "a component is a movable object type, named without a reference");
    }
}

/// Links are changed through `link` and `unlink`, and a name by adding another.
template <class T, bool Allowed = role_of<T> == ordinary_role>
consteval void check_writable() noexcept {
    check_component<T>();
    if constexpr (!Allowed) {
        TAKT_DETAIL_MISTAKE(component_is_kept_by_the_world_so_use_it_as_const, T,
                            "read this component as const; change a relation with link and unlink, a name with add");
    }
}

template <class T>
consteval void check_addable() noexcept {
    check_writable<T, role_of<T> == ordinary_role || role_of<T> == name_role>();
}

template <class T>
consteval void check_copied_to_many() noexcept {
    check_addable<T>();
    static_assert(is_copyable<T>(), "a component that is given to many entities at once must be copyable");
}

template <class T, class... All>
consteval void check_named_once() noexcept {
    if constexpr ((std::is_same_v<T, All> + ...) != 1) {
        TAKT_DETAIL_MISTAKE(component_is_named_twice, T, "name each component type once");
    }
}

template <class... C>
consteval void check_removable() noexcept {
    (check_addable<C>(), ...);
    (check_named_once<C, C...>(), ...);
}

} // namespace takt::detail
