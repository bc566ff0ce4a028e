#include "column.hpp"

#include "box_list.hpp"
#include "ecs/index/field_indexes.hpp"
#include "ecs/registry.hpp"
#include "ecs/tracking/tracking.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

std::string name_of_column(const registry& world, const type_info& type, column_kind kind, const system_key& owner) {
    if (owner.part != system_part::none) return owner.text();
    return kind == column_kind::component ? world.types.name_for_component(type) : std::string();
}

void construct_from(const type_info& type, void* at, const value_source& from) {
    if (from.move)
        move_construct(type, at, const_cast<void*>(from.value));
    else if (from.value == nullptr)
        type.life.construct(at);
    else
        copy_construct(type, at, from.value);
}

void fill_trivial(std::byte* block, std::size_t size, std::uint64_t slot_bits, const value_source& from) noexcept {
    if (slot_bits == all_bits && from.full_page != nullptr)
        std::memcpy(block, from.full_page, size * page_slots);
    else
        for_each_bit(slot_bits, [&](unsigned slot) { copy_bytes(block + slot * size, from.value, size); });
}

// The pointers of a boxed page from `slot` on.
std::size_t bytes_of_boxes(std::uint64_t mask, unsigned slot) noexcept {
    return static_cast<std::size_t>(std::popcount(mask >> slot)) * sizeof(void*);
}

} // namespace

column::column(registry& world, std::uint32_t position, const type_info& of, column_kind purpose, bool is_state,
               const system_key& owner)
    : type(of), kind(purpose), state(is_state), boxed(has_trait(of.traits, trait::boxed) && !of.life.empty),
      tag(of.life.empty), bits_suffice(of.life.trivial && !boxed), number(position),
      name(name_of_column(world, of, purpose, owner), &world.memory()), key(owner.within(name)), world_(world),
      size_(of.size), directory_(&world.memory()), blocks_(&world.memory()),
      values_(world.memory(), boxed ? size_ : size_ * page_slots,
              boxed ? of.alignment : std::max<std::size_t>(of.alignment, 64)),
      short_lists_(world.memory(), (1 + short_list) * sizeof(void*), alignof(void*)),
      long_lists_(world.memory(), (1 + page_slots) * sizeof(void*), alignof(void*)) {
    signature = bit_at(number % 63); // the top bit only says that a loop is running
    uniform = kind == column_kind::component && state && bits_suffice && !tag;
    poisoned = poisons_memory && block_size() != 0 && size_ % poison_unit == 0;
    slow_edits = poisoned || !bits_suffice;
    reserve_groups(world.group_count());
}

column::~column() {
    for (std::uint32_t g = 0; g != group_count(); ++g) free_group(g);
}

bool column::uses_group(std::uint32_t index) const noexcept { return groups[index] != &world_.empty_group; }

void column::reserve_groups(std::uint32_t count) {
    if (count > directory_.size()) directory_.resize(count, &world_.empty_group);
    groups = directory_.data();
}

group& column::open_group(std::uint32_t index) {
    if (uses_group(index)) return *groups[index];
    if (uniform) list_blocks(index);
    groups[index] = ::new (world_.memory().allocate(sizeof(group), alignof(group))) group;
    ++open_groups_;
    return *groups[index];
}

void column::free_group(std::uint32_t index) noexcept {
    if (!uses_group(index)) return;
    world_.memory().deallocate(std::exchange(groups[index], &world_.empty_group), sizeof(group), alignof(group));
    --open_groups_;
}

void column::watch() {
    world_.columns_on.start_watching();
    if (std::exchange(watched_, true)) return;
    slow_edits = true;
    world_.note_layout();
    for_each_page([&](std::uint32_t page) { world_.columns_on.watch({page, mask(page)}); });
}

void column::set_cell(std::uint32_t page, cell to, cause why) noexcept {
    if (why == cause::edit && uniform) end_uniformity();
    const bool was_occupied = is_open(page);
    group_of(page).set_cell(page, to, block_size());
    if (kind == column_kind::living) return;
    poison_empty_slots(to);
    if (kind != column_kind::component) return;
    if (uniform) list_block(page);
    if (watched_) world_.columns_on.watch({page, to.mask});
    if (was_occupied == (to.mask != 0)) return;
    world_.columns_on.flip(page, number);
    if (was_occupied) world_.note_layout();
}

void column::poison_empty_slots(const cell& page) const noexcept {
    if (!poisons_memory || !poisoned || page.data == nullptr) return;
    unpoison_page(*this, page);
    for_each_bit_run(~page.mask,
                     [&](unsigned first, unsigned count) { set_poisoned(at(page, first), count * size_, true); });
}

void unpoison_page(const page_table& table, const cell& page) noexcept {
    if (page.data != nullptr) set_poisoned(page.data, static_cast<const column&>(table).block_size(), false);
}

void column::free_data(void* data) noexcept {
    if (data == nullptr) return;
    if (boxed)
        (capacity_of(data) == short_list ? short_lists_ : long_lists_).give_back(data);
    else
        values_.give_back(data);
}

void* column::with_room_for_a_box(const cell& page) {
    const auto count = static_cast<std::uintptr_t>(std::popcount(page.mask));
    if (page.data != nullptr && count < capacity_of(page.data)) return page.data;
    void* list = page.data == nullptr ? short_lists_.take() : long_lists_.take();
    if (page.data != nullptr) std::memcpy(list, page.data, (1 + count) * sizeof(void*));
    capacity_of(list) = page.data == nullptr ? short_list : page_slots;
    free_data(page.data);
    return list;
}

cell column::with_value(cell page, unsigned slot, const value_source& from) {
    void* const taken = boxed || page.data == nullptr ? values_.take() : nullptr;
    scope_guard give_back{[&] {
        if (taken != nullptr) values_.give_back(taken);
    }};
    if (boxed) {
        construct_from(type, taken, from);
        scope_guard undo{[&] { destroy_value(type, taken); }};
        page.data = with_room_for_a_box(page);
        undo.dismiss();
        void** place = &box_at(page.data, page.mask, slot);
        std::memmove(static_cast<void*>(place + 1), static_cast<void*>(place), bytes_of_boxes(page.mask, slot));
        *place = taken;
    } else {
        if (taken != nullptr) page.data = taken;
        set_poisoned(at(page, slot), size_, false);
        construct_from(type, at(page, slot), from);
    }
    give_back.dismiss();
    return {page.mask | bit_at(slot), page.data};
}

void column::erase_value(std::uint32_t page, unsigned slot, cause why) noexcept {
    const cell old = cell_of(page);
    const std::uint64_t rest = old.mask & ~bit_at(slot);
    void* const value = at(old, slot);
    if (boxed) {
        void** place = &box_at(old.data, rest, slot);
        std::memmove(static_cast<void*>(place), static_cast<void*>(place + 1), bytes_of_boxes(rest, slot));
    }
    set_cell(page, {rest, rest != 0 ? old.data : nullptr}, why);
    if (poisoned) set_poisoned(value, size_, false);
    destroy_value(type, value);
    if (poisoned) set_poisoned(value, size_, true);
    if (boxed) values_.give_back(value);
    if (rest == 0) free_data(old.data);
}

void column::insert(std::uint32_t page, std::uint64_t slot_bits, const value_source& from, cause why) {
    const cell& target = open_group(page / group_pages).cell_at(page);
    if (bits_suffice) {
        const cell next{target.mask | slot_bits, tag || target.data != nullptr ? target.data : values_.take()};
        set_cell(page, next, why);
        if (!tag) fill_trivial(static_cast<std::byte*>(next.data), size_, slot_bits, from);
    } else {
        const guard_scope user_code({access_guard::kind::lifetime, &world_});
        scope_guard undo{[&] { erase(page, slot_bits, why); }};
        for_each_bit(slot_bits, [&](unsigned slot) { set_cell(page, with_value(target, slot, from), why); });
        undo.dismiss();
    }
    if (hooks.index != nullptr) hooks.index->after_insert({page, slot_bits});
}

void column::replace(std::uint32_t index, const value_source& from) {
    const page_slots_ref where{index / page_slots, bit_at(index)};
    void* to = edit(index);
    if (hooks.index != nullptr) hooks.index->before_erase(where);
    const scope_guard index_again{[&] {
        if (hooks.index != nullptr) hooks.index->after_insert({where.page, where.slot_bits & mask(where.page)});
    }};
    if (type.life.trivial) {
        if (!tag) copy_bytes(to, from.value, size_);
        return;
    }
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    if (from.move && type.life.move_assign != nullptr) {
        type.life.move_assign(to, const_cast<void*>(from.value));
    } else if (type.life.assign != nullptr) {
        type.life.assign(to, from.value);
    } else {
        // Without assignment the value is built anew. If that throws, the entity is left without one. Its memory is
        // the last that the pool got back, so the value keeps its address.
        erase_value(where.page, index % page_slots, cause::edit);
        set_cell(where.page, with_value(cell_of(where.page), index % page_slots, from), cause::edit);
    }
}

void column::erase(std::uint32_t page, std::uint64_t slot_bits, cause why) noexcept {
    const cell old = cell_of(page);
    slot_bits &= old.mask;
    if (slot_bits == 0) return;
    if (hooks.index != nullptr) hooks.index->before_erase({page, slot_bits});
    if (bits_suffice) {
        const std::uint64_t rest = old.mask & ~slot_bits;
        set_cell(page, {rest, rest != 0 ? old.data : nullptr}, why);
        if (rest == 0) free_data(old.data);
    } else {
        const guard_scope user_code({access_guard::kind::lifetime, &world_});
        for_each_bit(slot_bits, [&](unsigned slot) { erase_value(page, slot, why); });
    }
}

void column::open_page(std::uint32_t page) {
    group& pages = open_group(page / group_pages);
    set_cell(page, {1, tag ? nullptr : values_.take()}, cause::lifecycle);
    pages.set_mask(pages.cell_at(page), page, 0, true);
}

void column::close_if_empty(std::uint32_t page) noexcept {
    const cell old = cell_of(page);
    if (old.mask != 0) return;
    set_cell(page, {}, cause::lifecycle);
    free_data(old.data);
}

void column::clear() noexcept {
    if (kind != column_kind::marks) return for_each_page([&](std::uint32_t page) { erase(page, all_bits); });
    // Marks are cleared after each run of their reader, and which groups have any cannot be predicted.
    for (std::uint32_t base = 0; base < group_count(); base += 64) {
        std::uint64_t marked = 0;
        for (std::uint32_t g = base; g != std::min(base + 64, group_count()); ++g)
            marked |= std::uint64_t{groups[g]->occupied() != 0} << (g - base);
        for_each_bit(marked, [&](unsigned at) {
            group& pages = *groups[base + at];
            for_each_bit(pages.occupied(), [&](unsigned page) { pages.set_cell(page, {}, 0); });
        });
    }
}

cell column::build_page(std::uint64_t slot_bits, const void* values) {
    if (tag || slot_bits == 0) return {slot_bits, nullptr};
    if (values == nullptr) return {slot_bits, values_.take()};
    cell page{};
    scope_guard undo{[&] { drop_page(page); }};
    std::size_t packed = 0;
    for_each_bit(slot_bits, [&](unsigned slot) {
        page = with_value(page, slot, {static_cast<const std::byte*>(values) + (boxed ? packed++ : slot) * size_});
    });
    undo.dismiss();
    return page;
}

cell column::copy_page(const cell& from) {
    if (boxed) {
        cell page{};
        scope_guard undo{[&] { drop_page(page); }};
        for_each_bit(from.mask, [&](unsigned slot) { page = with_value(page, slot, {at(from, slot)}); });
        undo.dismiss();
        return page;
    }
    const cell page = build_page(from.mask, bits_suffice ? nullptr : from.data);
    if (bits_suffice && page.data != nullptr) copy_block(page.data, from.data, block_size());
    return page;
}

cell column::move_to_page(std::uint64_t slot_bits, const void* values) {
    cell page{};
    scope_guard undo{[&] { drop_page(page); }};
    std::size_t packed = 0;
    for_each_bit(slot_bits, [&](unsigned slot) {
        page = with_value(page, slot, {static_cast<const std::byte*>(values) + packed++ * size_, true});
    });
    undo.dismiss();
    return page;
}

void column::drop_page(const cell& page) noexcept {
    if (!bits_suffice)
        for_each_bit(page.mask, [&](unsigned slot) {
            destroy_value(type, at(page, slot));
            if (boxed) values_.give_back(at(page, slot));
        });
    free_data(page.data);
}

cell column::swap_in(std::uint32_t page, const cell& next) noexcept {
    const cell old = cell_of(page);
    if (hooks.index != nullptr) hooks.index->before_erase({page, old.mask});
    set_cell(page, next, cause::lifecycle);
    if (hooks.index != nullptr) hooks.index->after_insert({page, next.mask});
    return old.data != next.data ? old : cell{};
}

void column::flush_dirty(open_writes mode) noexcept {
    // Only these can be in a primed spawn plan. The others are flushed by systems that run side by side.
    if (!watched_ && (kind == column_kind::component || kind == column_kind::living)) world_.note_layout();
    if (open_groups_ == 0) return;
    if (by_field) by_field->return_dirty_bits();
    for (group* pages : directory_) pages->flush_dirty(mode);
}

} // namespace takt::detail
