#include "converted_snapshot.hpp"

#include "ecs/types/type_catalog.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

/// In the world's own snapshots a slot has its number. One whose name was released is no longer state.
bool is_released(const registry& world, const snapshot_data& from, std::size_t slot) noexcept {
    return from.home->memory == world.shared_memory && from.resources[slot] != nullptr &&
           !world.types.resources()[slot]->state;
}

} // namespace

bool converted_snapshot::is_needed(const registry& world, const snapshot_data& from) {
    const type_catalog* const catalog = world.types.find_catalog();
    if (catalog == nullptr || from.home == world.snapshots) return false;
    const std::lock_guard lock(from.home->mutex);
    for (std::size_t i = 0; i != from.resources.size(); ++i)
        if (is_released(world, from, i)) return true;
    const auto is_outdated = [&](const image_set& kept) { return &catalog->current(kept.type) != &kept.type; };
    return std::ranges::any_of(from.home->columns, is_outdated) ||
           std::ranges::any_of(from.home->resources, is_outdated);
}

converted_snapshot::converted_snapshot(registry& world, const snapshot_data& from)
    : catalog_(world.types.catalog()), values_(world.memory()), data_(world.memory()) {
    const snapshot_store& origin = *from.home;
    const std::lock_guard lock(from.home->mutex);
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    data_.home = std::make_shared<snapshot_store>(origin.memory);
    data_.home->shapes = origin.shapes;
    data_.tick = from.tick;
    data_.lineage = from.lineage;
    data_.entries = from.entries;
    data_.column_ends = from.column_ends;
    data_.absent_marks = from.absent_marks;
    data_.resources = from.resources;

    std::size_t entry = 0;
    for (std::size_t i = 0; i != origin.columns.size(); ++i) {
        const image_set& old = origin.columns[i];
        const image_set& now = add_set(data_.home->columns, old);
        for (; i < from.column_ends.size() && entry != from.column_ends[i]; ++entry)
            if (&now.type != &old.type)
                data_.entries[entry].image = convert_group(now, old, *from.entries[entry].image);
    }
    for (std::size_t i = 0; i != from.resources.size(); ++i) {
        const image_set& old = origin.resources[i];
        const image_set& now = add_set(data_.home->resources, old);
        if (is_released(world, from, i)) data_.resources[i] = nullptr;
        if (data_.resources[i] == nullptr || &now.type == &old.type) continue;
        data_.resources[i] = new_image(now.type, 1);
        convert(now, data_.resources[i]->values, old, from.resources[i]->values);
    }
}

const image_set& converted_snapshot::add_set(std::pmr::deque<image_set>& sets, const image_set& old) {
    const type_info& type = catalog_.current(old.type);
    image_set& now = sets.emplace_back(*data_.home->memory, type, old.name, old.key);
    now.of_column = old.of_column;
    now.of_slot = old.of_slot;
    now.in_snapshots = old.in_snapshots;
    now.boxed = has_trait(type.traits, trait::boxed) && !type.life.empty;
    now.plain_data = old.plain_data;
    return now;
}

value_image* converted_snapshot::new_image(const type_info& type, std::size_t count) {
    std::pmr::polymorphic_allocator<> memory(&values_.memory);
    void* const room = memory.allocate_bytes(count * type.size, std::max<std::size_t>(type.alignment, 64));
    std::memset(room, 0, count * type.size);
    value_image* const image = memory.new_object<value_image>();
    image->values = static_cast<std::byte*>(room);
    return image;
}

void converted_snapshot::convert(const image_set& now, void* at, const image_set& old, const void* from) {
    make_room(values_.all);
    catalog_.construct_current(at, {&old.type, from});
    if (!now.type.life.trivial) values_.all.emplace_back(&now.type, at);
}

group_image* converted_snapshot::convert_group(const image_set& now, const image_set& old, const group_image& from) {
    auto* const made = std::pmr::polymorphic_allocator<>(&values_.memory).new_object<group_image>();
    made->occupied = from.occupied;
    for_each_bit(from.occupied, [&](unsigned page) {
        const std::uint64_t mask = made->masks[page] = from.masks[page];
        if (now.type.life.empty) return;
        made->pages[page] = new_image(now.type, now.boxed ? static_cast<unsigned>(std::popcount(mask)) : page_slots);
        std::size_t rank = 0;
        for_each_bit(mask, [&](unsigned slot) {
            const auto place = [&](const image_set& kept, const value_image* image) {
                return kept.type.life.empty ? static_cast<void*>(made) // a tag is never read
                                            : image->values + (kept.boxed ? rank : slot) * kept.type.size;
            };
            convert(now, place(now, made->pages[page]), old, place(old, from.pages[page]));
            ++rank;
        });
    });
    return made;
}

} // namespace takt::detail
