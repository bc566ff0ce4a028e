#include "ecs/tracking/tracking.hpp"
#include "edit.hpp"

// An entity is first announced, if anything may have to hear of it, and then erased. That depends on the entity's own
// components, so names, links, observers and types elsewhere in the world cost it nothing.
namespace takt::detail {
namespace {

std::uint64_t to_announce(const registry& world, std::size_t page) noexcept {
    return world.observers.hears_every_destroy() ? all_bits : world.columns_on.watched(page);
}

// False if that takes more than a mask. Whether the entity has the component cannot be predicted, so it is not asked.
TAKT_DETAIL_INLINE bool erase_by_mask(const column& values, std::size_t index, std::uint64_t survivors) noexcept {
    const auto [pages, page] = place(values, index);
    const std::uint64_t rest = page.mask & survivors;
    if (rest == 0 || !values.erases_by_mask()) [[unlikely]]
        return rest == page.mask;
    pages.set_mask(page, index / page_slots, rest, false);
    return true;
}

TAKT_DETAIL_NOINLINE bool erase_entities(registry& world, page_slots_ref where) noexcept {
    world.for_each_column_on(where.page, [&](column& values) {
        if (!erase_by_mask(values, std::size_t{where.page} * page_slots, ~where.slot_bits))
            erase_components(world, values, where, cause::lifecycle);
    });
    world.columns_on.unwatch(where);
    world.ids.release(where);
    world.note_change();
    return true;
}

// `erase_entities` for one, for as long as masks suffice; anything else carries on there. The three steps jump to one
// another. As one function they need more registers than x86 has, and take a fifth longer.
TAKT_DETAIL_NOINLINE bool release_id(registry& world, entity e) noexcept {
    world.ids.release_one(world, e);
    world.note_change();
    return true;
}

TAKT_DETAIL_INLINE auto mask_eraser(const registry& world, std::size_t index) noexcept {
    return [columns = world.types.columns().data(), index](std::size_t number) {
        return erase_by_mask(*columns[number], index, ~bit_at(index));
    };
}

TAKT_DETAIL_NOINLINE bool erase_from_later_columns(registry& world, entity e) noexcept {
    if (!world.columns_on.all_of_later(e.index() / page_slots, mask_eraser(world, e.index()))) [[unlikely]]
        return erase_entities(world, slot_of(e));
    return release_id(world, e);
}

TAKT_DETAIL_INLINE bool erase_entity(registry& world, entity e) noexcept {
    if (!world.columns_on.all_of_first(e.index() / page_slots, mask_eraser(world, e.index()))) [[unlikely]]
        return erase_entities(world, slot_of(e));
    return world.columns_on.has_later(e.index() / page_slots) ? erase_from_later_columns(world, e)
                                                              : release_id(world, e);
}

void detach(registry& world, entity e) {
    world.for_each_column_on(e.index() / page_slots, [&](const column& values) {
        if (values.tracking && holds(values, e.index())) prepare_removals(*values.tracking, 1);
    });
    world.relations.cut(e);
    world.columns_on.unwatch(slot_of(e));
}

enum class outcome : std::uint8_t { erased, look_again, refused };

// Calls `erase` for an entity once its dependants are gone. False if one was refused, or the root is being destroyed.
// Depth first, on a list in place of the call stack: a chain may be as long as the world is large.
template <class Erase>
bool after_dependants(registry& world, entity root, Erase erase) {
    work_lists& work = world.work;
    const auto on_stack = [&](entity e) {
        return (work.on_destroy_stack[e.index() / page_slots] & bit_at(e.index())) != 0;
    };
    const auto flip = [&](entity e) { work.on_destroy_stack[e.index() / page_slots] ^= bit_at(e.index()); };
    if (on_stack(root)) return false;
    const work_scope stack(work.destroy_stack);
    const auto push = [&](entity e) {
        stack.push({e, false});
        flip(e);
        world.columns_on.watch(slot_of(e)); // an observer that destroys it again must come here
    };
    const scope_guard unfinished{[&] {
        for (const auto& left : stack.items()) flip(left.who);
    }};

    for (push(root); stack.size() != 0;) {
        const entity e = work.destroy_stack.back().who;
        if (!std::exchange(work.destroy_stack.back().announced, true)) {
            world.observers.destroying(e);
        } else if (const entity dependant = world.relations.first_dependant(e, on_stack)) {
            push(dependant);
        } else if (const outcome result = erase(e); result == outcome::erased) {
            flip(e);
            work.destroy_stack.pop_back();
        } else if (result == outcome::refused) {
            return false;
        }
    }
    return true;
}

TAKT_DETAIL_NOINLINE bool announce_and_erase(registry& world, entity root) {
    const auto once = world.observers.begin_removals();
    return after_dependants(world, root, [&](entity e) {
        if (world.observers.removing_all(e)) return outcome::look_again; // they may have added components or children
        detach(world, e);
        erase_entity(world, e);
        world.observers.removed_all(e, once);
        return outcome::erased;
    });
}

TAKT_DETAIL_INLINE bool destroy_unchecked(registry& world, entity e) {
    if (!world.alive(e)) return false;
    if ((to_announce(world, e.index() / page_slots) >> (e.index() % page_slots) & 1) != 0) [[unlikely]]
        return announce_and_erase(world, e);
    return erase_entity(world, e);
}

// Apart, so that the usual destroy makes no call and saves no register for one.
TAKT_DETAIL_NOINLINE bool destroy_inside_a_guard(registry& world, entity e) {
    check_change(world);
    return destroy_unchecked(world, e);
}

} // namespace

bool destroy_entity(store& target, entity e) {
    if (this_thread.innermost != nullptr) [[unlikely]]
        return destroy_inside_a_guard(registry_of(target), e);
    return destroy_unchecked(registry_of(target), e);
}

bool destroy_in_part(registry& world, entity root, function_ref<bool(entity)> may_go,
                     function_ref<void(entity)> leave_rest) {
    const auto erase = [&](entity e) {
        if (!may_go(e)) return outcome::refused;
        detach(world, e);
        world.for_each_column_on(e.index() / page_slots, [&](column& values) {
            if (!values.erases_by_mask()) erase_components(world, values, slot_of(e), cause::lifecycle);
        });
        world.columns_on.unwatch(slot_of(e));
        release_id(world, e);
        leave_rest(e);
        return outcome::erased;
    };
    const bool watched = (world.columns_on.watched(root.index() / page_slots) & bit_at(root.index())) != 0;
    return watched ? after_dependants(world, root, erase) : erase(root) == outcome::erased;
}

std::size_t destroy_all(store& target, const selection& what) {
    check_change(target);
    require(what.world == &target, "a query can be used only with the world that it came from");
    registry& world = registry_of(target);
    const tables found(what);
    const work_scope one_by_one(world.work.entities);
    const work_scope by_page(world.work.pages);
    std::size_t count = 0;
    for (std::uint32_t page = found.next_page(0); page != no_page; page = found.next_page(page + 1)) {
        const page_slots_ref where{page, found.match(page)};
        count += static_cast<std::size_t>(std::popcount(where.slot_bits));
        // Once observers can run, they must see the rest go one by one, in order.
        if (one_by_one.size() != 0 || (to_announce(world, page) & where.slot_bits) != 0)
            push_entities(world, where);
        else
            by_page.push(where);
    }
    for (const page_slots_ref& where : by_page.items()) erase_entities(world, where);
    for (std::size_t i = 0; i != one_by_one.size(); ++i) destroy_entity(world, one_by_one[i]);
    return count;
}

} // namespace takt::detail
