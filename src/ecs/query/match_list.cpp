#include "ecs/registry.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail {
namespace {

// Destroys the copies at the places below `end`.
void destroy_copies_below(const match_list& in, const type_info& type, std::size_t end) noexcept {
    for (std::size_t place = 0; place != end; ++place)
        if ((in.pages()[place / page_slots].mask & bit_at(place)) != 0)
            destroy_value(type, static_cast<std::byte*>(in.values()) + place * type.size);
}

} // namespace

raw_buffer::~raw_buffer() {
    if (data_ != nullptr) memory_->deallocate(data_, size_, alignment_);
}

void* raw_buffer::room(std::size_t size, std::size_t alignment) {
    if (size <= size_ && alignment <= alignment_) return data_;
    size = std::max({size, size_ + size_ / 2, alignment});
    alignment = std::max(alignment, alignment_);
    if (void* old = std::exchange(data_, memory_->allocate(size, alignment)))
        memory_->deallocate(old, size_, alignment_);
    size_ = size;
    alignment_ = alignment;
    return data_;
}

match_buffers& match_pool::lend(const void* user) {
    const std::lock_guard lock(mutex_);
    std::pmr::memory_resource& memory = *all_.get_allocator().resource();
    const auto free = std::ranges::find_if(all_, [&](const auto& each) { return each->user == user && !each->lent; });
    match_buffers& found =
        free != all_.end() ? **free : *all_.emplace_back(make_owned<match_buffers>(memory, memory, user));
    found.lent = true;
    return found;
}

void match_pool::take_back(match_buffers& lent) noexcept {
    const std::lock_guard lock(mutex_);
    lent.lent = false;
}

void match_pool::shrink() noexcept {
    const std::lock_guard lock(mutex_);
    std::erase_if(all_, [](const owned<match_buffers>& each) { return !each->lent; });
}

match_list::match_list(const tables& found, const page_table* only_with, const void* user, std::size_t value_size,
                       std::size_t value_alignment)
    : world_(found.source->world), buffers_(&registry_of(*world_).matches.lend(user)), page_end_(world_->page_end) {
    scope_guard give_back{[&] { registry_of(*world_).matches.take_back(*buffers_); }};
    auto* ranks = buffers_->ranks.room_for<std::uint32_t>(page_end_);
    std::fill_n(ranks, page_end_, no_page);
    buffers_->pages.clear();
    for (std::uint32_t base = 0; base < page_end_; base += group_pages)
        for_each_bit(found.candidates(base / group_pages), [&](unsigned at) {
            const std::uint32_t page = base + at;
            const std::uint64_t mask =
                found.match(page) & (only_with != nullptr ? only_with->cell_of(page).mask : all_bits);
            if (mask == 0) return;
            ranks[page] = static_cast<std::uint32_t>(buffers_->pages.size());
            buffers_->pages.push_back({page, mask});
            size_ += mask == all_bits ? page_slots : static_cast<std::size_t>(std::popcount(mask));
        });
    pages_ = buffers_->pages;
    ranks_ = ranks;

    auto* generations = buffers_->generations.room_for<std::uint32_t>(pages_.size() * page_slots);
    generations_ = generations;
    for (const matched_page& listed : pages_) {
        std::copy_n(world_->generations + std::size_t{listed.number} * page_slots, page_slots, generations);
        for_each_bit(~listed.mask, [&](unsigned slot) { generations[slot] = dead_bit; });
        generations += page_slots;
    }
    values_ = buffers_->values.room(pages_.size() * page_slots * value_size, value_alignment);
    give_back.dismiss();
}

match_list::~match_list() { registry_of(*world_).matches.take_back(*buffers_); }

void copy_values(const match_list& into, const store& world, const type_info& type) {
    const auto& from = *static_cast<const column*>(find_table(world, type));
    check_read(from, type);
    auto* to = static_cast<std::byte*>(into.values());
    if (from.tag) return;
    if (from.bits_suffice) {
        for (const matched_page& listed : into.pages()) {
            const cell& page = from.cell_of(listed.number);
            for_each_bit_run(from.poisoned ? listed.mask : all_bits, [&](unsigned first, unsigned count) {
                std::memcpy(to + std::size_t{first} * type.size, from.at(page, first), std::size_t{count} * type.size);
            });
            to += from.block_size();
        }
        return;
    }
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    std::size_t place = 0;
    scope_guard undo{[&] { destroy_copies_below(into, type, place); }};
    for (const matched_page& listed : into.pages())
        for_each_bit(listed.mask, [&](unsigned slot) {
            place = into.place_of(listed.number * page_slots + slot);
            copy_construct(type, to + place * type.size, from.at(from.cell_of(listed.number), slot));
        });
    undo.dismiss();
}

void destroy_copies(const match_list& in, const store& world, const type_info& type) noexcept {
    if (type.life.trivial) return;
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    destroy_copies_below(in, type, in.pages().size() * page_slots);
}

} // namespace takt::detail
