#include "ecs/registry.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

// Most pages of a rare component hold one or two values, so they start with a short list.
constexpr std::uintptr_t short_list = 3;

std::uintptr_t& capacity_of(void* list) noexcept { return *static_cast<std::uintptr_t*>(list); }

std::size_t value_alignment(const type_info& type, bool boxed) noexcept {
    return boxed ? type.alignment : std::max<std::size_t>(type.alignment, 64);
}

void construct_from(const type_info& type, void* at, const value_source& from) {
    if (from.move)
        move_construct(type, at, const_cast<void*>(from.value));
    else
        copy_construct(type, at, from.value);
}

void fill_trivial(std::byte* block, std::size_t size, std::uint64_t slot_bits, const value_source& from) noexcept {
    if (slot_bits == all_bits && from.full_page != nullptr)
        std::memcpy(block, from.full_page, size * page_slots);
    else
        for_each_bit(slot_bits, [&](unsigned slot) { std::memcpy(block + slot * size, from.value, size); });
}

} // namespace

void copy_construct(const type_info& type, void* at, const void* from) {
    if (type.life.trivial)
        std::memcpy(at, from, type.size);
    else
        type.life.copy(at, from);
}

void move_construct(const type_info& type, void* at, void* from) {
    if (type.life.trivial)
        std::memcpy(at, from, type.size);
    else
        type.life.move(at, from);
}

void destroy_value(const type_info& type, void* at) noexcept {
    if (!type.life.trivial) type.life.destroy(at);
}

column::column(registry& world, const type_info& of, column_kind purpose, std::string_view called, bool is_state)
    : type(of), kind(purpose), state(is_state), boxed(has_trait(of.traits, trait::boxed) && !of.life.empty),
      tag(of.life.empty), bits_suffice(of.life.trivial && !boxed),
      number(static_cast<std::uint32_t>(world.columns.size())), name(called, &world.memory()), world_(world),
      size_(of.size), directory_(&world.memory()), blocks_(&world.memory()),
      values_(world.memory(), boxed ? size_ : size_ * page_slots, value_alignment(of, boxed)),
      short_lists_(world.memory(), (1 + short_list) * sizeof(void*), alignof(void*)),
      long_lists_(world.memory(), (1 + page_slots) * sizeof(void*), alignof(void*)) {
    signature = bit_at(number % 63); // the top bit only says that a loop is running
    uniform = kind == column_kind::component && state && bits_suffice && !tag && of.id.role == ordinary_role;
    reserve_groups(world.capacity / page_slots / group_pages);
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
    groups[index] = ::new (world_.memory().allocate(sizeof(group), alignof(group))) group(blank_group);
    ++open_groups_;
    return *groups[index];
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

void column::free_group(std::uint32_t index) noexcept {
    if (!uses_group(index)) return;
    group* unused = std::exchange(groups[index], &world_.empty_group);
    --open_groups_;
    if (unused->hashes != nullptr)
        world_.memory().deallocate(unused->hashes, (group_pages + 1) * sizeof(std::uint64_t), alignof(std::uint64_t));
    world_.memory().deallocate(unused, sizeof(group), alignof(group));
}

void column::put_cell(std::uint32_t page, cell to) noexcept {
    group& pages = group_of(page);
    const unsigned at = page % group_pages;
    pages.cells[at].mask = to.mask;
    pages.cells[at].data = to.data;
    pages.note_fullness(page);
    const auto address = [&](unsigned of) { return reinterpret_cast<std::uintptr_t>(pages.cells[of].data); };
    pages.adjoining &= ~(std::uint64_t{3} << at);
    if (at != 0 && address(at) - address(at - 1) == size_ * page_slots) pages.adjoining |= bit_at(at);
    if (at != group_pages - 1 && address(at + 1) - address(at) == size_ * page_slots) pages.adjoining |= bit_at(at + 1);
    list_block(page);
}

void column::set_cell(std::uint32_t page, cell to) noexcept {
    group& pages = group_of(page);
    put_cell(page, to);
    pages.written |= bit_at(page);
    if (((pages.occupied & bit_at(page)) != 0) == (to.mask != 0)) return;
    pages.occupied ^= bit_at(page);
    if (kind != column_kind::component) return;
    world_.columns_on.flip(page, number);
    if (to.mask == 0) world_.note_layout();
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

void column::insert_one(cell& page, unsigned slot, const value_source& from) {
    if (boxed) {
        page.data = with_room_for_a_box(page);
        void* box = values_.take();
        scope_guard give_back{[&] { values_.give_back(box); }};
        construct_from(type, box, from);
        give_back.dismiss();
        void** place = &box_at(page.data, page.mask, slot);
        std::memmove(static_cast<void*>(place + 1), static_cast<void*>(place),
                     static_cast<std::size_t>(std::popcount(page.mask >> slot)) * sizeof(void*));
        *place = box;
    } else {
        if (page.data == nullptr) page.data = values_.take();
        construct_from(type, at(page, slot), from);
    }
    page.mask |= bit_at(slot);
}

void column::erase_one(cell& page, unsigned slot) noexcept {
    void* value = at(page, slot);
    page.mask &= ~bit_at(slot);
    if (boxed) {
        void** place = &box_at(page.data, page.mask, slot);
        std::memmove(static_cast<void*>(place), static_cast<void*>(place + 1),
                     static_cast<std::size_t>(std::popcount(page.mask >> slot)) * sizeof(void*));
    }
    destroy_value(type, value);
    if (boxed) values_.give_back(value);
}

void column::insert(std::uint32_t page, std::uint64_t slot_bits, const value_source& from) {
    cell& target = open_group(page / group_pages).cells[page % group_pages];
    if (bits_suffice) {
        if (!tag) {
            if (target.data == nullptr) target.data = values_.take();
            fill_trivial(static_cast<std::byte*>(target.data), size_, slot_bits, from);
        }
        set_cell(page, {target.mask | slot_bits, target.data});
        return;
    }
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    scope_guard undo{[&] { erase(page, slot_bits); }};
    for_each_bit(slot_bits, [&](unsigned slot) { insert_one(target, slot, from); });
    undo.dismiss();
    set_cell(page, target);
}

void column::replace(std::uint32_t index, const value_source& from) {
    const std::uint32_t page = index / page_slots;
    void* to = at(index);
    group_of(page).written |= bit_at(page);
    if (type.life.trivial) {
        if (!tag) std::memcpy(to, from.value, size_);
        return;
    }
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    if (from.move && type.life.move_assign != nullptr) {
        type.life.move_assign(to, const_cast<void*>(from.value));
    } else if (type.life.assign != nullptr) {
        type.life.assign(to, from.value);
    } else {
        // Without assignment the value is built anew in place. If that throws, the entity is left without one.
        cell& target = cell_of(page);
        scope_guard publish{[&] { erase(page, 0); }};
        group_of(page).full &= ~bit_at(page);
        erase_one(target, index % page_slots);
        insert_one(target, index % page_slots, from);
    }
}

void column::erase(std::uint32_t page, std::uint64_t slot_bits) noexcept {
    cell& target = cell_of(page);
    if (bits_suffice) {
        if ((target.mask & slot_bits) == 0) return;
        target.mask &= ~slot_bits;
    } else {
        if (target.data == nullptr) return;
        group_of(page).full &= ~bit_at(page); // a destructor may run a query
        const guard_scope user_code({access_guard::kind::lifetime, &world_});
        for_each_bit(target.mask & slot_bits, [&](unsigned slot) { erase_one(target, slot); });
    }
    if (target.mask == 0) free_data(std::exchange(target.data, nullptr));
    set_cell(page, target);
}

void column::clear() noexcept {
    for_each_page([&](std::uint32_t page) { erase(page, all_bits); });
}

cell column::build_page(std::uint64_t slot_bits, const void* values) {
    if (tag || slot_bits == 0) return {slot_bits, nullptr};
    if (values == nullptr) return {slot_bits, values_.take()};
    cell page{};
    scope_guard undo{[&] { drop_page(page); }};
    std::size_t packed = 0;
    for_each_bit(slot_bits, [&](unsigned slot) {
        insert_one(page, slot, {static_cast<const std::byte*>(values) + (boxed ? packed++ : slot) * size_});
    });
    undo.dismiss();
    return page;
}

cell column::copy_page(const cell& from) {
    if (boxed) {
        cell page{};
        scope_guard undo{[&] { drop_page(page); }};
        for_each_bit(from.mask, [&](unsigned slot) { insert_one(page, slot, {at(from, slot)}); });
        undo.dismiss();
        return page;
    }
    const cell page = build_page(from.mask, bits_suffice ? nullptr : from.data);
    if (bits_suffice && page.data != nullptr) std::memcpy(page.data, from.data, size_ * page_slots);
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

void column::flush_dirty() noexcept {
    // Only these can be in a primed spawn plan. The others are sealed by systems that run side by side.
    if (!watched && (kind == column_kind::component || kind == column_kind::living)) world_.note_layout();
    for (group* pages : directory_) {
        if (pages->written == 0) continue;
        pages->unsaved |= pages->written;
        pages->unhashed |= pages->written;
        pages->uncompared |= std::exchange(pages->written, 0);
    }
}

void column::shrink() {
    std::size_t blocks = 0;
    std::size_t long_count = 0;
    std::size_t short_count = 0;
    for (std::uint32_t g = 0; g != group_count(); ++g)
        if (groups[g]->occupied == 0) free_group(g);
    drop_block_list();
    const auto open = std::ranges::find_if(directory_, [](const group* pages) { return pages->occupied != 0; });
    if (uniform && open != directory_.end()) list_blocks(static_cast<std::uint32_t>(open - directory_.begin()));
    if (tag || !(type.life.trivial || type.life.moves_without_throwing)) return;
    for_each_page([&](std::uint32_t page) {
        blocks += boxed ? static_cast<std::size_t>(std::popcount(mask(page))) : 1;
        if (boxed) ++(capacity_of(cell_of(page).data) == short_list ? short_count : long_count);
    });

    // Everything is allocated first, so that the moving cannot fail half way.
    block_pool values(world_.memory(), values_.block_size(), value_alignment(type, boxed));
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
        put_cell(page, moved);
    });
    values_.swap(values);
    short_lists_.swap(short_lists);
    long_lists_.swap(long_lists);
}

std::size_t column::bytes() const noexcept {
    return values_.bytes() + short_lists_.bytes() + long_lists_.bytes() + open_groups_ * sizeof(group) +
           (group_count() + blocks_.size()) * sizeof(void*);
}

} // namespace takt::detail
