#include "edit.hpp"

#include "ecs/tracking/tracking.hpp"

namespace takt::detail {
namespace {

// The pages of a group in which the summaries show that every slot matches.
std::uint64_t wholly_matching(const tables& found, std::uint32_t group_index) noexcept {
    std::uint64_t pages = found.source->world->living->groups[group_index]->full();
    for (std::size_t i = 0; i != found.source->terms.size(); ++i) {
        const presence need = found.source->terms[i].need;
        const group& values = *found.of[i]->groups[group_index];
        // For an `any_of` that is its first type.
        if (need != presence::optional) pages &= need == presence::excluded ? ~values.occupied() : values.full();
    }
    return pages;
}

// Lists the matches page by page, before anything changes, and returns how many there are. Only the slots in
// `wanted(page)` count.
template <class Wanted>
std::size_t list_matches(registry& world, const selection& what, Wanted wanted) {
    require(what.world == &world, "a query can be used only with the world that it came from");
    const tables found(what);
    std::size_t count = 0;
    for (std::uint32_t base = 0; base < world.page_end; base += group_pages) {
        const std::uint64_t whole = wholly_matching(found, base / group_pages);
        for_each_bit(found.candidates(base / group_pages), [&](unsigned at) {
            const std::uint64_t slot_bits =
                ((whole & bit_at(at)) != 0 ? all_bits : found.match(base + at)) & wanted(base + at);
            if (slot_bits == 0) return;
            world.work.pages.push_back({base + at, slot_bits});
            count += slot_bits == all_bits ? page_slots : static_cast<std::size_t>(std::popcount(slot_bits));
        });
    }
    return count;
}

void remove_one_by_one(registry& world, const column& values, const work_scope<std::pmr::vector<entity>>& from) {
    std::size_t holders = 0;
    for (const entity e : from.items()) holders += world.alive(e) && holds(values, e.index()) ? 1U : 0U;
    const std::uint64_t before = values.tracking ? values.tracking->removal_count : 0;
    for (std::size_t i = 0; i != from.size(); ++i) remove_value(world, from[i], values.type);
    // Observers go in index order. Unless they removed others, `removed<T>` is as it would be without them.
    if (values.tracking && holders != 0 && values.tracking->removal_count - before == holders)
        order_as_bulk_removal(*values.tracking, holders);
}

} // namespace

std::size_t add_to_all(store& target, const selection& what, const type_info& type, const void* value) {
    check_change(target, &type);
    registry& world = registry_of(target);
    const work_scope pages(world.work.pages);
    const std::size_t count = list_matches(world, what, [](std::uint32_t) { return all_bits; });
    column& values = world.types.column_for(type);

    // The list is split in two: the slots to fill, then those to replace.
    const std::size_t fresh_count = pages.size();
    for (std::size_t i = 0; i != fresh_count; ++i)
        if (const std::uint64_t present = pages[i].slot_bits & values.mask(pages[i].page)) {
            pages[i].slot_bits &= ~present;
            pages.push({pages[i].page, present});
        }
    const work_scope affected(world.work.entities);
    std::size_t added = 0;
    for (std::size_t i = 0; values.observed && i != pages.size(); ++i) {
        push_entities(world, pages[i]);
        if (i < fresh_count) added = affected.size();
    }

    std::size_t done = 0;
    scope_guard undo{[&] {
        for (std::size_t i = 0; i != done; ++i) undo_insert(world, values, pages[i]);
    }};
    for (value_source source{value}; done != fresh_count; ++done) {
        if (pages[done].slot_bits == 0) continue;
        insert_components(world, values, pages[done], source);
        if (pages[done].slot_bits == all_bits && source.full_page == nullptr)
            source.full_page = values.cell_of(pages[done].page).data;
    }
    for (const page_slots_ref& where : pages.items().subspan(fresh_count))
        for_each_bit(where.slot_bits,
                     [&](unsigned slot) { replace_component(world, values, where.page * page_slots + slot, {value}); });
    undo.dismiss();

    for (std::size_t i = 0; i != affected.size(); ++i)
        i < added ? world.observers.added(values, affected[i]) : world.observers.replaced(values, affected[i]);
    return count;
}

std::size_t remove_from_all(store& target, const selection& what, std::span<const type_info* const> types) {
    check_change(target, types.front());
    registry& world = registry_of(target);
    const work_scope columns(world.work.numbers);
    bool observed = false;
    for (const type_info* type : types)
        if (const column* values = world.types.find_column(*type)) {
            columns.push(values->number);
            observed = observed || values->observed;
        }
    const auto column_at = [&](std::size_t i) -> column& { return *world.types.columns()[columns[i]]; };

    const work_scope pages(world.work.pages);
    const page_table& first = columns.size() != 0 ? column_at(0) : *world.nothing;
    const std::size_t count = list_matches(world, what, [&, known = columns.size()](std::uint32_t page) {
        std::uint64_t holders = first.cell_of(page).mask;
        for (std::size_t i = 1; i < known; ++i) holders |= column_at(i).mask(page);
        return holders;
    });
    if (count == 0) return 0;
    if (observed) {
        const work_scope affected(world.work.entities);
        for (const page_slots_ref& where : pages.items()) push_entities(world, where);
        for (std::size_t i = 0; i != columns.size(); ++i) remove_one_by_one(world, column_at(i), affected);
        return count;
    }
    for (std::size_t i = 0; i != columns.size(); ++i)
        if (column_at(i).tracking) prepare_removals(*column_at(i).tracking, count);
    // Last first, so that the blocks are handed out again in ascending order. `removed<T>` shows this order.
    for (std::size_t i = 0; i != columns.size(); ++i) {
        column& values = column_at(i);
        for (std::size_t at = pages.size(); at != 0; --at) erase_components(world, values, pages[at - 1]);
    }
    return count;
}

} // namespace takt::detail
