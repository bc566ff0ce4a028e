#include "snapshot_view.hpp"

#include "snapshot/snapshot_store.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

constexpr std::size_t living_number = 0;

std::span<const snapshot_data::entry> groups_in(const snapshot_data* data, std::size_t column_number) noexcept {
    if (data == nullptr || column_number >= data->column_ends.size()) return {};
    return data->entries_of(column_number);
}

snapshot_view::page page_in(const group_image* image, unsigned at) noexcept {
    if (image == nullptr || (image->occupied & bit_at(at)) == 0) return {};
    return {image->masks[at], image->pages[at] != nullptr ? image->pages[at]->values : nullptr};
}

snapshot_view::page page_in(const snapshot_data* data, std::size_t column_number, std::uint32_t page) noexcept {
    const auto groups = groups_in(data, column_number);
    const auto found = std::ranges::lower_bound(groups, page / group_pages, {}, &snapshot_data::entry::index);
    return page_in(found != groups.end() && found->index == page / group_pages ? found->image : nullptr,
                   page % group_pages);
}

std::uint32_t generation_in(snapshot_view::page living, unsigned slot) noexcept {
    return static_cast<const id_page*>(static_cast<const void*>(living.values))->generations[slot];
}

} // namespace

entity snapshot_view::entity_at(std::uint32_t index) const noexcept {
    const page living = page_in(data_, living_number, index / page_slots);
    if ((living.mask & bit_at(index)) == 0) return {};
    return entity_maker::make(index, generation_in(living, index % page_slots));
}

std::uint64_t snapshot_view::alive_in_both(snapshot_view other, std::uint32_t page_index) const noexcept {
    const page mine = page_in(data_, living_number, page_index);
    const page theirs = page_in(other.data_, living_number, page_index);
    std::uint64_t both = mine.mask & theirs.mask;
    for_each_bit(mine.values != theirs.values ? both : 0, [&](unsigned slot) {
        if (generation_in(mine, slot) != generation_in(theirs, slot)) both &= ~bit_at(slot);
    });
    return both;
}

snapshot_view::page snapshot_view::page_of(const column& values, std::uint32_t page_index) const noexcept {
    return page_in(data_, values.number, page_index);
}

const void* snapshot_view::find(const column& values, entity e) const noexcept {
    const page found = page_of(values, e.index() / page_slots);
    return (found.mask & bit_at(e.index())) != 0 && alive(e) ? found.at(values, e.index() % page_slots) : nullptr;
}

const void* snapshot_view::find(const resource_slot& slot) const noexcept {
    if (data_ == nullptr || slot.number >= data_->resources.size()) return nullptr;
    const value_image* image = data_->resources[slot.number];
    return image != nullptr ? image->values : nullptr;
}

void snapshot_view::for_each_unshared_page(snapshot_view other, const column& values,
                                           function_ref<void(std::uint32_t)> visit) const {
    using groups = std::span<const snapshot_data::entry>;
    const auto next_index = [](groups rest) { return rest.empty() ? ~std::uint32_t{0} : rest.front().index; };
    const auto take = [&](groups& rest, std::uint32_t index) -> const group_image* {
        return next_index(rest) == index ? std::exchange(rest, rest.subspan(1)).front().image : nullptr;
    };
    groups mine = groups_in(data_, values.number);
    groups theirs = groups_in(other.data_, values.number);
    while (!mine.empty() || !theirs.empty()) {
        const std::uint32_t index = std::min(next_index(mine), next_index(theirs));
        const group_image* const a = take(mine, index);
        const group_image* const b = take(theirs, index);
        if (a == b) continue;
        for_each_bit((a != nullptr ? a->occupied : 0) | (b != nullptr ? b->occupied : 0), [&](unsigned at) {
            const page left = page_in(a, at);
            const page right = page_in(b, at);
            if (left.mask != right.mask || left.values != right.values) visit(index * group_pages + at);
        });
    }
}

} // namespace takt::detail
