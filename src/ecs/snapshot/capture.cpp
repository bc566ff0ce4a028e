#include "ecs/validate.hpp"
#include "snapshot_store.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

void require_copyable(const type_info& type) {
    if (!type.life.copyable) fail("a snapshot copies all state, but " + missing_copy(type) + or_make_transient(type));
}

value_image* copy_values(const column& values, snapshot_store& home, image_set& kept, const cell& page) {
    const std::size_t size = values.type.size;
    const std::size_t slots =
        values.boxed ? std::bit_ceil(static_cast<unsigned>(std::popcount(page.mask))) : page_slots;
    value_image* image = home.new_image(kept, slots * size);
    std::byte* to = image->values;
    const auto place = [&](unsigned slot) {
        return to + (values.boxed ? static_cast<unsigned>(std::popcount(page.mask & (bit_at(slot) - 1))) : slot) * size;
    };
    std::uint64_t done = 0;
    scope_guard undo{[&] {
        for_each_bit(done, [&](unsigned slot) { destroy_value(values.type, place(slot)); });
        image->home->give_back(image);
    }};
    for_each_bit(page.mask, [&](unsigned slot) {
        copy_construct(values.type, place(slot), values.at(page, slot));
        done |= bit_at(slot);
    });
    undo.dismiss();
    return image;
}

// Brings the latest image of a group up to date, sharing the pages that were not written. Plain bytes are only planned.
void refresh(const registry& world, const column& values, snapshot_store& home, image_set& kept, std::uint32_t index) {
    group& pages = *values.groups[index];
    const bool ids = values.kind == column_kind::living;
    const std::uint64_t occupied = ids ? world.ids.used_pages(index) : pages.occupied();
    group_image*& latest = kept.latest[index];
    if (occupied == 0) return home.drop(kept, index, std::exchange(latest, nullptr));
    check_unwritten(values, kept, index);
    if (latest != nullptr && pages.pending(follower::snapshot) == 0) return;
    require_copyable(values.type);

    const bool only_masks = values.tag && !ids;
    const std::uint64_t shared =
        latest != nullptr && !only_masks ? latest->occupied & occupied & ~pages.pending(follower::snapshot) : 0;
    const std::uint64_t written = occupied & ~shared;
    const std::size_t bytes = ids ? sizeof(id_page) : values.block_size();
    const bool planned = values.bits_suffice && !only_masks;
    home.filler.make_room_for_one();
    group_image* image = planned ? home.new_group(kept, index, written, bytes) : home.new_group();
    const scope_guard drop_the_loser{[&] { home.drop(kept, index, image); }};
    if (planned) {
        home.filler.add(values, index, written, *image);
    } else {
        for_each_bit(written, [&](unsigned at) {
            image->masks[at] = pages.cell_at(at).mask;
            image->pages[at] = only_masks ? nullptr : copy_values(values, home, kept, pages.cell_at(at));
            if (!only_masks) image->counted |= bit_at(at);
        });
        image->occupied = written;
    }
    if (shared != 0) share_pages(kept, *latest, *image, shared);
    std::swap(latest, image);
    pages.drop_pending(follower::snapshot, all_bits);
}

void capture_columns(const registry& world, snapshot_store& home, snapshot_data& data) {
    data.column_ends.reserve(world.types.columns().size());
    for (auto* values : world.types.columns()) {
        image_set& kept = home.columns[values->number];
        if (!values->reader.present) data.absent_marks.push_back(values->number);
        data.column_ends.push_back(data.entries.size());
        for (std::uint32_t index = 0; index != kept.latest.size(); ++index) {
            refresh(world, *values, home, kept, index);
            if (kept.latest[index] == nullptr) continue;
            data.entries.push_back({index, kept.latest[index]});
            ++data.entries.back().image->references;
            ++data.column_ends.back();
        }
    }
}

void refresh(resource_slot& value, snapshot_store& home, image_set& kept) {
    const type_info& type = value.type;
    if (value.value == nullptr) return home.drop(kept, std::exchange(kept.latest_value, nullptr));
    check_unwritten(value, kept);
    if (kept.latest_value != nullptr && !value.pending(follower::snapshot)) return;
    require_copyable(type);
    value_image* image = kept.spares;
    if (image != nullptr) {
        type.life.assign(image->values, value.value);
        kept.spares = image->next_spare;
        image->references = 1;
    } else {
        image = home.new_image(kept, type.size);
        scope_guard undo{[&] { image->home->give_back(image); }};
        copy_construct(type, image->values, value.value);
        undo.dismiss();
    }
    home.drop(kept, std::exchange(kept.latest_value, image));
    value.drop_pending(follower::snapshot);
}

#if TAKT_CHECKED
bool same_value(const type_info& type, const void* a, const void* b) noexcept {
    return type.life.trivial ? std::memcmp(a, b, type.size) == 0 : equal_values(type, a, b);
}
#endif

} // namespace

void check_unwritten([[maybe_unused]] const column& values, [[maybe_unused]] const image_set& kept,
                     [[maybe_unused]] std::uint32_t group_index) {
#if TAKT_CHECKED
    const group_image* latest = kept.latest[group_index];
    if (latest == nullptr || values.tag) return;
    const group& pages = *values.groups[group_index];
    for_each_bit(pages.occupied() & latest->occupied & ~pages.pending(follower::snapshot), [&](unsigned at) {
        std::size_t packed = 0;
        for_each_bit(pages.cell_at(at).mask, [&](unsigned slot) {
            const std::byte* before = latest->pages[at]->values + (values.boxed ? packed++ : slot) * values.type.size;
            if (!same_value(values.type, before, values.at(pages.cell_at(at), slot))) fail_stale_write(values.type);
        });
    });
#endif
}

void check_unwritten([[maybe_unused]] const resource_slot& value, [[maybe_unused]] const image_set& kept) {
#if TAKT_CHECKED
    if (value.value != nullptr && !value.pending(follower::snapshot) && kept.latest_value != nullptr &&
        !value.type.life.empty && !same_value(value.type, kept.latest_value->values, value.value))
        fail_stale_write(value.type);
#endif
}

snapshot_data* capture(registry& world, open_writes mode, copy_time when) {
    const std::lock_guard alone(world.read_mutex);
    finish_snapshot(world);
    world.externals.read(external_reading::all);
    world.flush_writes(mode);
#if TAKT_CHECKED
    validate(world);
#endif
    snapshot_store& home = snapshot_store::of(world);
    const std::lock_guard lock(home.mutex);
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    home.catch_up(world);
    snapshot_data* data = home.new_snapshot();
    scope_guard undo{[&] { home.drop(*data); }};

    // Also if something throws, since the latest images must be whole for the next snapshot.
    copy_time copied = copy_time::now;
    const scope_guard fill_images{[&] { home.filler.start(world, copied, home.is_large()); }};
    capture_columns(world, home, *data);
    data->resources.reserve(world.types.resources().size());
    for (auto* value : world.types.resources()) {
        image_set& kept = home.resources[value->number];
        if (value->state || kept.latest_value != nullptr) refresh(*value, home, kept);
        if (kept.latest_value != nullptr) ++kept.latest_value->references;
        data->resources.push_back(kept.latest_value);
    }
    undo.dismiss();
    copied = when;
    data->home = world.snapshots;
    data->tick = world.tick;
    data->lineage = world.lineage;
    return data;
}

} // namespace takt::detail
