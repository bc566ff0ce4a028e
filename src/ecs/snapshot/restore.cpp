#include "page_copier.hpp"
#include "snapshot_store.hpp"

#include "ecs/tracking/tracking.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

constexpr std::size_t no_source = ~std::size_t{0};

// A restore first does all that can fail, without touching state, and then commits.
class restorer {
public:
    restorer(registry& world, const snapshot_data& from, std::span<const packed_column> packed)
        : world_(world), from_(from), packed_(packed), home_(*world.snapshots), origin_(*from.home),
          own_(&home_ == &origin_), work_(home_.work) {}

    void run() {
        work_.pages.clear();
        work_.plain.clear();
        work_.resources.clear();
        work_.lost.clear();
        match_up();
        home_.catch_up(world_);
        {
            const guard_scope user_code({access_guard::kind::lifetime, &world_});
            scope_guard undo{[&] { abandon(); }};
            for (auto* values : world_.types.columns())
                if (values->state) stage(*values);
            for (auto* value : world_.types.resources())
                if (value->state) stage(*value);
            for (const column* values : world_.tracked) list_lost(*values);
            for (column* values : world_.tracked) stage_tracking(*values);
            undo.dismiss();
            commit();
            for (column* values : world_.tracked) commit_shadow(*values);
        }
        if (!own_) world_.check_uniformity();
        tell_readers();
    }

private:
    // Finds, or for another world's snapshot makes, this world's counterpart of each column, resource slot and shape.
    void match_up() {
        work_.column_sources.clear();
        work_.slot_sources.clear();
        const auto pair = [](auto& sources, std::size_t mine, std::size_t theirs) {
            if (sources.size() <= mine) sources.resize(mine + 1, no_source);
            sources[mine] = theirs;
        };
        for (std::size_t i = 0; i != from_.column_ends.size(); ++i)
            if (origin_.columns[i].state)
                pair(work_.column_sources, own_ ? i : counterpart(origin_.columns[i]).number, i);
        for (std::size_t i = 0; i != from_.resources.size(); ++i) {
            const image_set& theirs = origin_.resources[i];
            if (from_.resources[i] == nullptr) continue;
            pair(work_.slot_sources,
                 own_ ? i
                 : theirs.of_slot == slot_kind::named
                     ? world_.types.slot_named(theirs.name, theirs.key, theirs.type, true).number
                     : world_.types.slot_for(theirs.type, theirs.of_slot).number,
                 i);
        }
        for (const packed_column& each : packed_) world_.types.column_for(*each.type);
        if (!own_) {
            work_.shapes.assign(origin_.shapes.size(), 0);
            if (const auto ids = from_.entries_of(0); !ids.empty())
                world_.ids.reserve_groups(ids.back().index + std::size_t{1});
        }
        work_.column_sources.resize(world_.types.columns().size(), no_source);
        work_.slot_sources.resize(world_.types.resources().size(), no_source);
    }

    column& counterpart(const image_set& theirs) {
        if (theirs.of_column == column_kind::living) return world_.living_column();
        return theirs.of_column == column_kind::marks ? world_.types.marks_for(theirs.key, true)
                                                      : world_.types.column_for(theirs.type);
    }

    void match_shape(std::uint32_t theirs) {
        if (own_ || theirs == 0 || work_.shapes[theirs] != 0) return;
        const work_scope numbers(world_.work.numbers);
        for (const std::uint32_t number : origin_.shapes[theirs])
            numbers.push(counterpart(origin_.columns[number]).number);
        std::sort(numbers.items().begin(), numbers.items().end());
        work_.shapes[theirs] = world_.ids.shape_for(numbers.items());
    }

    // Calls `visit(group index, the snapshot's image or null)` for each group of a column.
    template <class Visit>
    void for_each_group(const column& values, Visit visit) {
        const std::size_t source = work_.column_sources[values.number];
        auto entries = source != no_source ? from_.entries_of(source) : std::span<const snapshot_data::entry>{};
        for (std::uint32_t index = 0; index != world_.group_count(); ++index) {
            const bool present = !entries.empty() && entries.front().index == index;
            visit(index, present ? entries.front().image : nullptr);
            if (present) entries = entries.subspan(1);
        }
    }

    [[nodiscard]] std::uint64_t pages_to_restore(const column& values, std::uint32_t index,
                                                 const group_image* image) const {
        const group& pages = *values.groups[index];
        const std::uint64_t now = values.kind == column_kind::living ? world_.ids.used_pages(index) : pages.occupied();
        const std::uint64_t then = image != nullptr ? image->occupied : 0;
        const image_set& kept = home_.columns[values.number];
        const group_image* latest = kept.latest[index];
        if (latest == nullptr || image == nullptr || !own_) return now | then;
        check_unwritten(values, kept, index);
        std::uint64_t same = latest->occupied & then & ~pages.pending(follower::snapshot);
        if (latest != image)
            for_each_bit(same, [&](unsigned at) {
                if (latest->pages[at] != image->pages[at] || latest->masks[at] != image->masks[at]) same ^= bit_at(at);
            });
        return (now | then) & ~same;
    }

    void stage(column& values) {
        const auto packed = std::ranges::find_if(
            packed_, [&](const packed_column& each) { return world_.types.find_column(*each.type) == &values; });
        if (packed != packed_.end()) return stage(values, packed->pages);
        for_each_group(values, [&](std::uint32_t index, group_image* image) { stage(values, index, image); });
    }

    // A page keeps the block that it has.
    cell plain_page(column& values, std::uint32_t page, std::uint64_t mask) const {
        return mask != 0 && values.mask(page) != 0 ? cell{mask, values.cell_of(page).data}
                                                   : values.build_page(mask, nullptr);
    }

    void stage(column& values, std::span<const packed_page> pages) {
        auto next = pages.begin();
        values.for_each_page([&](std::uint32_t page) {
            while (next != pages.end() && next->page < page) ++next;
            if (next == pages.end() || next->page != page) work_.pages.push_back({&values, page, {}, nullptr});
        });
        make_room(work_.pages, pages.size());
        for (const auto& [page, mask, bytes] : pages) {
            values.open_group(page / group_pages);
            work_.pages.push_back({&values, page, plain_page(values, page, mask), bytes.data(), true});
        }
    }

    void stage(column& values, std::uint32_t index, group_image* image) {
        std::uint64_t pages = pages_to_restore(values, index, image);
        if (pages == 0) return;
        const group& now = values.open_group(index);
        if (image != nullptr && values.kind == column_kind::component && !values.slow_edits) {
            work_.plain.push_back({&values, index, pages & now.occupied() & image->occupied, image});
            pages &= ~work_.plain.back().pages;
        }
        make_room(work_.pages, group_pages);
        for_each_bit(pages, [&](unsigned at) {
            const bool present = image != nullptr && (image->occupied & bit_at(at)) != 0;
            const std::uint64_t mask = present ? image->masks[at] : 0;
            const void* bytes = present && image->pages[at] != nullptr ? image->pages[at]->values : nullptr;
            restore_lists::page_change change{&values, index * group_pages + at, {mask, nullptr}, bytes};
            if (values.kind == column_kind::living) {
                if (bytes != nullptr) match_shape(static_cast<const id_page*>(bytes)->shape);
            } else if (!values.bits_suffice) {
                change = {&values, change.page, values.build_page(mask, bytes), nullptr};
            } else {
                change.next = plain_page(values, change.page, mask);
            }
            work_.pages.push_back(change);
        });
    }

    [[nodiscard]] value_image* image_of(const resource_slot& value) const noexcept {
        const std::size_t source = work_.slot_sources[value.number];
        return source != no_source ? from_.resources[source] : nullptr;
    }

    void stage(resource_slot& value) {
        value_image* image = image_of(value);
        const image_set& kept = home_.resources[value.number];
        check_unwritten(value, kept);
        if (image == nullptr || (image == kept.latest_value && !value.dirty)) return;
        make_room(work_.resources);
        value.stage(image->values);
        work_.resources.push_back(&value);
    }

    // Frame systems are told of the components that a restore takes away. Only a restored page can lose any.
    void list_lost(const column& values) {
        const auto& readers = values.tracking->removals;
        if (std::all_of(readers.begin(), readers.end(),
                        [](const auto& r) { return static_cast<resource_slot*>(r.slot)->state; }))
            return;
        for (const restore_lists::page_change& change : work_.pages)
            if (change.target == &values || change.target == world_.living)
                for_each_bit(values.mask(change.page), [&](unsigned slot) {
                    work_.lost.push_back({&values, world_.entity_at(change.page * page_slots + slot)});
                });
    }

    // A shadow is built anew where its column is restored, and where other entities come to own the same values.
    void stage_tracking(column& values) {
        if (!work_.lost.empty()) prepare_removals(*values.tracking, work_.lost.size());
        if (!values.state) return;
        for (const restore_lists::page_change& change : work_.pages)
            if (change.target == &values)
                stage_shadow(values, change.page,
                             change.bytes != nullptr ? cell{change.next.mask, const_cast<void*>(change.bytes)}
                                                     : change.next);
        const auto& staged = values.tracking->staged;
        const auto restored = static_cast<std::ptrdiff_t>(staged.size());
        for (const restore_lists::page_change& change : work_.pages) {
            if (change.target != world_.living || values.mask(change.page) == 0) continue;
            const auto at = std::partition_point(staged.begin(), staged.begin() + restored,
                                                 [&](const auto& each) { return each.first < change.page; });
            if (at == staged.begin() + restored || at->first != change.page)
                stage_shadow(values, change.page, values.cell_of(change.page));
        }
        for (column* marks : values.tracking->readers)
            if (marks->state && work_.column_sources[marks->number] == no_source)
                values.for_each_page([&](std::uint32_t page) { marks->open_group(page / group_pages); });
    }

    void abandon() noexcept {
        for (const column* values : world_.tracked) unstage_shadow(*values);
        for (const restore_lists::page_change& change : work_.pages)
            if (change.next.data != nullptr && change.next.data != change.target->cell_of(change.page).data)
                change.target->drop_page(change.next);
        for (resource_slot* value : work_.resources) value->unstage();
    }

    // What is not state must not pass from an entity to another that has its index in the restored timeline.
    void commit_ids(std::uint32_t page, const id_page* ids) noexcept {
        if (!world_.types.transient().empty() || !world_.tracked.empty()) {
            std::uint64_t replaced = 0;
            for (unsigned slot = 0; slot != page_slots; ++slot)
                if (ids == nullptr || ids->generations[slot] != world_.generations[page * page_slots + slot])
                    replaced |= bit_at(slot);
            for (column* values : world_.types.transient()) values->erase(page, replaced);
            for (const column* values : world_.tracked) {
                values->tracking->shadow.erase(page, replaced);
                for (column* marks : values->tracking->readers)
                    if (!marks->state || !values->state) marks->erase(page, replaced);
                if (values->mask(page) != 0) values->group_of(page).add_pending(follower::tracking, bit_at(page));
            }
        }
        const std::uint32_t shape = ids == nullptr ? 0 : own_ ? ids->shape : work_.shapes[ids->shape];
        world_.ids.install(page, ids != nullptr ? ids->generations : nullptr, shape);
    }

    void commit_plain_pages() noexcept {
        page_copier copier;
        for (const restore_lists::plain_pages& change : work_.plain) {
            group& now = *change.target->groups[change.group_index];
            const std::size_t block_size = change.target->block_size();
            now.mark_dirty(change.pages);
            for_each_bit(change.pages, [&](unsigned at) {
                now.set_mask(now.cell_at(at), at, change.image->masks[at], true);
                if (block_size != 0) copier.copy(now.cell_at(at).data, change.image->pages[at]->values, block_size);
            });
        }
    }

    static void fill_block(const restore_lists::page_change& change) noexcept {
        if (!change.packed) return copy_block(change.next.data, change.bytes, change.target->block_size());
        const std::size_t size = change.target->type.size;
        const auto* from = static_cast<const std::byte*>(change.bytes);
        for_each_bit_run(change.next.mask, [&](unsigned first, unsigned count) {
            std::memcpy(change.target->at(change.next, first), from, count * size);
            from += count * size;
        });
    }

    void commit() noexcept {
        commit_plain_pages();
        for (const restore_lists::page_change& change : work_.pages) {
            if (change.target == world_.living) {
                commit_ids(change.page, static_cast<const id_page*>(change.bytes));
                continue;
            }
            change.target->swap_in(change.page, change.next);
            if (change.bytes != nullptr) fill_block(change);
        }
        world_.ids.find_page_end();
        world_.note_change();
        for (resource_slot* value : work_.resources) value->commit();

        for (auto* values : world_.types.columns()) {
            if (!values->state) continue;
            values->flush_dirty();
            image_set& kept = home_.columns[values->number];
            for_each_group(*values, [&](std::uint32_t index, group_image* image) {
                if (!own_) image = nullptr;
                if (image != nullptr) {
                    ++image->references;
                    values->groups[index]->drop_pending(follower::snapshot, all_bits);
                }
                home_.drop(kept, std::exchange(kept.latest[index], image));
            });
        }
        for (auto* value : world_.types.resources()) {
            if (!value->state) continue;
            value_image* image = image_of(*value);
            if (image == nullptr) value->reset();
            if (!own_) image = nullptr;
            if (image != nullptr) ++image->references;
            image_set& kept = home_.resources[value->number];
            snapshot_store::drop(kept, std::exchange(kept.latest_value, image));
            value->dirty = false;
        }
    }

    void mend_marks(const column& values, column& marks) {
        // Its system was added after the snapshot.
        if (work_.column_sources[marks.number] == no_source) return mark_all(values, marks);
        drop_stray_marks(values, marks);
    }

    void tell_readers() {
        if (world_.owner != nullptr) world_.owner->restored(own_);
        for (column* values : world_.tracked) {
            compare_written(*values, true);
            for (column* marks : values->tracking->readers)
                if (marks->state) mend_marks(*values, *marks);
        }
        const auto key = [](const restore_lists::lost_component& x) { return std::pair{x.from->number, x.who}; };
        std::sort(work_.lost.begin(), work_.lost.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
        for (std::size_t i = 0; i != work_.lost.size(); ++i) {
            const auto [values, who] = work_.lost[i];
            if (i != 0 && key(work_.lost[i]) == key(work_.lost[i - 1])) continue;
            if (world_.alive(who) && holds(*values, who.index())) continue;
            for (const subscription& reader : values->tracking->removals)
                if (!static_cast<resource_slot*>(reader.slot)->state)
                    static_cast<inbox<entity>*>(reader.slot->value)
                        ->append({&work_.lost[i].who, 1}, world_.tick, *reader.backlog);
        }
    }

    registry& world_;
    const snapshot_data& from_;
    std::span<const packed_column> packed_;
    snapshot_store& home_;
    snapshot_store& origin_;
    bool own_;
    restore_lists& work_;
};

} // namespace

void restore(registry& world, const snapshot_data& from, std::span<const packed_column> packed) {
    world.flush_writes();
    snapshot_store& home = snapshot_store::of(world);
    std::unique_lock mine(home.mutex, std::defer_lock);
    std::unique_lock theirs(from.home->mutex, std::defer_lock);
    if (&home == from.home.get())
        mine.lock();
    else
        std::lock(mine, theirs);
    restorer(world, from, packed).run();
}

} // namespace takt::detail
