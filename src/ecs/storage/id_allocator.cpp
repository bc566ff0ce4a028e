#include "ecs/registry.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

// The generation of a dead slot that must not be used again: the next would repeat an old handle.
constexpr std::uint32_t retired = ~std::uint32_t{0};
constexpr std::size_t most_ids = 0xFFFF'F000;

[[noreturn]] void out_of_ids(std::uint32_t page_limit) {
    fail("the world has run out of entity ids: its limit is " + std::to_string(std::uint64_t{page_limit} * page_slots));
}

} // namespace

bool id_allocator::by_columns::operator()(std::span<const std::uint32_t> a,
                                          std::span<const std::uint32_t> b) const noexcept {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

id_allocator::id_allocator(registry& world, std::size_t id_limit)
    : world_(world), page_limit_(static_cast<std::uint32_t>((std::min(id_limit, most_ids) + 63) / page_slots)),
      generations_(&world.memory()), pages_(&world.memory()), used_(&world.memory()), shapes_(&world.memory()),
      shape_numbers_(&world.memory()) {
    shapes_.push_back(make_owned<shape>(world.memory(), world.memory(), std::span<const std::uint32_t>{}));
}

std::uint32_t id_allocator::shape_for(std::span<const std::uint32_t> columns) {
    if (const auto known = shape_numbers_.find(columns); known != shape_numbers_.end()) return known->second;
    auto made = make_owned<shape>(world_.memory(), world_.memory(), columns);
    made->open.reserve(world_.group_count());
    make_room(shapes_);
    shape_numbers_.emplace(made->columns, shape_count());
    shapes_.push_back(std::move(made));
    return shape_count() - 1;
}

void id_allocator::reserve_groups(std::size_t count) {
    const std::uint32_t old_pages = world_.capacity / page_slots;
    if (count * group_pages <= old_pages) return;
    const std::size_t group_limit = (page_limit_ + group_pages - 1) / group_pages;
    if (count > group_limit) out_of_ids(page_limit_);
    const auto groups =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(2 * old_pages / group_pages, count, group_limit));
    const std::uint32_t page_count = groups * group_pages;

    // Each step leaves the world valid at its old capacity.
    world_.note_change();
    generations_.resize(std::max(generations_.size(), std::size_t{page_count} * page_slots), dead_bit);
    world_.generations = generations_.data();
    pages_.resize(std::max<std::size_t>(pages_.size(), page_count), {all_bits, 0});
    world_.pages = pages_.data();
    used_.resize(std::max<std::size_t>(used_.size(), groups));
    for (const auto& each : shapes_) each->open.reserve(groups);
    world_.reserve_groups(groups);

    for (std::uint32_t page = old_pages; page != page_count; ++page) shapes_[0]->open.insert(page);
    world_.capacity = page_count * page_slots;
}

void id_allocator::require_ids(std::size_t count) const {
    if (count > id_limit()) out_of_ids(page_limit_);
}

bool id_allocator::has_room(std::uint32_t shape_number) const noexcept {
    if (shapes_[shape_number]->open.lowest() != no_page) return true;
    return std::min(shapes_[0]->open.lowest(), world_.capacity / page_slots) < page_limit_;
}

page_slots_ref id_allocator::next_slots(std::uint32_t shape_number, std::size_t count) {
    std::uint32_t page = shapes_[shape_number]->open.lowest();
    if (page == no_page) {
        const std::uint32_t& empty = shapes_[0]->open.lowest();
        if (empty == no_page) {
            const std::size_t have = world_.group_count();
            const std::size_t room = (page_limit_ + group_pages - 1) / group_pages - have;
            reserve_groups(have + std::max<std::size_t>(1, std::min(room, count / page_slots / group_pages + 1)));
        }
        page = empty;
        if (page >= page_limit_) out_of_ids(page_limit_);
        world_.living_column().open_group(page / group_pages);
    }
    std::uint64_t later = count < page_slots ? pages_[page].free : 0;
    for (; later != 0 && count != 0; --count) later &= later - 1;
    return {page, pages_[page].free & ~later};
}

void id_allocator::set_page(std::uint32_t page, std::uint64_t living, std::uint64_t free,
                            std::uint32_t shape_number) noexcept {
    page_state& now = pages_[page];
    if (living == 0) {
        shape_number = 0;
        world_.note_layout();
    }
    if (now.shape != shape_number || (now.free != 0) != (free != 0)) {
        if (now.free != 0) shapes_[now.shape]->open.erase(page);
        if (free != 0) shapes_[shape_number]->open.insert(page);
    }
    now = {free, shape_number};
    world_.living->group_of(page).set_cell(page, {living, nullptr}, 0);
}

void id_allocator::claim(page_slots_ref where, std::uint32_t shape_number) noexcept {
    std::uint32_t* generations = &generations_[std::size_t{where.page} * page_slots];
    if (where.slot_bits == all_bits) {
        for (unsigned slot = 0; slot != page_slots; ++slot) generations[slot] += 1 - dead_bit;
        world_.size += page_slots;
    } else {
        for_each_bit(where.slot_bits, [&](unsigned slot) {
            generations[slot] += 1 - dead_bit;
            ++world_.size;
        });
    }
    set_page(where.page, world_.living_column().mask(where.page) | where.slot_bits,
             pages_[where.page].free & ~where.slot_bits, shape_number);
    used_[where.page / group_pages] |= bit_at(where.page);
    world_.page_end = std::max(world_.page_end, where.page + 1);
}

void id_allocator::release(page_slots_ref where) noexcept {
    std::uint32_t* generations = &generations_[std::size_t{where.page} * page_slots];
    std::uint64_t free = pages_[where.page].free;
    for_each_bit(where.slot_bits, [&](unsigned slot) {
        generations[slot] |= dead_bit;
        if (generations[slot] != retired) free |= bit_at(slot);
        --world_.size;
    });
    const std::uint64_t living = world_.living_column().mask(where.page) & ~where.slot_bits;
    set_page(where.page, living, free, pages_[where.page].shape);
    if (living == 0 && where.page + 1 == world_.page_end) find_page_end();
}

void id_allocator::undo_claim(page_slots_ref where) noexcept {
    std::uint32_t generations[page_slots];
    std::memcpy(generations, &generations_[std::size_t{where.page} * page_slots], sizeof generations);
    for_each_bit(where.slot_bits, [&](unsigned slot) { generations[slot] -= 1 - dead_bit; });
    install(where.page, generations, pages_[where.page].shape);
    find_page_end();
}

void id_allocator::page_filled(std::uint32_t page) noexcept { shapes_[pages_[page].shape]->open.erase(page); }

void id_allocator::install(std::uint32_t page, const std::uint32_t* generations, std::uint32_t shape_number) noexcept {
    std::uint32_t* to = &generations_[std::size_t{page} * page_slots];
    if (generations != nullptr)
        std::memcpy(to, generations, page_slots * sizeof *to);
    else
        std::fill_n(to, page_slots, dead_bit);
    std::uint64_t dead = 0;
    std::uint32_t ever_used = 0;
    std::uint32_t any_bits = 0;
    for (unsigned slot = 0; slot != page_slots; ++slot) {
        ever_used |= to[slot] ^ dead_bit;
        any_bits |= to[slot];
    }
    // Only the loop above is vectorised, and it is all that a full page needs.
    bool any_retired = false;
    for (unsigned slot = 0; slot != page_slots && any_bits >= dead_bit; ++slot) {
        dead |= std::uint64_t{to[slot] >> 31} << slot;
        any_retired |= to[slot] == retired;
    }
    std::uint64_t free = dead;
    if (any_retired) for_each_bit(dead, [&](unsigned slot) { free &= to[slot] == retired ? ~bit_at(slot) : all_bits; });

    world_.size -= static_cast<std::size_t>(std::popcount(world_.living_column().mask(page)));
    world_.size += static_cast<std::size_t>(std::popcount(~dead));
    set_page(page, ~dead, free, shape_number);
    std::uint64_t& used = used_[page / group_pages];
    used = ever_used != 0 ? used | bit_at(page) : used & ~bit_at(page);
    if (dead != all_bits) world_.page_end = std::max(world_.page_end, page + 1);
}

void id_allocator::find_page_end() noexcept {
    std::uint32_t groups = (world_.page_end + group_pages - 1) / group_pages;
    while (groups != 0 && world_.living->groups[groups - 1]->occupied() == 0) --groups;
    world_.page_end = groups == 0
                          ? 0
                          : groups * group_pages -
                                static_cast<unsigned>(std::countl_zero(world_.living->groups[groups - 1]->occupied()));
}

const char* id_allocator::broken_invariant() const noexcept {
    std::size_t count = 0;
    std::uint32_t end = 0;
    for (std::uint32_t page = 0; page != world_.capacity / page_slots; ++page) {
        const page_state& state = pages_[page];
        const std::uint64_t living = world_.living_column().mask(page);
        const bool used = (used_[page / group_pages] & bit_at(page)) != 0;
        std::uint64_t alive = 0;
        std::uint64_t free = all_bits;
        for (unsigned slot = 0; used && slot != page_slots; ++slot) {
            const std::uint32_t generation = generations_[std::size_t{page} * page_slots + slot];
            if (generation < dead_bit) alive |= bit_at(slot);
            if (generation < dead_bit || generation == retired) free &= ~bit_at(slot);
        }
        if (living != alive) return "the living column follows the generations";
        if (state.free != free) return "a page's free slots follow its generations";
        if ((state.shape != 0) != (living != 0)) return "a page has a shape exactly while something lives in it";
        if (shapes_[state.shape]->open.contains(page) != (free != 0)) return "a shape lists its pages that have room";
        count += static_cast<std::size_t>(std::popcount(living));
        if (living != 0) end = page + 1;
    }
    if (count != world_.size) return "the world's size counts the living";
    return end != world_.page_end ? "the last page in use is known" : nullptr;
}

} // namespace takt::detail
