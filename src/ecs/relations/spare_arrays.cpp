#include "spare_arrays.hpp"

namespace takt::detail {

link_array spare_arrays::take(const column& lists, const type_info& item, std::size_t most) {
    if (columns_.size() <= lists.number) columns_.resize(lists.number + std::size_t{1});
    free_list& spare = columns_[lists.number];
    spare.item = &item;
    if (spare.arrays.empty()) {
        make_room(spare.arrays, spare.limit + 1);
        if (spare.limit < most) ++spare.limit;
        return {};
    }
    const link_array taken = spare.arrays.back();
    spare.arrays.pop_back();
    return taken;
}

void spare_arrays::give_back(const column& lists, const type_info& item, link_array& list) noexcept {
    // Arrays pass from entity to entity. If long ones were kept, all would in time be as long as the longest.
    constexpr std::uint32_t longest = 256;
    free_list* const spare = lists.number < columns_.size() ? &columns_[lists.number] : nullptr;
    if (spare == nullptr || spare->arrays.size() == spare->limit || list.capacity > longest) return list.release(item);
    list.resize(item, 0);
    list.items -= std::size_t{std::exchange(list.before, 0)} * item.size;
    spare->arrays.push_back(std::exchange(list, {}));
}

void spare_arrays::shrink() noexcept {
    for (free_list& spare : columns_)
        for (link_array& each : spare.arrays) each.release(*spare.item);
    columns_.clear();
}

} // namespace takt::detail
