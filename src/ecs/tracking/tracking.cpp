#include "tracking.hpp"

#include "compare.hpp"
#include "ecs/index/field_indexes.hpp"
#include "jobs/isolation.hpp"
#include <takt/base/detail/prefetch.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

void set_marks(column& marks, std::uint32_t page, std::uint64_t slot_bits) {
    if (const std::uint64_t old = marks.mask(page); (slot_bits & ~old) != 0)
        marks.open_group(page / group_pages).set_cell(page, {old | slot_bits, nullptr}, 0);
}

// Some neighbouring slots of a page. Nothing follows the writes to a shadow, so plain values need no dirty bit.
void update_shadow(const column& values, std::uint32_t index, unsigned count) {
    column& shadow = values.tracking->shadow;
    if (values.tag) return;
    if (values.bits_suffice)
        return copy_bytes(shadow.at(index), values.at(index), std::size_t{count} * values.type.size);
    for (; count != 0; --count, ++index) shadow.replace(index, {values.at(index)});
}

bool hears(const column& marks, comparison how) noexcept {
    return !marks.reader.running && (how != comparison::after_restore || !marks.state);
}

// The value at `index` differs from its shadow.
void mark_altered(const column& values, column& marks, std::uint32_t index, comparison how) {
    const std::uint32_t page = index / page_slots;
    column* const baseline = marks.reader.baseline;
    if (baseline != nullptr && holds(*baseline, index)) {
        if (!same_tracked_value(values, values.at(index), baseline->at(index))) return;
        marks.erase(page, bit_at(index));
        baseline->erase(page, bit_at(index));
    } else if (!holds(marks, index)) {
        marks.open_group(page / group_pages);
        if (baseline != nullptr && how == comparison::tentative) {
            values.tracking->has_baselines = true;
            baseline->insert(page, bit_at(index), {values.tracking->shadow.at(index)});
        }
        set_marks(marks, page, bit_at(index));
    }
}

bool needs_baseline(const tracker& readers, const column& marks, comparison how) noexcept {
    return marks.reader.baseline != nullptr && (readers.has_baselines || how == comparison::tentative);
}

struct page_changes {
    std::uint64_t fresh;
    std::uint64_t altered;
};

page_changes mark_changes(const column& values, std::uint32_t page, comparison how) {
    const tracker& readers = *values.tracking;
    const cell now = values.cell_of(page);
    const std::uint64_t fresh = now.mask & ~readers.shadow.mask(page);
    const std::uint64_t altered = differing(values, now, readers.shadow.cell_of(page));
    for (column* marks : readers.readers) {
        if (!hears(*marks, how)) continue;
        marks->erase(page, ~now.mask);
        set_marks(*marks, page, fresh);
        if (marks->key.part != system_part::changed) continue;
        if (needs_baseline(readers, *marks, how))
            for_each_bit(altered, [&](unsigned slot) { mark_altered(values, *marks, page * page_slots + slot, how); });
        else
            set_marks(*marks, page, altered);
    }
    return {fresh, altered};
}

void compare_page(const column& values, std::uint32_t page, comparison how) {
    column& shadow = values.tracking->shadow;
    const cell now = values.cell_of(page);
    // Marks come first: if copying then fails, the change is found again and not lost.
    const auto [fresh, altered] = mark_changes(values, page, how);
    shadow.erase(page, ~now.mask);
    const std::uint64_t at_once = values.bits_suffice ? fresh : 0; // these get any value, and then their own
    if (at_once != 0) shadow.insert(page, at_once, {values.at(now, lowest_bit(at_once))});
    for_each_bit_run(altered | at_once,
                     [&](unsigned first, unsigned count) { update_shadow(values, page * page_slots + first, count); });
    for_each_bit(fresh & ~at_once, [&](unsigned slot) { shadow.insert(page, bit_at(slot), {values.at(now, slot)}); });
    values.group_of(page).drop_pending(follower::tracking, bit_at(page));
}

// Compares the pages for which that allocates and frees nothing, and so stays within a group of each column.
void compare_on_the_pool(const column& values, comparison how) {
    constexpr int fewest_pages = 128;
    const tracker& readers = *values.tracking;
    if (readers.pool == nullptr || readers.pool->thread_count() == 1 || !values.bits_suffice) return;
    if (std::ranges::any_of(readers.readers, [&](const column* marks) { return needs_baseline(readers, *marks, how); }))
        return;
    const auto pending = [&](std::size_t g) { return values.groups[g]->pending(follower::tracking); };
    int pages = 0;
    std::uint32_t end = 0;
    for (std::uint32_t g = 0; g != values.group_count(); ++g) {
        pages += std::popcount(pending(g));
        if (pending(g) != 0) end = g + 1;
    }
    if (pages < fewest_pages) return;
    for (column* marks : readers.readers)
        for (std::uint32_t g = 0; g != end; ++g)
            if (pending(g) != 0) marks->open_group(g);
    const auto compare_group = [&](std::size_t g) {
        for_each_bit(pending(g), [&](unsigned at) {
            const auto page = static_cast<std::uint32_t>(g * group_pages + at);
            if ((values.mask(page) & readers.shadow.mask(page)) != 0) compare_page(values, page, how);
        });
    };
    run_isolated([&] { readers.pool->parallel_for(end, compare_group); }); // a snapshot or a hash holds a lock here
}

// A value that was added or removed since has marked its page dirty, and is left to `compare_page`.
void compare_looked_up(column& values, comparison how, open_writes mode) {
    tracker& readers = *values.tracking;
    column& shadow = readers.shadow;
    const std::span<const std::uint32_t> indices(readers.lookups.data(), values.next_lookup);
    // Each is a chain of cache misses, so all of them take one step at a time.
    for (const std::uint32_t index : indices) {
        const std::uint32_t page = index / page_slots;
        for (const follower other : {follower::snapshot, follower::hash})
            values.group_of(page).add_pending(other, bit_at(page));
        prefetch(&shadow.cell_of(page));
        for (column* marks : readers.readers) prefetch(&marks->group_of(page)), prefetch(&marks->cell_of(page));
    }
    for (const std::uint32_t index : indices)
        if (holds(shadow, index)) prefetch(shadow.at(index));
    const bool by_bytes =
        indices.size() > 8 && holds(values, indices[0]) && bytes_decide(values, values.at(indices[0]));
    const auto same = by_bytes ? same_by_bytes : same_tracked_value;
    for (const std::uint32_t index : indices) {
        if (!holds(values, index) || !holds(shadow, index) || same(values, values.at(index), shadow.at(index)))
            continue;
        for (column* marks : readers.readers)
            if (marks->key.part == system_part::changed && hears(*marks, how)) mark_altered(values, *marks, index, how);
        update_shadow(values, index, 1);
    }
    if (mode == open_writes::end) values.next_lookup = readers.lookups.data();
}

} // namespace

tracker& start_tracking(registry& world, column& values) {
    if (values.tracking) return *values.tracking;
    if (const std::string part = undescribed_part(values.type); !part.empty())
        fail("a tracked type is compared by its described fields, but " + part);
    if (!values.type.life.copyable && !values.type.life.trivial)
        fail("the tracked type '" + values.type.display_name() + "' must be copyable");
    make_room(world.tracked);
    values.watch();
    column& shadow = world.types.add_column(values.type, column_kind::shadow, false);
    values.tracking = make_owned<tracker>(world.memory(), world, shadow);
    values.next_lookup = values.tracking->lookups.data();
    values.lookups_end = values.next_lookup + values.tracking->lookups.size();
    world.tracked.push_back(&values);
    values.for_each_page(
        [&](std::uint32_t page) { values.group_of(page).add_pending(follower::tracking, bit_at(page)); });
    return *values.tracking;
}

void mark_all(const column& values, column& marks) {
    values.for_each_page([&](std::uint32_t page) { set_marks(marks, page, values.mask(page)); });
}

void drop_stray_marks(const column& values, column& marks) noexcept {
    marks.for_each_page([&](std::uint32_t page) { marks.erase(page, ~values.mask(page)); });
}

void forget_slots(const tracker& readers, page_slots_ref where, bool (*which)(const column& marks)) noexcept {
    readers.shadow.erase(where.page, where.slot_bits);
    for (column* marks : readers.readers) {
        if (!which(*marks)) continue;
        marks->erase(where.page, where.slot_bits);
        if (marks->reader.baseline != nullptr) marks->reader.baseline->erase(where.page, where.slot_bits);
    }
}

column& add_change_reader(registry& world, column& values, const system_key& key, bool state) {
    tracker& readers = start_tracking(world, values);
    compare_written(values, comparison::tentative, open_writes::keep);
    const column* const known = world.types.find_marks(key);
    const bool restored_earlier = known != nullptr && known->reader.present;
    column& marks = world.types.marks_for(key, state);
    if (state && key.part == system_part::changed && marks.reader.baseline == nullptr)
        marks.reader.baseline = &world.types.add_column(values.type, column_kind::baseline, false, key);
    readers.readers.push_back(&marks);
    marks.reader.attached = marks.reader.present = true;
    if (!restored_earlier) mark_all(values, marks);
    drop_stray_marks(values, marks);
    if (column* baseline = marks.reader.baseline) { // a restore may have filled it while the reader was away
        drop_stray_marks(marks, *baseline);
        readers.has_baselines = true;
    }
    return marks;
}

void remove_change_reader(const column& values, column& marks) noexcept {
    if (std::erase(values.tracking->readers, &marks) == 0) return;
    marks.clear();
    if (marks.reader.baseline != nullptr) marks.reader.baseline->clear();
    marks.reader.attached = marks.reader.present = false;
}

void compare_written(column& values, comparison how, open_writes mode) {
    tracker& readers = *values.tracking;
    compare_looked_up(values, how, mode);
    if (values.by_field) values.by_field->return_dirty_bits();
    // This runs several times in a tick and mostly finds nothing, so it looks at each group only once.
    const std::span<group* const> groups(values.groups, values.group_count());
    if (std::ranges::any_of(
            groups, [](const group* pages) { return (pages->dirty() | pages->pending(follower::tracking)) != 0; })) {
        values.flush_dirty(mode);
        compare_on_the_pool(values, how);
        for (std::uint32_t g = 0; g != values.group_count(); ++g)
            for_each_bit(values.groups[g]->pending(follower::tracking),
                         [&](unsigned at) { compare_page(values, g * group_pages + at, how); });
    }
    if (how != comparison::firm || !std::exchange(readers.has_baselines, false)) return;
    for (const column* marks : readers.readers)
        if (marks->reader.baseline != nullptr) marks->reader.baseline->clear();
}

void stage_shadow(column& values, std::uint32_t page, const cell& restored) {
    tracker& readers = *values.tracking;
    readers.shadow.open_group(page / group_pages);
    for (column* marks : readers.readers) marks->open_group(page / group_pages);
    make_room(readers.staged);
    readers.staged.emplace_back(page, readers.shadow.copy_page(restored));
}

void unstage_shadow(const column& values) noexcept {
    for (const auto& [page, copy] : values.tracking->staged) values.tracking->shadow.drop_page(copy);
    values.tracking->staged.clear();
}

void commit_shadow(column& values) noexcept {
    column& shadow = values.tracking->shadow;
    values.tracking->has_baselines = true;
    values.flush_dirty();
    for (const auto& [page, copy] : values.tracking->staged) {
        mark_changes(values, page, comparison::after_restore);
        shadow.drop_page(shadow.swap_in(page, copy));
        values.group_of(page).drop_pending(follower::tracking, bit_at(page));
    }
    values.tracking->staged.clear();
}

} // namespace takt::detail
