#include "compaction_plan.hpp"

#include <algorithm>
#include <numeric>

namespace takt::detail {
namespace {

template <class Visit>
void for_each_index(const column& values, Visit visit) {
    values.for_each_page([&](std::uint32_t page) {
        for_each_bit(values.mask(page), [&](unsigned slot) { visit(page * page_slots + slot); });
    });
}

// For each index, a number that is equal for the entities of one shape with the same state components. Each column in
// turn splits the sets so far in two. The numbers themselves mean nothing, and there are fewer than `count`.
std::vector<std::size_t> find_sets(const registry& world, std::size_t& count) {
    std::vector<std::size_t> sets(std::size_t{world.page_end} * page_slots);
    for_each_index(world.living_column(),
                   [&](std::uint32_t index) { sets[index] = world.pages[index / page_slots].shape; });
    std::vector<std::size_t> split_off(world.ids.shape_count());
    for (const column* values : world.types.columns()) {
        if (values->kind != column_kind::component || !values->state) continue;
        const std::size_t first_new = split_off.size();
        for_each_index(*values, [&](std::uint32_t index) {
            std::size_t& set = sets[index];
            if (split_off[set] < first_new) {
                split_off[set] = split_off.size();
                split_off.push_back(0);
            }
            set = split_off[set];
        });
    }
    count = split_off.size();
    return sets;
}

// The indices of the living, in the order that they will have.
std::vector<std::uint32_t> packed_order(const registry& world) {
    std::size_t set_count = 0;
    const std::vector<std::size_t> sets = find_sets(world, set_count);
    std::vector<std::size_t> starts(set_count); // at first the sizes
    std::vector<std::uint32_t> firsts;          // of each set
    std::vector<std::uint32_t> first_page(world.ids.shape_count(), no_page);
    const auto first_page_of = [&](std::uint32_t index) -> auto& {
        return first_page[world.pages[index / page_slots].shape];
    };
    for_each_index(world.living_column(), [&](std::uint32_t index) {
        if (starts[sets[index]]++ != 0) return;
        firsts.push_back(index);
        first_page_of(index) = std::min(first_page_of(index), index / page_slots);
    });
    std::ranges::sort(firsts, {}, [&](std::uint32_t index) { return std::pair{first_page_of(index), index}; });
    std::size_t next = 0;
    for (const std::uint32_t index : firsts) next += std::exchange(starts[sets[index]], next);

    std::vector<std::uint32_t> order(world.size);
    for_each_index(world.living_column(), [&](std::uint32_t index) { order[starts[sets[index]]++] = index; });
    return order;
}

} // namespace

compaction_plan::compaction_plan(const registry& world) : world_(world) {
    remap.moves_.resize(std::size_t{world.page_end} * page_slots);
    while (page_end() != world.page_end) add_page();
    std::uint32_t next = 0;
    std::uint32_t last_shape = 0;
    for (const std::uint32_t index : packed_order(world)) {
        const std::uint32_t shape = world.pages[index / page_slots].shape;
        if (std::exchange(last_shape, shape) != shape) next = (next + page_slots - 1) / page_slots * page_slots;
        next = place(world.entity_at(index), next, shape) + 1;
    }
}

void compaction_plan::add_page() {
    const std::size_t first = generations.size();
    world_.ids.require_ids(first + page_slots);
    for (std::size_t index = first; index != first + page_slots; ++index)
        generations.push_back(index < world_.capacity ? world_.generations[index] | dead_bit : dead_bit);
    sources.resize(generations.size(), no_page);
    shapes.push_back(0);
}

// An entity that stays keeps its handle. Any other takes the next generation of its slot, so all old handles to that
// slot stay stale, and it passes over a slot that has none left.
std::uint32_t compaction_plan::place(entity e, std::uint32_t next, std::uint32_t shape) {
    for (;; ++next) {
        if (next == generations.size()) add_page();
        if (next == e.index() || generations[next] != ~std::uint32_t{0}) break;
    }
    sources[next] = e.index();
    shapes[next / page_slots] = shape;
    generations[next] &= ~dead_bit;
    if (next != e.index()) {
        remap.moves_[e.index()] = {entity_maker::make(next, ++generations[next]), e.generation()};
        ++remap.size_;
    }
    return next;
}

} // namespace takt::detail
