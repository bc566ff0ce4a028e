#include "restorer.hpp"

#include "ecs/tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

// A page keeps the block that it has.
cell plain_page(column& values, std::uint32_t page, std::uint64_t mask) {
    return mask != 0 && values.mask(page) != 0 ? cell{mask, values.cell_of(page).data}
                                               : values.build_page(mask, nullptr);
}

} // namespace

void restorer::stage() {
    work_.pages.clear();
    work_.plain.clear();
    work_.resources.clear();
    work_.lost.clear();
    work_.copies.clear();
    scope_guard undo{[&] { abandon(); }};
    for (column* values : world_.types.columns())
        if (values->in_snapshots()) stage(*values);
    make_room(work_.resources, world_.types.resources().size());
    for (resource_slot* value : world_.types.resources()) stage(*value);
    for (const column* values : world_.tracked) list_lost(*values);
    for (column* values : world_.tracked) stage_tracking(*values);
    undo.dismiss();
}

std::uint64_t restorer::pages_to_restore(const column& values, std::uint32_t index, const group_image* image) const {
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

void restorer::stage(column& values) {
    const auto packed = std::ranges::find_if(
        packed_, [&](const packed_column& each) { return world_.types.find_column(*each.type) == &values; });
    if (packed != packed_.end()) return stage(values, *packed);
    for_each_group(values, [&](std::uint32_t index, group_image* image) { stage(values, index, image); });
}

void restorer::stage(column& values, const packed_column& from) {
    const std::span<const packed_page> pages = from.pages;
    auto next = pages.begin();
    values.for_each_page([&](std::uint32_t page) {
        while (next != pages.end() && next->page < page) ++next;
        if (next == pages.end() || next->page != page) work_.pages.push_back({&values, page, {}, nullptr});
    });
    make_room(work_.pages, pages.size());
    for (std::size_t i = 0; i != pages.size(); ++i) {
        const auto& [page, mask, bytes] = pages[i];
        values.open_group(page / group_pages);
        if (from.built_in != nullptr)
            work_.pages.push_back(
                {.target = &values, .page = page, .next = from.built[i], .bytes = nullptr, .lent = true});
        else
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the mask gives the size
            work_.pages.push_back({&values, page, plain_page(values, page, mask), bytes.data(), true});
    }
}

void restorer::stage(column& values, std::uint32_t index, group_image* image) {
    std::uint64_t pages = pages_to_restore(values, index, image);
    if (pages == 0) return;
    const group& now = values.open_group(index);
    if (image != nullptr && values.bits_suffice && !values.tag)
        work_.copies.add({&values, index, pages & image->occupied, image}, values.block_size());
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

void restorer::stage(resource_slot& value) {
    const image_set& kept = home_.resources[value.number];
    if (value.state) check_unwritten(value, kept);
    if (const value_image* image = value.state ? image_of(value) : nullptr) {
        if (image == kept.latest_value && !value.pending(follower::snapshot)) return;
        value.stage_copy(image->values);
    } else if (value.needed && (value.state || value.kind == slot_kind::scratch) &&
               value.type.life.construct != nullptr) {
        value.stage_default();
    } else {
        return;
    }
    work_.resources.push_back(&value);
}

// Frame systems are told of the components that a restore takes away. Only a restored page can lose any.
void restorer::list_lost(const column& values) {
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
void restorer::stage_tracking(column& values) {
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

void restorer::abandon() noexcept {
    for (const column* values : world_.tracked) unstage_shadow(*values);
    for (const restore_lists::page_change& change : work_.pages)
        if (!change.lent && change.next.data != nullptr && change.next.data != change.target->cell_of(change.page).data)
            change.target->drop_page(change.next);
    for (resource_slot* value : work_.resources) value->unstage();
}

} // namespace takt::detail
