#include "command_batch.hpp"

#include "ecs/edit/edit.hpp"
#include <takt/base/detail/prefetch.hpp>
#include <takt/base/detail/without_throwing.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>

namespace takt::detail {

// The lists are large, and each part is written before it is read.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init)
command_batch::command_batch(registry& world) noexcept : world_(world), slow_columns_(&world.memory()) {}

bool command_batch::suits(const registry& world, chunk* first) noexcept {
    constexpr std::size_t fewest_bytes = std::size_t{24} << 10;
    if (world.pool == nullptr || this_thread.innermost != nullptr || world.observers.running()) return false;
    std::size_t bytes = 0;
    for (; first != nullptr && bytes < fewest_bytes; first = first->next) bytes += bytes_in(*first);
    return bytes >= fewest_bytes && world.pool->thread_count() > 1;
}

void command_batch::apply(command_cursor& cursor) {
    while (cursor.current != nullptr) {
        const std::size_t count = sort_chunks(cursor.current);
        for (std::size_t next = 0; next != count; ++next) {
            if (sorted_[next].end != 0) {
                if (next != 0 && find_slow_columns()) break; // a command has connected an observer: sort again
                const run taken = take_run(next, count);
                next = taken.last;
                cursor.current = chunks_[next];
                cursor.at = cursor.current->begin() + taken.end;
                finish_run(taken);
            }
            cursor.finish_chunk(&world_);
        }
    }
}

std::size_t command_batch::sort_chunks(chunk* first) {
    find_slow_columns();
    cut_ = regions(world_);
    std::size_t count = 0;
    for (; first != nullptr && count != most_chunks; first = first->next) chunks_[count++] = first;
    world_.pool->parallel_for(
        count, [&](std::size_t i) { regions_in_chunk_[i] = sorted_[i].sort(world_, *chunks_[i], cut_); });
    for (std::size_t i = 0; i != count; ++i) prefetch(&sorted_[i]);
    has_pending_ = std::ranges::any_of(std::span(sorted_).first(count), &sorted_chunk::has_pending);
    return count;
}

// True if there are new ones. None is taken off the list, since one too many only costs time.
bool command_batch::find_slow_columns() {
    bool found = false;
    for (const column* values : world_.types.columns()) {
        if (values->erases_by_mask() || values->kind != column_kind::component) continue;
        const std::size_t word = values->number / 64;
        if (word >= slow_columns_.size()) slow_columns_.resize(word + 1);
        found = found || (slow_columns_[word] & bit_at(values->number)) == 0;
        slow_columns_[word] |= bit_at(values->number);
    }
    return found;
}

command_batch::run command_batch::take_run(std::size_t first, std::size_t count) noexcept {
    regions_in_run_ = step_count_ = 0;
    for (std::size_t region = 0; region != regions::most; ++region) last_step_[region] = &first_step_[region];
    run taken{first, first, 0};
    for (;; ++taken.last) {
        const std::size_t next = taken.last + 1;
        prefetch_ahead(taken.last, count);
        taken.end = take_chunk(taken.last);
        regions_in_run_ |= regions_in_chunk_[taken.last];
        if (taken.end != bytes_in(*chunks_[taken.last]) || next == count) break;
        if (most_steps - step_count_ < sorted_[next].in_order_count) break;
    }
    for (offset* link : last_step_) *link = sorted_chunk::none;
    world_.note_change();
    return taken;
}

// What another core has just had takes long to arrive.
void command_batch::prefetch_ahead(std::size_t number, std::size_t count) const noexcept {
    if (number + 2 < count) {
        const sorted_chunk& later = sorted_[number + 2];
        for (std::size_t i = 0; i < later.in_order_count; i += 4) prefetch(&later.in_order[i], 48);
    }
    if (number + 1 == count) return;
    const sorted_chunk& next = sorted_[number + 1];
    for (const sorted_chunk::ordered& command : std::span(next.in_order).first(next.in_order_count)) {
        const std::uint32_t index =
            entity::from_bits(command.form == command_form::destroy ? command.target : 0).index();
        if (index >= world_.capacity) continue;
        prefetch_for_writing(&world_.generations[index], 0);
        prefetch_for_writing(&world_.pages[index / page_slots], 0);
        prefetch_for_writing(&world_.living->cell_of(index / page_slots), 0);
    }
}

// Returns how far it came. A command that throws here has changed nothing for good, and is run again on its own.
command_batch::offset command_batch::take_chunk(std::size_t number) noexcept {
    const sorted_chunk& sorted = sorted_[number];
    std::byte* const begin = chunks_[number]->begin();
    const auto take = [&](const sorted_chunk::ordered& command) {
        if (command.form == command_form::destroy) return take_destroy(entity::from_bits(command.target));
        std::byte* const record = begin + command.record;
        return command.form == command_form::spawn ? take_spawn(*command.plan, record) : take_other(record);
    };
    std::size_t done = 0;
    without_throwing([&] {
        while (done != sorted.in_order_count && step_count_ != most_steps && take(sorted.in_order[done])) ++done;
    });
    return done != sorted.in_order_count ? sorted.in_order[done].record : sorted.end;
}

void command_batch::leave(entity e, std::byte* record, const spawn_plan* plan) noexcept {
    const std::size_t region = cut_.of(e);
    step& todo = steps_[step_count_] = {record, plan, e, sorted_chunk::none};
    *std::exchange(last_step_[region], &todo.next) = static_cast<offset>(step_count_++);
    regions_in_run_ |= bit_at(region);
}

bool command_batch::take_destroy(entity e) {
    if (!world_.alive(e)) return true;
    if (world_.observers.hears_every_destroy()) return false;
    if (world_.columns_on.any_of(e.index() / page_slots, slow_columns_))
        return destroy_in_part(
            world_, e, [&](entity next) { return step_count_ != most_steps && goes_silently(next); },
            [&](entity gone) { leave(gone, nullptr, nullptr); });
    world_.columns_on.unwatch(slot_of(e));
    world_.ids.release_one(world_, e);
    leave(e, nullptr, nullptr);
    return true;
}

bool command_batch::goes_silently(entity e) const noexcept {
    const auto has = [&](const column* values) { return values != nullptr && holds(*values, e.index()); };
    for (const relation& each : world_.relations.all()) // the data of a link is the user's too
        if (!each.tag->life.trivial && (has(each.nodes) || has(each.lists))) return false;
    return world_.columns_on.all_of(e.index() / page_slots, [&](std::size_t number) {
        const column* const values = world_.types.columns()[number];
        return values->is_silent() || !has(values);
    });
}

bool command_batch::take_spawn(const spawn_plan& how, std::byte* record) {
    const std::uint32_t page = *how.open_page;
    const entity made = page != no_page && fills_by_mask(how, page)
                            ? world_.ids.claim_one(world_, page)
                            : spawn_with_new_pages(how, record + command_values_offset);
    if (!made) return false;
    if (has_pending_) set_spawned(record, made);
    leave(made, record, &how);
    return true;
}

// Opens the page in the columns that step 3 fills, and fills the others. Null if that cannot be done silently.
entity command_batch::spawn_with_new_pages(const spawn_plan& how, const std::byte* values) {
    for (std::uint32_t i = 0; i != how.count; ++i)
        if (!column_in(how, i).is_silent()) return {};
    if (!world_.ids.has_room(how.shape)) return {};
    const page_slots_ref where = world_.ids.next_slots(how.shape, 1);
    scope_guard undo{[&] {
        for (std::uint32_t i = 0; i != how.count; ++i)
            if (!column_in(how, i).erases_by_mask()) undo_insert(world_, column_in(how, i), where, cause::lifecycle);
    }};
    for (std::uint32_t i = 0; i != how.count; ++i) {
        column& into = column_in(how, i);
        if (!into.erases_by_mask()) {
            insert_components(world_, into, where, {values}, cause::lifecycle);
        } else if (!into.is_open(where.page)) {
            into.open_page(where.page);
            note_maybe_empty(where.page);
        }
        values += into.tag ? 0 : into.type.size;
    }
    undo.dismiss();
    world_.ids.claim(where, how.shape);
    return world_.entity_at(where.page * page_slots + lowest_bit(where.slot_bits));
}

// A command on an entity that these commands spawn, or in a slow column.
bool command_batch::take_other(std::byte* record) {
    if (kind_at(record)->form == command_form::destroy) return take_destroy(target_of(record));
    const column* const values = column_of(world_, *kind_at(record));
    if (values == nullptr || !values->is_silent()) return false;
    if (!values->erases_by_mask()) {
        apply_one(world_, record);
        return true;
    }
    if (values->uniform) return false;
    if (const entity e = target_of(record); world_.alive(e)) leave(e, record, nullptr);
    return true;
}

} // namespace takt::detail
