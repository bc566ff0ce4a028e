#include "edit.hpp"

#include <takt/base/detail/values/value.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

void undo_spawn(registry& world, const spawn_plan& how, page_slots_ref where) noexcept {
    for (std::uint32_t i = 0; i != how.count; ++i) undo_insert(world, column_in(how, i), where, cause::lifecycle);
    world.ids.undo_claim(where);
}

// The ids come first, so that a query in a component's constructor meets only entities that live.
template <class Source>
void fill_slots(registry& world, const spawn_plan& how, page_slots_ref where, Source source_for) {
    world.note_change();
    world.ids.claim(where, how.shape);
    scope_guard undo{[&] { undo_spawn(world, how, where); }};
    for (std::uint32_t i = 0; i != how.count; ++i)
        insert_components(world, column_in(how, i), where, source_for(i), cause::lifecycle);
    undo.dismiss();
}

void prime(registry& world, spawn_plan& how, std::uint32_t page) noexcept {
    how.primed_at = {};
    for (std::uint32_t i = 0; i != how.count; ++i) {
        if (how.tables[i]->slow_edits) return;
        how.cells[i] = &how.tables[i]->cell_of(page);
    }
    how.living = &world.living->cell_of(page);
    how.page = page;
    how.primed_at = world.layout;
}

/// `tables` has room for one for each type.
spawn_plan plan_for(registry& world, std::span<const type_info* const> types, page_table** tables) {
    const work_scope numbers(world.work.numbers);
    for (std::size_t i = 0; i != types.size(); ++i) {
        column& values = world.types.column_for(*types[i]);
        tables[i] = &values;
        if (values.state) numbers.push(values.number);
    }
    std::sort(numbers.items().begin(), numbers.items().end());
    const std::uint32_t shape = world.ids.shape_for(numbers.items());
    return {&world.ids.shape_at(shape).open.lowest(), tables, static_cast<std::uint32_t>(types.size()), shape};
}

void announce(registry& world, const spawn_plan& how, entity e) {
    for (std::uint32_t i = 0; i != how.count; ++i) world.observers.added(column_in(how, i), e);
}

} // namespace

spawn_plan& spawn_plan_for(store& target, std::span<const type_info* const> types, std::uint32_t bucket) {
    check_change(target, types.empty() ? nullptr : types.front());
    registry& world = registry_of(target);
    if (void* known = world.types.keys.find(static_cast<const void*>(types.data()), bucket))
        return *static_cast<spawn_plan*>(known);

    std::pmr::polymorphic_allocator<> memory(&world.spawn_plans);
    auto* tables = memory.allocate_object<page_table*>(types.size() + 1);
    auto* made = memory.new_object<spawn_plan>(plan_for(world, types, tables));
    made->cells = memory.allocate_object<const cell*>(types.size() + 1);
    world.types.keys.add(static_cast<const void*>(types.data()), bucket, made);
    return *made;
}

entity spawn_one(store& target, spawn_plan& how, void* const* values) {
    registry& world = registry_of(target);
    if (const std::uint32_t page = *how.open_page; page != no_page && fills_by_mask(how, page)) {
        const entity made = world.ids.claim_one(world, page);
        for (std::uint32_t i = 0; i != how.count; ++i) column_in(how, i).put_by_mask(made.index(), values[i]);
        world.note_change();
        if (*how.open_page == page) prime(world, how, page);
        return made;
    }
    const page_slots_ref where = world.ids.next_slots(how.shape, 1);
    fill_slots(world, how, where, [&](std::uint32_t i) { return value_source{values[i], true}; });
    const entity made = world.entity_at(where.page * page_slots + lowest_bit(where.slot_bits));
    prime(world, how, where.page);
    announce(world, how, made);
    return made;
}

entity spawn_values(store& target, std::span<const type_info* const> types, void* const* values) {
    check_change(target, types.empty() ? nullptr : types.front());
    const borrowed_memory tables(types.size() * sizeof(void*));
    const borrowed_memory cells(types.size() * sizeof(void*));
    spawn_plan how = plan_for(registry_of(target), types, static_cast<page_table**>(tables.data()));
    how.cells = static_cast<const cell**>(cells.data());
    return spawn_one(target, how, values);
}

void spawn_copies(store& target, const spawn_plan& how, void* const* values, std::size_t count, entity* out) {
    registry& world = registry_of(target);
    world.ids.require_ids(count);
    const bool observed = std::any_of(how.tables, how.tables + how.count, [](page_table* table) {
        return static_cast<column*>(table)->observed != nullptr;
    });
    const work_scope made(world.work.entities);
    {
        const work_scope filled(world.work.pages);
        scope_guard undo{[&] {
            for (std::size_t i = filled.size(); i != 0; --i) undo_spawn(world, how, filled[i - 1]);
        }};
        std::uint32_t full_page = no_page;
        while (count != 0) {
            make_room(world.work.pages);
            const page_slots_ref where = world.ids.next_slots(how.shape, count);
            fill_slots(world, how, where, [&](std::uint32_t i) {
                return value_source{values[i], false,
                                    full_page != no_page ? how.tables[i]->cell_of(full_page).data : nullptr};
            });
            filled.push(where);
            if (where.slot_bits == all_bits && full_page == no_page) full_page = where.page;
            count -= static_cast<std::size_t>(std::popcount(where.slot_bits));
            if (observed) push_entities(world, where);
        }
        undo.dismiss();
        for (std::size_t i = 0; out != nullptr && i != filled.size(); ++i)
            for_each_bit(filled[i].slot_bits, [&, base = filled[i].page * page_slots](unsigned slot) {
                *out++ = world.entity_at(base + slot);
            });
    }
    for (std::size_t i = 0; i != made.size(); ++i) announce(world, how, made[i]);
}

void page_filled(store& target, std::uint32_t page) noexcept {
    registry& world = registry_of(target);
    world.ids.page_filled(page);
    const auto set_again = [page](const page_table& table) {
        table.group_of(page).set_mask(table.cell_of(page), page, table.cell_of(page).mask, false);
    };
    set_again(*world.living);
    world.for_each_column_on(page, set_again);
}

} // namespace takt::detail
