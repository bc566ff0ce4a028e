#include "restorer.hpp"

#include "ecs/tracking/tracking.hpp"
#include "page_copier.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

void commit_masks(std::span<const restore_lists::plain_pages> changes) noexcept {
    for (const restore_lists::plain_pages& change : changes) {
        group& now = *change.target->groups[change.group_index];
        now.mark_dirty(change.pages);
        // Most are the same, and a store would take the table out of the other cores' caches.
        for_each_bit(change.pages, [&](unsigned at) {
            if (now.cell_at(at).mask != change.image->masks[at])
                now.set_mask(now.cell_at(at), at, change.image->masks[at], true);
        });
    }
}

void copy_from_images(const page_plan::share& mine) noexcept {
    page_copier copier;
    mine.for_each([&](const page_plan::task& next) {
        const group& now = *next.values->groups[next.group_index];
        const group_image& image = *static_cast<const group_image*>(next.with);
        const std::size_t block_size = next.values->block_size();
        for_each_bit(next.pages,
                     [&](unsigned at) { copier.copy(now.cell_at(at).data, image.pages[at]->values, block_size); });
    });
}

void unpack_block(const restore_lists::page_change& change) noexcept {
    const std::size_t size = change.target->type.size;
    const auto* from = static_cast<const std::byte*>(change.bytes);
    for_each_bit_run(change.next.mask, [&](unsigned first, unsigned count) {
        std::memcpy(change.target->at(change.next, first), from, count * size);
        from += count * size;
    });
}

} // namespace

void restorer::commit() noexcept {
    if (!world_.types.transient().empty() || !world_.tracked.empty())
        for (const restore_lists::page_change& change : work_.pages)
            if (change.target == world_.living)
                forget_replaced_entities(change.page, static_cast<const id_page*>(change.bytes));
    commit_pages();
    for (const restore_lists::page_change& change : work_.pages) change.target->drop_page(change.next);
    for (const packed_column& each : packed_) {
        if (each.built_in == nullptr) continue;
        world_.types.find_column(*each.type)->swap_blocks(*each.built_in);
        std::ranges::fill(each.built, cell{});
    }
    commit_resources();
    share_images();
    for (column* values : world_.tracked) commit_shadow(*values);
    // A world that has redefined a type has a new store, and its earlier snapshots are still its own.
    if (world_.owner != nullptr) world_.owner->restored(origin_.memory == home_.memory);
    tell_readers();
}

// What is not state must not pass from an entity to another that has its index in the restored timeline.
void restorer::forget_replaced_entities(std::uint32_t page, const id_page* ids) noexcept {
    std::uint64_t replaced = ids == nullptr || strangers_ ? all_bits : 0;
    for (unsigned slot = 0; slot != page_slots && replaced != all_bits; ++slot)
        if (ids->generations[slot] != world_.generations[page * page_slots + slot]) replaced |= bit_at(slot);
    for (column* values : world_.types.transient()) values->erase(page, replaced);
    for (const column* values : world_.tracked) {
        forget_slots(*values->tracking, {page, replaced}, [](const column& marks) { return !marks.state; });
        if (values->mask(page) != 0) values->group_of(page).add_pending(follower::tracking, bit_at(page));
    }
}

// Each change is left with the old page that it has to drop.
void restorer::commit_pages() noexcept {
    commit_masks(work_.plain);
    for (restore_lists::page_change& change : work_.pages) {
        if (change.target == world_.living) {
            const auto* ids = static_cast<const id_page*>(change.bytes);
            const std::uint32_t shape = ids == nullptr ? 0 : own_ ? ids->shape : work_.shapes[ids->shape];
            world_.ids.install(change.page, ids != nullptr ? ids->generations : nullptr, shape);
            continue;
        }
        const cell old = change.target->swap_in(change.page, change.next);
        if (change.packed && change.bytes != nullptr) unpack_block(change);
        change.next = old;
    }
    work_.copies.run(world_, [](const page_plan::share& mine) { copy_from_images(mine); });
    world_.ids.find_page_end();
    world_.lineage = from_.lineage;
    world_.note_change();
    if (!own_) world_.check_uniformity();
}

void restorer::commit_resources() noexcept {
    for (resource_slot* value : world_.types.resources())
        if (value->state && image_of(*value) == nullptr && !(value->needed && value->type.life.construct != nullptr))
            value->reset();
    for (resource_slot* value : work_.resources) value->commit();
}

// The world now equals the snapshot, so the next one can share its images.
void restorer::share_images() noexcept {
    for (column* values : world_.types.columns()) {
        if (!values->in_snapshots()) continue;
        if (values->kind == column_kind::marks)
            values->reader.present = values->reader.attached || work_.column_sources[values->number] != no_source;
        values->flush_dirty();
        image_set& kept = home_.columns[values->number];
        for_each_group(*values, [&](std::uint32_t index, group_image* image) {
            if (!own_) image = nullptr;
            if (image != nullptr) {
                ++image->references;
                values->groups[index]->drop_pending(follower::snapshot, all_bits);
            }
            home_.drop(kept, index, std::exchange(kept.latest[index], image));
        });
    }
    for (resource_slot* value : world_.types.resources()) {
        if (!value->state) continue;
        value->flush_dirty(open_writes::end);
        value_image* image = own_ ? image_of(*value) : nullptr;
        if (image != nullptr) {
            ++image->references;
            value->drop_pending(follower::snapshot);
        }
        image_set& kept = home_.resources[value->number];
        home_.drop(kept, std::exchange(kept.latest_value, image));
    }
}

// The staging has opened every group and made room in every inbox that this needs.
void restorer::tell_readers() noexcept {
    for (column* values : world_.tracked) {
        compare_written(*values, comparison::after_restore);
        for (column* marks : values->tracking->readers) {
            if (!marks->state) continue;
            if (work_.column_sources[marks->number] == no_source) // its system was added after the snapshot
                mark_all(*values, *marks);
            else
                drop_stray_marks(*values, *marks);
        }
    }
    const auto key = [](const restore_lists::lost_component& x) { return std::pair{x.from->number, x.who}; };
    std::ranges::sort(work_.lost, {}, key);
    for (std::size_t i = 0; i != work_.lost.size(); ++i) {
        const auto [values, who] = work_.lost[i];
        if (i != 0 && key(work_.lost[i]) == key(work_.lost[i - 1])) continue;
        if (!strangers_ && world_.alive(who) && holds(*values, who.index())) continue;
        for (const subscription& reader : values->tracking->removals)
            if (!static_cast<resource_slot*>(reader.slot)->state)
                static_cast<inbox<entity>*>(reader.slot->value)
                    ->append({&work_.lost[i].who, 1}, {world_.tick}, *reader.backlog);
    }
}

} // namespace takt::detail
