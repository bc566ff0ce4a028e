#include "ecs/storage/values.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/precondition.hpp>
#include <takt/ecs/link_range.hpp>

#include <algorithm>
#include <memory_resource>

namespace takt::detail {
namespace {

// The two runs may overlap. Link data moves without throwing.
void move_items(const type_info& type, std::byte* to, std::byte* from, std::size_t count) noexcept {
    if (count == 0) return;
    if (type.life.trivial) {
        std::memmove(to, from, count * type.size);
        return;
    }
    const bool upwards = std::less<>()(from, to);
    for (std::size_t i = 0; i != count; ++i) {
        const std::size_t offset = (upwards ? count - 1 - i : i) * type.size;
        move_construct(type, to + offset, from + offset);
        destroy_value(type, from + offset);
    }
}

void free_items(const type_info& type, const link_array& list) noexcept {
    if (list.capacity != 0)
        std::pmr::new_delete_resource()->deallocate(list.items - std::size_t{list.before} * type.size,
                                                    std::size_t{list.capacity} * type.size, type.alignment);
}

// Makes room for `size` items from the first on.
void reserve_items(const type_info& type, link_array& list, std::size_t size) {
    if (size <= list.capacity - list.before) return;
    require(size <= UINT32_MAX, "an entity has fewer than 2^32 links in one relation");
    if (size <= list.capacity / 2) {
        std::byte* const start = list.items - std::size_t{std::exchange(list.before, 0)} * type.size;
        move_items(type, start, std::exchange(list.items, start), list.count);
        return;
    }
    const auto capacity =
        static_cast<std::uint32_t>(std::clamp<std::uint64_t>(std::uint64_t{2} * list.capacity, size, UINT32_MAX));
    auto* const items = static_cast<std::byte*>(
        std::pmr::new_delete_resource()->allocate(std::size_t{capacity} * type.size, type.alignment));
    move_items(type, items, list.items, list.count);
    free_items(type, list);
    list = {items, list.count, 0, capacity};
}

void truncate_items(const type_info& type, link_array& list, std::size_t size) noexcept {
    if (type.life.trivial) list.count = static_cast<std::uint32_t>(std::min<std::size_t>(list.count, size));
    while (list.count > size) destroy_value(type, list.at(type.size, --list.count));
}

// Takes out a place that holds no item, by moving the shorter side.
void close_gap(const type_info& type, link_array& list, std::size_t position) noexcept {
    const std::size_t after = --list.count - position;
    if (after <= position)
        return move_items(type, list.at(type.size, position), list.at(type.size, position + 1), after);
    move_items(type, list.at(type.size, 1), list.items, position);
    list.items += type.size;
    ++list.before;
}

} // namespace

std::size_t link_array::rank(std::size_t stride, entity e) const noexcept {
    std::size_t low = 0;
    for (std::size_t high = count; low != high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (key(stride, middle) < e)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void* link_array::find(std::size_t stride, entity e) const noexcept {
    const std::size_t position = rank(stride, e);
    return position != count && key(stride, position) == e ? at(stride, position) : nullptr;
}

void* link_array::insert(const type_info& type, std::size_t position, const void* from, bool move) {
    if (before != 0 && position < count - position) {
        items -= type.size;
        --before;
        move_items(type, items, at(type.size, 1), position);
    } else {
        reserve_items(type, *this, std::size_t{count} + 1);
        move_items(type, at(type.size, position + 1), at(type.size, position), count - position);
    }
    ++count;
    scope_guard undo{[&] { close_gap(type, *this, position); }};
    void* const item = at(type.size, position);
    move ? move_construct(type, item, const_cast<void*>(from)) : copy_construct(type, item, from);
    undo.dismiss();
    return item;
}

void link_array::erase(const type_info& type, std::size_t position) noexcept {
    destroy_value(type, at(type.size, position));
    close_gap(type, *this, position);
}

void link_array::resize(const type_info& type, std::size_t size) {
    truncate_items(type, *this, size);
    reserve_items(type, *this, size);
    for (; count != size; ++count) type.life.construct(at(type.size, count));
}

void link_array::assign(const type_info& type, const link_array& from) {
    truncate_items(type, *this, 0);
    reserve_items(type, *this, from.count);
    if (type.life.trivial && from.count != 0) {
        std::memcpy(items, from.items, std::size_t{from.count} * type.size);
        count = from.count;
    }
    for (; count != from.count; ++count) copy_construct(type, at(type.size, count), from.at(type.size, count));
}

void link_array::release(const type_info& type) noexcept {
    truncate_items(type, *this, 0);
    free_items(type, std::exchange(*this, {}));
}

} // namespace takt::detail

void takt::link_range::iterator::step_after_a_change() noexcept {
    const detail::link_array* const now = list_of(*world_, *lists_, owner_);
    list_ = now != nullptr ? *now : detail::link_array{};
    const auto past = [&](entity e) { return list_.rank(stride_, detail::entity_maker::make(e.index() + 1, 0)); };
    list_.count = static_cast<std::uint32_t>(past(last_));
    position_ = past(at_);
    at_ = position_ < list_.count ? list_.key(stride_, position_) : entity{};
    seen_ = world_->changes;
}
