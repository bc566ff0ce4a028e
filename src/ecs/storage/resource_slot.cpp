#include "resource_slot.hpp"

#include "values.hpp"

#include <takt/base/detail/without_throwing.hpp>

namespace takt::detail {
namespace {

// Assigning keeps the capacity of vectors and strings. The default value of any other type may point into itself, and a
// copy of it would dangle.
bool resets_by_assignment(const resource_slot& slot) noexcept {
    return slot.kind == slot_kind::scratch && slot.value != nullptr && slot.type.life.assign != nullptr &&
           (slot.keeps_memory || slot.plain_data || slot.type.kind == type_kind::vector);
}

void* relocate(const type_info& type, void* to, void* from) noexcept {
    move_construct(type, to, from);
    destroy_value(type, from);
    return to;
}

} // namespace

resource_slot::resource_slot(std::pmr::memory_resource& memory, const type_info& of, slot_kind purpose,
                             std::string_view called, const system_key& owner, bool is_state, std::uint32_t position)
    : type(of), kind(purpose), state(is_state), plain_data(undescribed_part(of).empty()), number(position),
      name(called, &memory), key(owner.within(name)), memory_(&memory),
      storage_(static_cast<std::byte*>(memory.allocate(storage_size(), of.alignment))) {}

resource_slot::~resource_slot() {
    if (storage_ == nullptr) return; // It was moved from.
    reset();
    clear_aside();
    memory_->deallocate(storage_, storage_size(), type.alignment);
}

void resource_slot::reset() noexcept {
    if (value != nullptr) destroy_value(type, std::exchange(value, nullptr));
    mark_dirty();
}

void resource_slot::trade_values(resource_slot& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(value, other.value);
    std::swap(aside_, other.aside_);
}

void* resource_slot::clear_aside() noexcept {
    if (aside_ != nullptr) destroy_value(type, std::exchange(aside_, nullptr));
    return value == place(0) ? place(1) : place(0);
}

void resource_slot::set(void* moved_from) {
    mark_dirty();
    if (value != nullptr && type.life.move_assign != nullptr) return type.life.move_assign(value, moved_from);
    stage_move(moved_from);
    commit();
}

void resource_slot::set_copy(const void* from) {
    stage_copy(from);
    commit();
}

void resource_slot::set_default() {
    stage_default();
    commit();
}

void resource_slot::stage_copy(const void* from) {
    if (aside_ != nullptr && type.life.assign != nullptr) return type.life.assign(aside_, from);
    void* const room = clear_aside();
    copy_construct(type, room, from);
    aside_ = room;
}

void resource_slot::stage_move(void* from) {
    void* const room = clear_aside();
    move_construct(type, room, from);
    aside_ = room;
}

void resource_slot::stage_default() {
    void* const room = clear_aside();
    type.life.construct(room);
    aside_ = room;
}

void resource_slot::commit() noexcept {
    mark_dirty();
    if (resets_by_assignment(*this) && without_throwing([&] { type.life.assign(value, aside_); })) return unstage();
    // A scratch value is never moved: it may point into itself, and its type need not be movable. An input has no need.
    if (value == nullptr || !moves_safely() || kind == slot_kind::scratch || kind == slot_kind::input) {
        std::swap(value, aside_);
    } else if (keeps_spare()) {
        void* const old = relocate(type, place(2), std::exchange(value, nullptr));
        value = relocate(type, aside_ == place(0) ? place(1) : place(0), aside_);
        relocate(type, aside_, old);
    } else {
        void* const home = value;
        reset();
        value = relocate(type, home, std::exchange(aside_, nullptr));
    }
    unstage();
}

void resource_slot::unstage() noexcept {
    if (!keeps_spare()) clear_aside();
}

void resource_slot::flush_dirty(open_writes mode) noexcept {
    if (!dirty_) return;
    pending_ = all_bits;
    dirty_ = mode == open_writes::keep;
}

} // namespace takt::detail
