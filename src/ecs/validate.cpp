#include "validate.hpp"

#include "edit/name_index.hpp"
#include "registry.hpp"
#include "storage/box_list.hpp"
#include "tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

void expect(const char* broken, const column* in = nullptr) {
    if (broken == nullptr) return;
    std::string text = std::string("an invariant of the world does not hold: ") + broken;
    if (in != nullptr) text += " (in '" + (in->name.empty() ? in->type.display_name() : std::string(in->name)) + "')";
    fail(text);
}

const char* broken_summary(const group& pages, std::size_t block_size) noexcept {
    for (unsigned at = 0; at != group_pages; ++at) {
        const cell& page = pages.cell_at(at);
        const auto says = [&](std::uint64_t summary) { return (summary & bit_at(at)) != 0; };
        if (says(pages.occupied()) != (page.mask != 0)) return "a page is listed as occupied exactly if it has a value";
        if (says(pages.full()) != (page.mask == all_bits)) return "a page is listed as full exactly if it is";
        if (block_size == 0 || page.data == nullptr) continue;
        const auto* before = at != 0 ? static_cast<const std::byte*>(pages.cell_at(at - 1).data) : nullptr;
        if (says(pages.adjoining()) != (before != nullptr && before + block_size == page.data))
            return "a block is listed as adjoining exactly if it follows the one before";
    }
    return nullptr;
}

// What ties a page of a component column to the rest of the world.
const char* broken_tie(const registry& world, const column& values, std::uint32_t page) noexcept {
    const std::uint64_t mask = values.mask(page);
    if ((mask & ~world.living_column().mask(page)) != 0) return "only living entities have components";
    if (world.columns_on.all_of(page, [&](std::size_t number) { return number != values.number; }))
        return "a page lists the columns that use it";
    if (values.watched() && (mask & ~world.columns_on.watched(page)) != 0)
        return "an entity with a watched component is announced when destroyed";
    const auto& spawned_with = world.ids.shape_at(world.pages[page].shape).columns;
    if (values.uniform && !std::ranges::binary_search(spawned_with, values.number))
        return "a uniform column has values only in pages that were spawned with it";
    return nullptr;
}

void validate_page(const registry& world, std::uint32_t page) {
    world.for_each_column_on(page, [&](const column& values) {
        expect(values.mask(page) == 0 ? "a page lists only the columns that use it" : nullptr, &values);
    });
    for (const std::uint32_t number : world.ids.shape_at(world.pages[page].shape).columns)
        if (const column& values = *world.types.columns()[number];
            values.uniform && values.mask(page) != world.living_column().mask(page))
            expect("in a uniform column, all entities of a page have a value or none has", &values);
}

void validate_tracking(const column& values) {
    const column& shadow = values.tracking->shadow;
    const auto within_values = [&](const column& part) {
        part.for_each_page([&](std::uint32_t page) {
            if ((part.mask(page) & ~values.mask(page)) != 0) expect("marks and shadows go with their component", &part);
        });
    };
    within_values(shadow);
    for (const column* marks : values.tracking->readers) {
        within_values(*marks);
        if (const column* baseline = marks->reader.baseline)
            baseline->for_each_page([&](std::uint32_t page) {
                if (!values.tracking->has_baselines || (baseline->mask(page) & ~marks->mask(page)) != 0)
                    expect("a baseline goes with a tentative mark", marks);
            });
    }
    values.for_each_page([&](std::uint32_t page) {
        const group& pages = values.group_of(page);
        if (((pages.dirty() | pages.pending(follower::tracking)) & bit_at(page)) == 0 &&
            shadow.mask(page) != values.mask(page))
            expect("a page that has been compared has a shadow of each value", &values);
    });
}

} // namespace

const char* column::broken_invariant() const noexcept {
    if (group_count() < world_.group_count()) return "a column has an entry for every group";
    const bool finds_clashes = this == world_.nothing && world_.has_made_types;
    if (slow_edits != (watched_ || poisoned || !bits_suffice || finds_clashes))
        return "inline code edits only plain, unwatched values";
    if ((observed || tracking || hooks.index != nullptr) && !watched_)
        return "what must hear of edits watches its column";
    if (!uniform && direct.count != 0) return "only a uniform column lists its blocks";
    std::uint32_t open = 0;
    for (std::uint32_t g = 0; g != group_count(); ++g) {
        if (!uses_group(g)) continue;
        ++open;
        if (const char* broken = broken_summary(*groups[g], block_size())) return broken;
        for (std::uint32_t page = g * group_pages; page != (g + 1) * group_pages; ++page) {
            const cell& entry = cell_of(page);
            if ((entry.data != nullptr) != (entry.mask != 0 && !tag))
                return "a page has a block exactly if it has values";
            if (boxed && entry.mask != 0 && capacity_of(entry.data) < static_cast<unsigned>(std::popcount(entry.mask)))
                return "a list of boxes has room for them";
        }
    }
    for (std::uint32_t offset = 0; offset != direct.count; offset += page_slots) {
        const auto block = reinterpret_cast<std::uintptr_t>(cell_of((direct.first + offset) / page_slots).data);
        if (direct.origins[offset / page_slots] != (block != 0 ? block - offset * size_ : 0))
            return "the list of blocks follows the page table";
    }
    return open != open_groups_ ? "a column counts its groups" : nullptr;
}

void validate(const store& world) {
    const registry& all = registry_of(world);
    if ((all.empty_group.occupied() | all.empty_group.dirty()) != 0) expect("the shared empty group is never written");
    expect(all.ids.broken_invariant());
    for (const column* values : all.types.columns()) {
        expect(values->broken_invariant(), values);
        if (values->kind == column_kind::component)
            values->for_each_page([&](std::uint32_t page) { expect(broken_tie(all, *values, page), values); });
    }
    for (std::uint32_t page = 0; page != all.capacity / page_slots; ++page) validate_page(all, page);
    for (const column* values : all.tracked) validate_tracking(*values);
    if (all.names && !all.names->matches_column()) expect("the index of names follows their column");
    if (const result<> links = all.relations.check(); !links) expect(links.error().message().c_str());
}

void fail_stale_write(const type_info& type) {
    fail("a '" + type.display_name() +
         "' was written through a pointer kept past a step, snapshot or hash: look it up again before writing");
}

} // namespace takt::detail
