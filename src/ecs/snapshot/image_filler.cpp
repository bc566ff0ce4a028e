#include "ecs/validate.hpp"
#include "snapshot_store.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

void copy_ids(const registry& world, std::uint32_t page, std::byte* to) noexcept {
    auto* ids = ::new (to) id_page;
    std::memcpy(ids->generations, world.generations + std::size_t{page} * page_slots, sizeof ids->generations);
    ids->shape = world.pages[page].shape;
}

group_image& image_in(const page_plan::task& task) noexcept { return *static_cast<group_image*>(task.with); }

// Checked builds copy at once too, to catch a way of writing that does not wait for the late copy. The masks are left
// wrong, so that a page that is never filled shows as well.
#if TAKT_CHECKED
void copy_for_checking(const page_plan::task& task) noexcept {
    if (task.values->kind == column_kind::living) return;
    for_each_bit(task.pages, [&](unsigned at) {
        const cell& page = task.values->groups[task.group_index]->cell_at(at);
        copy_block(image_in(task).pages[at]->values, page.data, task.values->block_size());
        image_in(task).masks[at] = ~page.mask;
    });
}

void check_against_copy(const column& values, const cell& page, std::uint64_t mask, const std::byte* copy) noexcept {
    const std::size_t size = values.type.size;
    if (mask != ~page.mask) fail_stale_write(values.type);
    for_each_bit_run(page.mask, [&](unsigned first, unsigned count) {
        if (std::memcmp(copy + first * size, values.at(page, first), count * size) != 0) fail_stale_write(values.type);
    });
}
#endif

} // namespace

void image_filler::add(const column& values, std::uint32_t index, std::uint64_t pages, group_image& image) {
    for_each_bit_run(pages, [&](unsigned first, unsigned count) { std::fill_n(image.unfilled + first, count, true); });
    plan_.add({&values, index, pages, &image}, values.tag ? sizeof(id_page) : values.block_size());
}

void image_filler::fill(const registry& world, const page_plan::task& part, page_copier& copier) noexcept {
    const column& values = *part.values;
    const group& pages = *values.groups[part.group_index];
    group_image& image = image_in(part);
    const std::size_t block_size = values.block_size();
    for_each_bit(part.pages, [&](unsigned at) {
        if (!image.unfilled[at]) return;
        const cell& page = pages.cell_at(at);
        std::byte* const to = image.pages[at]->values;
#if TAKT_CHECKED
        if (block_size != 0) check_against_copy(values, page, image.masks[at], to);
#endif
        image.unfilled[at] = false;
        image.masks[at] = page.mask;
        if (block_size == 0)
            copy_ids(world, part.group_index * group_pages + at, to);
        else
            copier.copy(to, page.data, block_size);
    });
}

void image_filler::fill_columns(const registry& world, page_plan::choice chosen) const noexcept {
    plan_.run(world, chosen, [&](const page_plan::share& mine) {
        page_copier copier(past_the_cache_);
        mine.for_each([&](const page_plan::task& part) { fill(world, part, copier); });
    });
}

void image_filler::start(const registry& world, copy_time when, bool past_the_cache) noexcept {
    past_the_cache_ = past_the_cache;
    late_ = when == copy_time::before_writing;
#if TAKT_CHECKED
    for (const page_plan::task& each : plan_.tasks()) copy_for_checking(each);
#endif
    if (!late_) return finish(world);
    // A small column is not worth a call of the pool to itself, which a lookup by handle would need.
    for (const page_plan::column_tasks& each : plan_.columns())
        each.values->awaits_copy =
            each.values->kind == column_kind::component && each.cost >= world.least_shared_bytes / 8;
    fill_columns(world, [](const column& values) { return !values.awaits_copy; });
}

void image_filler::fill_column(const registry& world, const column& values) const noexcept {
    fill_columns(world, [&](const column& each) { return &each == &values; });
    values.awaits_copy = false;
}

void image_filler::note_filled(const column& values, std::uint32_t first_page, std::uint32_t end_page) const noexcept {
    const auto planned = std::ranges::find(plan_.columns(), &values, &page_plan::column_tasks::values);
    if (first_page <= planned->first_page && planned->end_page <= end_page) values.awaits_copy = false;
}

void image_filler::finish(const registry& world) noexcept {
    if (plan_.tasks().empty()) return;
    fill_columns(world, [this](const column& values) { return !late_ || values.awaits_copy; });
    if (late_)
        for (const page_plan::column_tasks& each : plan_.columns()) each.values->awaits_copy = false;
    plan_.clear();
}

} // namespace takt::detail
