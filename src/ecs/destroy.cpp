#include "edit.hpp"

#include <takt/ecs/detail/tracking.hpp>

namespace takt::detail {
namespace {

enum step : std::uint8_t { announce_death, announce_removals };

bool needs_care(registry& world, std::uint32_t page) noexcept {
    const std::uint64_t* present = world.columns_on(page);
    std::uint64_t watched = 0;
    for (std::size_t word = 0; word != world.watched_columns.size(); ++word)
        watched |= present[word] & world.watched_columns[word];
    return watched != 0 || !world.on_destroy.empty() || !world.doomed.empty();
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
            page.mask = rest;
        }
    });
    world.ids.release(where);
    world.note_change();
}

// What nearly every destroy is, without a call: the page keeps its blocks and stays on the same lists. Returns false
// when it meets anything else, and `erase_unwatched` can carry on from there.
TAKT_DETAIL_INLINE bool clear_bits(registry& world, entity e) noexcept {
    const std::uint32_t page = e.index() / page_slots;
    const std::uint64_t slot = bit_at(e.index());
    const std::uint64_t stamp = bit_at(page);
    bool done = true;
    world.for_each_column_on(page, [&](const column& values) {
        const auto [pages, cell] = place(values, e.index());
        if (cell.mask == slot || !values.bits_suffice) [[unlikely]] {
            done = false;
            return;
        }
        pages.written |= (cell.mask & slot) != 0 ? stamp : 0;
        cell.mask &= ~slot;
    });
    const auto [pages, living] = place(*world.living, e.index());
    std::uint64_t& free = world.pages[page].free;
    if (!done || living.mask == slot || free == 0 || e.generation() == dead_bit - 1) [[unlikely]]
        return false;
    living.mask ^= slot;
    pages.written |= stamp;
    free |= slot;
    world.generations[e.index()] = e.generation() | dead_bit;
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

} // namespace

bool destroy_entity(store& target, entity e) {
    check_change(target);
    registry& world = registry_of(target);
    if (!world.alive(e)) return false;
    if (needs_care(world, e.index() / page_slots)) return destroy_with_care(world, e);
    if (!clear_bits(world, e)) erase_unwatched(world, slot_of(e));
    return true;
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
