#include "page_plan.hpp"

#include "ecs/registry.hpp"
#include "jobs/first_failure.hpp"
#include "jobs/isolation.hpp"

#include <takt/jobs/executor.hpp>

namespace takt::detail {

void page_plan::clear() noexcept {
    tasks_.clear();
    columns_.clear();
}

void page_plan::make_room_for_one() {
    make_room(tasks_);
    make_room(columns_);
}

void page_plan::add(const task& more, std::size_t page_cost) {
    if (more.pages == 0) return;
    make_room_for_one();
    const std::uint32_t base = more.group_index * group_pages;
    if (tasks_.empty() || tasks_.back().values != more.values)
        columns_.push_back({more.values, tasks_.size(), 0, base + lowest_bit(more.pages), 0, 0});
    ++columns_.back().task_count;
    columns_.back().end_page = base + group_pages - static_cast<unsigned>(std::countl_zero(more.pages));
    columns_.back().cost += std::uint64_t{page_cost} * static_cast<unsigned>(std::popcount(more.pages));
    tasks_.push_back(more);
}

void page_plan::run(const store& world, function_ref<void(const share&)> work) const noexcept {
    run(world, [](const column&) { return true; }, work);
}

void page_plan::run(const store& world, choice chosen, function_ref<void(const share&)> work) const noexcept {
    std::uint64_t cost = 0;
    for (const column_tasks& each : columns_) cost += chosen(*each.values) ? each.cost : 0;
    if (cost == 0) return;
    bool done = false;
    if (cost >= registry_of(world).least_shared_bytes && world.pool != nullptr && world.pool->thread_count() > 1) {
        // A host's scheduler may give the waiting caller any other task, which must not come back into this world.
        const guard_scope busy({access_guard::kind::lifetime, &world});
        // It may also fail to start its own tasks, at a time when a restore can no longer be taken back.
        first_failure().attempt(0, [&] {
            run_isolated([&] {
                world.pool->run(pieces, [&](std::size_t begin, std::size_t end) { work({*this, chosen, begin, end}); });
            });
            done = true;
        });
    }
    if (!done) work({*this, chosen, 0, pieces});
}

} // namespace takt::detail
