#include "resource_slot.hpp"
#include "values.hpp"
#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {
namespace {

// The default value of any other type may point into itself, and a copy of it would dangle.
bool blanks_by_assignment(const resource_slot& value) noexcept {
    return value.kind == slot_kind::scratch && value.type.life.assign != nullptr &&
           (value.plain_data || value.type.kind == type_kind::vector);
}

std::size_t places_of(const resource_slot& value) noexcept {
    if (value.state) return 3;
    return blanks_by_assignment(value) ? 2 : 1;
}

void relocate(const type_info& type, void* to, void* from) {
    move_construct(type, to, from);
    destroy_value(type, from);
}

} // namespace

resource_slot::resource_slot(std::pmr::memory_resource& memory, const type_info& of, slot_kind purpose,
                             std::string_view called, const system_key& owner, bool is_state, std::uint32_t position)
    : type(of), kind(purpose), state(is_state), plain_data(undescribed_part(of).empty()), number(position),
      name(called, &memory), key(owner.within(name)), memory_(&memory),
      storage_(static_cast<std::byte*>(memory.allocate(places_of(*this) * of.size, of.alignment))) {}

resource_slot::~resource_slot() {
    reset();
    if (staged_) destroy_value(type, place(1));
    memory_->deallocate(storage_, places_of(*this) * type.size, type.alignment);
}

void resource_slot::reset() noexcept {
    if (value != nullptr) destroy_value(type, std::exchange(value, nullptr));
    dirty = true;
}

void resource_slot::set(void* moved_from) {
    dirty = true;
    if (value != nullptr && type.life.move_assign != nullptr) return type.life.move_assign(value, moved_from);
    reset();
    move_construct(type, place(0), moved_from);
    value = place(0);
}

void resource_slot::set_copy(const void* from) {
    reset();
    copy_construct(type, place(0), from);
    value = place(0);
}

void resource_slot::set_default() {
    reset();
    type.life.construct(place(0));
    value = place(0);
}

void resource_slot::blank() {
    if (value == nullptr || !blanks_by_assignment(*this)) return set_default();
    type.life.construct(place(1));
    const scope_guard drop{[&] { destroy_value(type, place(1)); }};
    dirty = true;
    type.life.assign(value, place(1));
}

void resource_slot::stage(const void* from) {
    if (staged_ && type.life.assign != nullptr) return type.life.assign(place(1), from);
    if (std::exchange(staged_, false)) destroy_value(type, place(1));
    copy_construct(type, place(1), from);
    staged_ = true;
}

void resource_slot::commit() noexcept {
    // The old value becomes the next restore's staging place, so its vectors and strings keep their capacity.
    const bool keep_old = value != nullptr && plain_data && !type.life.trivial;
    if (keep_old)
        relocate(type, place(2), value);
    else
        reset();
    relocate(type, place(0), place(1));
    if (keep_old) relocate(type, place(1), place(2));
    staged_ = keep_old;
    value = place(0);
}

void resource_slot::unstage() noexcept {
    if (!plain_data && std::exchange(staged_, false)) destroy_value(type, place(1));
}

} // namespace takt::detail
