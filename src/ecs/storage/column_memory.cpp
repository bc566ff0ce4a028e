#include "box_list.hpp"
#include "column.hpp"
#include "ecs/registry.hpp"

#include <algorithm>

// Measures a column's memory, and gives back what it does not need.
namespace takt::detail {

void column::shrink() {
    std::size_t blocks = 0;
    std::size_t long_count = 0;
    std::size_t short_count = 0;
    for (std::uint32_t g = 0; g != group_count(); ++g)
        if (groups[g]->occupied() == 0) free_group(g);
    drop_block_list();
    const auto open = std::ranges::find_if(directory_, [](const group* pages) { return pages->occupied() != 0; });
    if (uniform && open != directory_.end()) list_blocks(static_cast<std::uint32_t>(open - directory_.begin()));
    if (tag || !(type.life.trivial || type.life.moves_without_throwing)) return;
    for_each_page([&](std::uint32_t page) {
        blocks += boxed ? static_cast<std::size_t>(std::popcount(mask(page))) : 1;
        if (boxed) ++(capacity_of(cell_of(page).data) == short_list ? short_count : long_count);
    });

    // Everything is allocated first, so that the moving cannot fail half way.
    block_pool values(world_.memory(), values_.block_size(), values_.alignment());
    block_pool short_lists(world_.memory(), short_lists_.block_size(), alignof(void*));
    block_pool long_lists(world_.memory(), long_lists_.block_size(), alignof(void*));
    if (blocks != 0) values.add_slab(blocks);
    if (short_count != 0) short_lists.add_slab(short_count);
    if (long_count != 0) long_lists.add_slab(long_count);

    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    for_each_page([&](std::uint32_t page) {
        const cell old = cell_of(page);
        cell moved{old.mask,
                   !boxed ? values.take() : (capacity_of(old.data) == short_list ? short_lists : long_lists).take()};
        if (boxed) capacity_of(moved.data) = capacity_of(old.data);
        for_each_bit(old.mask, [&](unsigned slot) {
            if (boxed) box_at(moved.data, moved.mask, slot) = values.take();
            move_construct(type, at(moved, slot), at(old, slot));
            destroy_value(type, at(old, slot));
        });
        set_cell(page, moved, cause::lifecycle);
    });
    values_.swap(values);
    short_lists_.swap(short_lists);
    long_lists_.swap(long_lists);
}

void column::swap_blocks(column& other) noexcept {
    values_.swap(other.values_);
    short_lists_.swap(other.short_lists_);
    long_lists_.swap(other.long_lists_);
}

std::size_t column::bytes() const noexcept {
    return values_.bytes() + short_lists_.bytes() + long_lists_.bytes() + open_groups_ * sizeof(group) +
           (group_count() + blocks_.size()) * sizeof(void*);
}

} // namespace takt::detail
