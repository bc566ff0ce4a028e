#include "edit.hpp"

#include "ecs/tracking/tracking.hpp"

namespace takt::detail {
namespace {

enum step : std::uint8_t { announce_death, announce_removals };

bool needs_care(const registry& world, std::uint32_t page) noexcept {
    const auto unwatched = [&](std::size_t number) { return !world.columns[number]->watched; };
    return !world.on_destroy.empty() || !world.doomed.empty() ||
           (world.any_watched && !world.columns_on.all_of(page, unwatched));
}

TAKT_DETAIL_NOINLINE void erase_unwatched(registry& world, page_slots_ref where) noexcept {
    world.for_each_column_on(where.page, [&](column& values) {
        group& pages = values.group_of(where.page);
        cell& page = pages.cells[where.page % group_pages];
        const std::uint64_t rest = page.mask & ~where.slot_bits;
        if (rest == 0 || !values.bits_suffice) [[unlikely]] {
            values.erase(where.page, where.slot_bits);
        } else {
            // Without a branch on whether the entity has this component, which nothing could predict.
            pages.written |= std::uint64_t{rest != page.mask} << (where.page % group_pages);
            pages.full &= ~bit_at(where.page);
            page.mask = rest;
        }
    });
    world.ids.release(where);
    world.note_change();
}

TAKT_DETAIL_NOINLINE bool destroy_unwatched(registry& world, entity e) noexcept {
    erase_unwatched(world, slot_of(e));
    return true;
}

// Takes a slot out of a column, unless that needs more than a bit. `survivors` is the page's living mask without it.
TAKT_DETAIL_INLINE bool clear_bit(const column& values, std::size_t index, std::uint64_t survivors) noexcept {
    const auto [pages, page] = place(values, index);
    const std::uint64_t rest = page.mask & survivors;
    if (rest == 0 || !values.bits_suffice) [[unlikely]]
        return false;
    // Whether the entity has this component cannot be predicted, but most pages have their stamp already.
    if ((pages.written >> (index / page_slots % group_pages) & 1) == 0) [[unlikely]]
        pages.written |= bit_at(index / page_slots) & bits_if(rest != page.mask);
    page.mask = rest;
    return true;
}

// What nearly every destroy is, without a call: the page keeps its blocks and stays on the same lists. When it meets
// anything else, the general form carries on from there.
template <bool FewTypes>
TAKT_DETAIL_INLINE bool destroy_by_bits(registry& world, entity e) noexcept {
    const std::size_t index = e.index();
    const std::size_t page = index / page_slots;
    const auto [pages, living] = place(*world.living, index);
    const std::uint64_t survivors = living.mask & ~bit_at(index);
    if (survivors == 0 || world.pages[page].free == 0 || e.generation() == dead_bit - 1) [[unlikely]]
        return destroy_unwatched(world, e);
    const auto clear = [&](std::size_t number) { return clear_bit(*world.columns[number], index, survivors); };
    if (!(FewTypes ? world.columns_on.all_of_first_64(page, clear) : world.columns_on.all_of(page, clear))) [[unlikely]]
        return destroy_unwatched(world, e);
    world.pages[page].free |= living.mask ^ survivors;
    living.mask = survivors;
    pages.stamp(page);
    world.generations[index] = e.generation() | dead_bit;
    --world.size;
    world.note_change();
    return true;
}

bool is_dying(const registry& world, entity e) noexcept {
    return (world.dying[e.index() / page_slots] & bit_at(e.index())) != 0;
}

entity first_dependant(const registry& world, entity e) noexcept {
    for (const relation& each : world.relations) {
        if (!has_trait(each.tag->traits, trait::dies_with_target) || each.nodes == nullptr || each.lists == nullptr)
            continue;
        for (const entity source : source_range(world, *each.nodes, *each.lists, e))
            if (!is_dying(world, source)) return source;
    }
    return {};
}

// False if no observer was left to run.
bool notify_removals(registry& world, entity e) {
    bool any = false;
    // By index, since an observer may add observers.
    for (std::size_t i = 0; i != world.removal_order.size(); ++i) // NOLINT(modernize-loop-convert)
        if (holds(*world.removal_order[i], e.index()) && notify_removal(world, *world.removal_order[i], e)) any = true;
    return any;
}

void erase_watched(registry& world, entity e) {
    const page_slots_ref where = slot_of(e);
    for (const column* values : world.tracked)
        if (holds(*values, e.index())) prepare_removals(*values->tracking, 1);
    for (const relation& each : world.relations) prepare_cut(each, e);
    for (const relation& each : world.relations) cut_links(world, each, e);
    world.for_each_column_on(where.page, [&](column& values) { erase_components(world, values, where); });
    world.ids.release(where);
    world.note_change();
}

// Depth first, on a list in place of the call stack: a chain may be as long as the world is large.
TAKT_DETAIL_NOINLINE bool destroy_with_care(registry& world, entity root) {
    if (is_dying(world, root)) return false;
    const work_scope doomed(world.doomed);
    const work_scope leaving(world.leaving);
    const auto set_dying = [&](entity e) { world.dying[e.index() / page_slots] ^= bit_at(e.index()); };
    const auto doom = [&](entity e) {
        doomed.push({e, announce_death});
        set_dying(e);
    };
    const scope_guard reprieve{[&] {
        for (const auto& left : doomed.items()) set_dying(left.who);
    }};

    for (doom(root); doomed.size() != 0;) {
        const auto [e, next_step] = world.doomed.back();
        if (next_step == announce_death) {
            ++world.doomed.back().step;
            notify(world, world.on_destroy, e);
        } else if (const entity dependant = first_dependant(world, e)) {
            doom(dependant);
        } else if (!notify_removals(world, e)) { // observers may have added components or children, so look again
            erase_watched(world, e);
            set_dying(e);
            world.doomed.pop_back();
            while (leaving.size() != 0 && world.leaving.back().second == e) world.leaving.pop_back();
        }
    }
    return true;
}

TAKT_DETAIL_NOINLINE bool destroy_after_checks(registry& world, entity e) {
    check_change(world);
    if (!world.alive(e)) return false;
    if (needs_care(world, e.index() / page_slots)) return destroy_with_care(world, e);
    return destroy_by_bits<false>(world, e);
}

} // namespace

bool destroy_entity(store& target, entity e) {
    registry& world = registry_of(target);
    if (this_thread.innermost != nullptr || world.any_watched || world.columns.size() > 64)
        return destroy_after_checks(world, e);
    return world.alive(e) && destroy_by_bits<true>(world, e);
}

std::size_t destroy_all(store& target, const selection& what) {
    check_change(target);
    require(what.world == &target, "a query can be used only with the world that it came from");
    registry& world = registry_of(target);
    const tables found(what);
    const work_scope careful(world.entity_work);
    const work_scope plain(world.page_work);
    std::size_t count = 0;
    for (std::uint32_t page = found.next_page(0); page != no_page; page = found.next_page(page + 1)) {
        const page_slots_ref where{page, found.match(page)};
        count += static_cast<std::size_t>(std::popcount(where.slot_bits));
        // Once observers can run, they must see the rest go one by one, in order.
        if (careful.size() != 0 || needs_care(world, page))
            push_entities(world, where);
        else
            plain.push(where);
    }
    for (const page_slots_ref& where : plain.items()) erase_unwatched(world, where);
    for (std::size_t i = 0; i != careful.size(); ++i) destroy_entity(world, careful[i]);
    return count;
}

} // namespace takt::detail
