#include "tracking.hpp"
#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/prefetch.hpp>

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

inbox<entity>& inbox_of(const subscription& reader) noexcept {
    return *static_cast<inbox<entity>*>(reader.slot->value);
}

void set_marks(column& marks, std::uint32_t page, std::uint64_t slot_bits) {
    if ((slot_bits & ~marks.mask(page)) != 0) marks.insert(page, slot_bits, {nullptr});
}

template <class Word>
Word difference_at(const void* a, const void* b, std::size_t offset) noexcept {
    return number_at<Word>(static_cast<const std::byte*>(a) + offset) ^
           number_at<Word>(static_cast<const std::byte*>(b) + offset);
}

// Most components are a few words long, and shorter to compare than a call to memcmp is to make.
bool same_bytes(const void* a, const void* b, std::size_t size) noexcept {
    if (size % 4 != 0 || size > 32) return std::memcmp(a, b, size) == 0;
    for (std::size_t offset = 0; offset != size; offset += 4)
        if (difference_at<std::uint32_t>(a, b, offset) != 0) return false;
    return true;
}

// The slots of two full blocks that touch a cache line in which the blocks differ.
std::uint64_t slots_on_differing_lines(const void* a, const void* b, std::uint32_t size) noexcept {
    constexpr std::size_t line = 64;
    std::uint64_t slot_bits = 0;
    for (std::size_t start = 0; start != std::size_t{size} * page_slots; start += line) {
        std::uint64_t difference = 0;
        for (std::size_t word = 0; word != line; word += 8)
            difference |= difference_at<std::uint64_t>(a, b, start + word);
        if (difference != 0) slot_bits |= all_bits << (start / size) & all_bits >> (63 - (start + line - 1) / size);
    }
    return slot_bits;
}

bool same_tracked_value(const column& values, const void* a, const void* b) noexcept {
    if (values.hooks.same_value != nullptr) return values.hooks.same_value(a, b);
    return (values.type.life.trivial && same_bytes(a, b, values.type.size)) || equal_values(values.type, a, b);
}

std::uint64_t differing(const column& values, const cell& now, const cell& before) noexcept {
    if (values.tag) return 0;
    std::uint64_t suspects = now.mask & before.mask;
    if (values.bits_suffice && suspects == all_bits)
        suspects = slots_on_differing_lines(now.data, before.data, values.type.size);
    std::uint64_t found = 0;
    for_each_bit(suspects, [&](unsigned slot) {
        if (!same_tracked_value(values, values.at(now, slot), values.at(before, slot))) found |= bit_at(slot);
    });
    return found;
}

struct page_changes {
    std::uint64_t gone;
    std::uint64_t fresh;
    std::uint64_t altered;
};

page_changes mark_changes(const column& values, std::uint32_t page, bool after_restore) {
    const column& shadow = values.tracking->shadow;
    const cell now = values.cell_of(page);
    const std::uint64_t gone = shadow.mask(page) & ~now.mask;
    const std::uint64_t fresh = now.mask & ~shadow.mask(page);
    const std::uint64_t altered = differing(values, now, shadow.cell_of(page));
    for (column* marks : values.tracking->readers) {
        if (after_restore && marks->state) continue;
        marks->erase(page, gone);
        set_marks(*marks, page, marks->key.part == system_part::changed ? fresh | altered : fresh);
    }
    return {gone, fresh, altered};
}

void compare_page(const column& values, std::uint32_t page, bool after_restore) {
    column& shadow = values.tracking->shadow;
    const cell now = values.cell_of(page);
    // Marks come first: if copying then fails, the change is found again and not lost.
    const auto [gone, fresh, altered] = mark_changes(values, page, after_restore);
    shadow.erase(page, gone);
    for_each_bit(altered, [&](unsigned slot) { shadow.replace(page * page_slots + slot, {values.at(now, slot)}); });
    for_each_bit(fresh, [&](unsigned slot) { shadow.insert(page, bit_at(slot), {values.at(now, slot)}); });
}

// A value that was added or removed since has marked its page dirty, and is left to `compare_page`.
void compare_looked_up(column& values) {
    tracker& readers = *values.tracking;
    column& shadow = readers.shadow;
    const std::span<const std::uint32_t> indices(readers.lookups.data(), values.next_lookup);
    // Each is a chain of cache misses, so all of them take one step at a time.
    for (const std::uint32_t index : indices) {
        const std::uint32_t page = index / page_slots;
        for (const follower other : {follower::snapshot, follower::hash})
            values.group_of(page).add_pending(other, bit_at(page));
        prefetch(&shadow.cell_of(page));
        for (column* marks : readers.readers) prefetch(&marks->cell_of(page));
    }
    for (const std::uint32_t index : indices)
        if (holds(shadow, index)) prefetch(shadow.at(index));
    for (const std::uint32_t index : indices) {
        if (!holds(values, index) || !holds(shadow, index) ||
            same_tracked_value(values, values.at(index), shadow.at(index)))
            continue;
        for (column* marks : readers.readers)
            if (marks->key.part == system_part::changed) set_marks(*marks, index / page_slots, bit_at(index));
        shadow.replace(index, {values.at(index)});
    }
    values.next_lookup = readers.lookups.data();
}

} // namespace

tracker& start_tracking(registry& world, column& values) {
    if (values.tracking) return *values.tracking;
    if (const std::string part = undescribed_part(values.type); !part.empty())
        fail("a tracked type is compared by its described fields, but " + part);
    if (!values.type.life.copyable && !values.type.life.trivial)
        fail("the tracked type '" + values.type.display_name() + "' must be copyable");
    make_room(world.tracked);
    column& shadow = world.types.add_column(values.type, column_kind::shadow, false);
    values.tracking = make_owned<tracker>(world.memory(), world.memory(), shadow);
    values.next_lookup = values.tracking->lookups.data();
    values.lookups_end = values.next_lookup + values.tracking->lookups.size();
    world.tracked.push_back(&values);
    values.watch();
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

column& add_change_reader(registry& world, column& values, const system_key& key, bool state) {
    tracker& readers = start_tracking(world, values);
    compare_written(values);
    const bool restored_earlier = world.types.find_marks(key) != nullptr;
    column& marks = world.types.marks_for(key, state);
    readers.readers.push_back(&marks);
    if (!restored_earlier) mark_all(values, marks);
    drop_stray_marks(values, marks);
    return marks;
}

void compare_written(column& values, bool after_restore) {
    compare_looked_up(values);
    // This runs several times in a tick and mostly finds nothing, so it looks at each group only once.
    const std::span<group* const> groups(values.groups, values.group_count());
    if (std::ranges::all_of(
            groups, [](const group* pages) { return (pages->dirty() | pages->pending(follower::tracking)) == 0; }))
        return;
    values.flush_dirty();
    for (std::uint32_t g = 0; g != values.group_count(); ++g)
        for_each_bit(values.groups[g]->pending(follower::tracking), [&](unsigned at) {
            compare_page(values, g * group_pages + at, after_restore);
            values.groups[g]->drop_pending(follower::tracking, bit_at(at));
        });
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
    values.flush_dirty();
    for (const auto& [page, copy] : values.tracking->staged) {
        mark_changes(values, page, true);
        shadow.swap_in(page, copy);
        values.group_of(page).drop_pending(follower::tracking, bit_at(page));
    }
    values.tracking->staged.clear();
}

void prepare_removals(const tracker& readers, std::size_t count) {
    for (const subscription& reader : readers.removals) inbox_of(reader).reserve(count);
}

void note_removals(registry& world, const tracker& readers, page_slots_ref gone) noexcept {
    readers.shadow.erase(gone.page, gone.slot_bits);
    for (column* marks : readers.readers) marks->erase(gone.page, gone.slot_bits);
    for (const subscription& reader : readers.removals) {
        reader.slot->dirty = true;
        for_each_bit(gone.slot_bits, [&](unsigned slot) {
            const entity e = world.entity_at(gone.page * page_slots + slot);
            inbox_of(reader).append({&e, 1}, world.tick, *reader.backlog);
        });
    }
}

} // namespace takt::detail
