#include <takt/ecs/detail/group.hpp>

namespace takt::detail {

void group::set_cell(std::size_t page, cell to, std::size_t block_size) noexcept {
    const std::size_t at = page % group_pages;
    set_mask(cells_[at], at, to.mask, true);
    occupied_ = to.mask != 0 ? occupied_ | bit_at(at) : occupied_ & ~bit_at(at);
    if (to.data == cells_[at].data) return;
    cells_[at].data = to.data;
    const auto address = [&](std::size_t of) { return reinterpret_cast<std::uintptr_t>(cells_[of].data); };
    adjoining_ &= ~(std::uint64_t{3} << at);
    if (at != 0 && address(at) - address(at - 1) == block_size) adjoining_ |= bit_at(at);
    if (at != group_pages - 1 && address(at + 1) - address(at) == block_size) adjoining_ |= bit_at(at + 1);
}

void group::flush_dirty(open_writes mode) noexcept {
    if (dirty_ == 0) return; // the group that all columns share is never written
    for (std::uint64_t& pages : pending_) pages |= dirty_;
    if (mode == open_writes::end) dirty_ = 0;
}

} // namespace takt::detail
