#pragma once

#include "ecs/storage/column.hpp"

#include <takt/base/function_ref.hpp>

#include <algorithm>
#include <span>

// The pages that a snapshot, a restore or a hash has to visit, and how they are shared out between threads.
// The caller first does all that allocates, can fail or runs a user's code, so that only work on bytes is left.
namespace takt::detail {

class page_plan {
public:
    /// Some pages of one group.
    struct task {
        const column* values;
        std::uint32_t group_index;
        std::uint64_t pages;
        void* with; ///< Whatever the planner needs for the group.
    };

    /// The tasks of one column.
    struct column_tasks {
        const column* values;
        std::size_t first_task;
        std::size_t task_count;
        std::uint32_t first_page;
        std::uint32_t end_page;
        std::uint64_t cost;
    };

    /// Picks the columns that a run is about.
    using choice = function_ref<bool(const column&)>;

    /// What one thread does in one go: the same fraction of each column's pages. `par_each` cuts its pages likewise,
    /// and the pool gives each thread the same part of every loop. So a page mostly meets the core that wrote it.
    class share {
    public:
        /// Calls `visit(task)` with the tasks, cut down to the pages of this share. Others may have the rest of a
        /// group.
        template <class Visit>
        void for_each(Visit&& visit) const {
            for (const column_tasks& each : plan_.columns_) {
                const std::uint32_t first = page_at(each, begin_);
                const std::uint32_t end = page_at(each, end_);
                if (first == end || !chosen_(*each.values)) continue;
                const std::span tasks(plan_.tasks_.data() + each.first_task, each.task_count);
                auto next = std::ranges::lower_bound(tasks, first / group_pages, {}, &task::group_index);
                for (; next != tasks.end() && next->group_index * group_pages < end; ++next) {
                    task part = *next;
                    const std::uint32_t base = part.group_index * group_pages;
                    if (first > base) part.pages &= all_bits << (first - base);
                    if (end - base < group_pages) part.pages &= bit_at(end) - 1;
                    if (part.pages != 0) visit(part);
                }
            }
        }

    private:
        friend page_plan;
        share(const page_plan& plan, choice chosen, std::size_t begin, std::size_t end) noexcept
            : plan_(plan), chosen_(chosen), begin_(begin), end_(end) {}

        static std::uint32_t page_at(const column_tasks& of, std::size_t piece) noexcept {
            return of.first_page +
                   static_cast<std::uint32_t>(std::uint64_t{of.end_page - of.first_page} * piece / pieces);
        }

        const page_plan& plan_;
        choice chosen_;
        std::size_t begin_;
        std::size_t end_;
    };

    explicit page_plan(std::pmr::memory_resource& memory) : tasks_(&memory), columns_(&memory) {}

    void clear() noexcept;
    /// After this, one `add` cannot fail.
    void make_room_for_one();
    /// A column's tasks come together, by ascending group. A page takes about as long as copying `page_cost` bytes.
    void add(const task& more, std::size_t page_cost);
    [[nodiscard]] std::span<const task> tasks() const noexcept { return tasks_; }
    [[nodiscard]] std::span<const column_tasks> columns() const noexcept { return columns_; }

    /// Calls `work` with shares that cover the plan: on the world's pool, or on the caller if there is little to do.
    /// It must not throw, and doing a share twice must do no harm.
    void run(const store& world, function_ref<void(const share&)> work) const noexcept;
    void run(const store& world, choice chosen, function_ref<void(const share&)> work) const noexcept;

private:
    static constexpr std::size_t pieces = 256;

    std::pmr::vector<task> tasks_;
    std::pmr::vector<column_tasks> columns_;
};

} // namespace takt::detail
