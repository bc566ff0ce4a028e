#include "tracking.hpp"

#include <algorithm>

// What `removed<T>` reads: each reader's inbox gets the entities as they lose the component.
namespace takt::detail {
namespace {

inbox<entity>& inbox_of(const subscription& reader) noexcept {
    return *static_cast<inbox<entity>*>(reader.slot->value);
}

} // namespace

void prepare_removals(const tracker& readers, std::size_t count) {
    for (const subscription& reader : readers.removals) inbox_of(reader).reserve(count);
}

void note_removals(registry& world, tracker& readers, page_slots_ref gone) noexcept {
    forget_slots(readers, gone, [](const column&) { return true; });
    readers.removal_count += static_cast<unsigned>(std::popcount(gone.slot_bits));
    for (const subscription& reader : readers.removals) {
        reader.slot->mark_dirty();
        for_each_bit(gone.slot_bits, [&](unsigned slot) {
            const entity e = world.entity_at(gone.page * page_slots + slot);
            inbox_of(reader).append({&e, 1}, {world.tick}, *reader.backlog);
        });
    }
}

void order_as_bulk_removal(const tracker& readers, std::size_t count) noexcept {
    for (const subscription& reader : readers.removals) {
        const std::span<entity> all = inbox_of(reader).items;
        std::ranges::sort(all.last(std::min(count, all.size())), {},
                          [](entity e) { return std::pair(~slot_of(e).page, e); });
    }
}

} // namespace takt::detail
