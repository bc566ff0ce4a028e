#include "command_batch.hpp"
#include "ecs/edit/edit.hpp"

#include <takt/base/detail/prefetch.hpp>
#include <takt/base/detail/without_throwing.hpp>
#include <takt/jobs/executor.hpp>

#include <atomic>

// The third step of a `command_batch`, on all threads. They neither allocate nor free: a page that they empty stays
// open, and a command that needs a new page stays on its list. The caller sees to both afterwards.
namespace takt::detail {

void command_batch::finish_run(const run& taken) {
    if (regions_in_run_ == 0) return close_empty_pages();
    const std::size_t first = lowest_bit(regions_in_run_);
    const std::size_t count = static_cast<std::size_t>(std::bit_width(regions_in_run_)) - first;
    std::atomic<std::uint64_t> unfinished{0};
    const auto edit = [&](std::size_t i) {
        if (!edit_region(taken, first + i)) unfinished.fetch_or(bit_at(first + i), std::memory_order_relaxed);
    };
    // A host's scheduler may fail to start its tasks, and the ids have changed already. A region that is edited again
    // has only its leftovers.
    if (taken.first == taken.last || !without_throwing([&] { world_.pool->parallel_for(count, edit); }))
        for_each_bit(regions_in_run_ >> first, edit);
    close_empty_pages();
    for_each_bit(unfinished.load(std::memory_order_relaxed), [&](unsigned region) { apply_leftovers(taken, region); });
}

// The lists of the chunks are about entities that lived before the run. One that is alive now has been so throughout,
// and had no step. For any other, the commands would have left no trace.
bool command_batch::edit_region(const run& taken, std::size_t region) noexcept {
    bool finished = true;
    const auto keep = [&](offset*& last, offset number, offset& link) {
        *std::exchange(last, &link) = number;
        finished = false;
    };
    for (offset at = first_step_[region]; at != sorted_chunk::none; at = steps_[at].next) {
        prefetch(&steps_[at], 256);
        const auto& [record, plan, who, next] = steps_[at];
        for (std::uint32_t i = 0; plan != nullptr && i != plan->count; ++i)
            if (const column& values = column_in(*plan, i); values.erases_by_mask() && !values.tag)
                prefetch_for_writing(values.at(who.index()), 0);
    }
    offset* last = &first_step_[region];
    for (offset at = *last; at != sorted_chunk::none; at = steps_[at].next)
        if (!edit_by_step(steps_[at])) keep(last, at, steps_[at].next);
    *last = sorted_chunk::none;

    for (std::size_t number = taken.first; number <= taken.last; ++number) {
        if ((regions_in_chunk_[number] & bit_at(region)) == 0) continue;
        sorted_chunk& sorted = sorted_[number];
        const std::byte* const begin = chunks_[number]->begin();
        const offset end = number == taken.last ? taken.end : sorted_chunk::none;
        last = &sorted.first[region];
        for (offset at = *last; at < end; at = sorted.after(at)) {
            const auto e = number_at<entity>(begin + at + command_target_offset);
            if (world_.alive(e) && !edit_by_mask(begin + at, e.index())) keep(last, at, sorted.after(at));
        }
        *last = sorted_chunk::none;
    }
    return finished;
}

bool command_batch::edit_by_step(const step& todo) noexcept {
    const std::uint32_t index = todo.who.index();
    if (todo.record == nullptr) {
        world_.for_each_column_on(index / page_slots, [&](const column& values) {
            if (values.erases_by_mask() && !values.take_by_mask(index)) note_maybe_empty(index / page_slots);
        });
        return true;
    }
    if (todo.plan == nullptr) return edit_by_mask(todo.record, index);
    set_spawned(todo.record, todo.who);
    const std::byte* value = todo.record + command_values_offset;
    for (std::uint32_t i = 0; i != todo.plan->count; ++i) {
        const column& values = column_in(*todo.plan, i);
        if (values.erases_by_mask()) values.put_by_mask(index, value);
        value += values.tag ? 0 : values.type.size;
    }
    return true;
}

// False on a page that is not open. That holds for all of step 3, so the commands on one value stay in order.
TAKT_DETAIL_INLINE bool command_batch::edit_by_mask(const std::byte* record, std::size_t index) noexcept {
    const command_kind& kind = *kind_at(record);
    const column& values = *column_of(world_, kind);
    if (!values.is_open(index / page_slots)) [[unlikely]]
        return false;
    if (!values.set_by_mask(index, kind.form == command_form::add, record + command_values_offset)) [[unlikely]]
        note_maybe_empty(index / page_slots);
    return true;
}

void command_batch::close_empty_pages() noexcept {
    for (std::uint32_t g = 0; g != world_.group_count(); ++g) {
        if (world_.work.maybe_empty[g] == 0) continue;
        for_each_bit(std::exchange(world_.work.maybe_empty[g], 0), [&](unsigned at) {
            const std::uint32_t page = g * group_pages + at;
            world_.for_each_column_on(page, [&](column& values) { values.close_if_empty(page); });
        });
    }
}

void command_batch::apply_leftovers(const run& taken, std::size_t region) {
    for (offset at = first_step_[region]; at != sorted_chunk::none; at = steps_[at].next)
        apply_one(world_, steps_[at].record);
    for (std::size_t number = taken.first; number <= taken.last; ++number) {
        if ((regions_in_chunk_[number] & bit_at(region)) == 0) continue;
        for (offset at = sorted_[number].first[region]; at != sorted_chunk::none; at = sorted_[number].after(at))
            apply_one(world_, chunks_[number]->begin() + at);
    }
}

} // namespace takt::detail
