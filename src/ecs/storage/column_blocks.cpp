#include "column.hpp"

// A uniform column also lists its blocks in one array, so that reading a value by handle needs no mask.
namespace takt::detail {

void column::end_uniformity() noexcept {
    if (std::exchange(uniform, false)) drop_block_list();
}

void column::check_uniformity(std::uint32_t page, std::uint64_t spawned_with) noexcept {
    if (mask(page) != spawned_with) end_uniformity();
}

// The list reaches from the first open group to the last. A column that leaves most of those unused goes without.
void column::list_blocks(std::uint32_t opening) {
    std::uint32_t first = 0;
    std::uint32_t end = group_count();
    while (first != opening && !uses_group(first)) ++first;
    while (end - 1 != opening && !uses_group(end - 1)) --end;
    const block_list before = std::exchange(direct, {});
    if (end - first > 2 * (open_groups_ + 1)) return;

    const std::uint32_t first_page = first * group_pages;
    const std::uint32_t count = (end - first) * group_pages;
    const std::uint32_t listed = before.first == first_page * page_slots ? before.count / page_slots : 0;
    blocks_.resize(count);
    direct = {blocks_.data(), first_page * page_slots, count * page_slots};
    for (std::uint32_t i = listed; i < count; ++i) list_block(first_page + i);
}

void column::list_block(std::uint32_t page) noexcept {
    const std::uint32_t offset = page * page_slots - direct.first;
    if (offset >= direct.count) return;
    const auto block = reinterpret_cast<std::uintptr_t>(cell_of(page).data);
    const std::uintptr_t origin = block - offset * size_;
    blocks_[offset / page_slots] = block != 0 ? origin : 0;
    if (block != 0 && origin == 0) direct = {}; // by chance it reads as no block
}

void column::drop_block_list() noexcept {
    direct = {};
    std::pmr::vector<std::uintptr_t>(blocks_.get_allocator()).swap(blocks_);
}

} // namespace takt::detail
