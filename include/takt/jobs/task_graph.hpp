#pragma once

#include <takt/base/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace takt {

class executor;
class task_graph;

namespace detail {
class graph_state;
}

/// A task of one graph, until that graph is cleared. Null when default-constructed.
class task {
public:
    explicit operator bool() const noexcept { return graph_ != nullptr; }
    friend bool operator==(const task&, const task&) = default;

private:
    friend task_graph;
    const detail::graph_state* graph_ = nullptr;
    std::uint32_t generation_ = 0;
    std::uint32_t index_ = 0;
};

/// Tasks and the order between them. Build it once and give it to `executor::execute` as often as needed: building
/// allocates, executing does not. It must not be changed, or executed again, while it runs.
///
///     takt::task_graph graph;
///     takt::task input = graph.add([&] { read_input(); });
///     takt::task physics = graph.add([&] { step_physics(); });
///     graph.precede(input, physics);
///     pool.execute(graph);
///
/// Its serial order, which picks among exceptions, always takes the ready task that was added first.
class task_graph {
public:
    task_graph() noexcept = default;
    task_graph(task_graph&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
    task_graph& operator=(task_graph&& other) noexcept;
    ~task_graph();

    /// Adds a task that refers to a callable, which must stay alive as long as the graph is executed.
    task add(function_ref<void()> work) { return add_owned(work, nullptr, nullptr); }

    /// A temporary would be gone by then, so it is moved into the graph.
    template <class Work>
        requires(std::is_class_v<Work> && !std::is_same_v<std::remove_cv_t<Work>, function_ref<void()>> &&
                 std::is_invocable_v<Work&>)
    task add(Work&& work) {
        auto* owned = new std::remove_cv_t<Work>(std::forward<Work>(work));
        return add_owned(*owned, owned, [](void* object) noexcept { delete static_cast<Work*>(object); });
    }

    /// `after` starts only when `before` has finished, and sees what it wrote.
    void precede(task before, task after);

    /// The task runs on the thread that calls `execute`.
    void pin(task pinned);

    /// Removes every task and keeps the memory.
    void clear();

    [[nodiscard]] std::size_t size() const noexcept;

private:
    friend executor;

    /// Owns `object` from here on, also when it throws.
    task add_owned(function_ref<void()> work, void* object, void (*destroy)(void*) noexcept);
    [[nodiscard]] std::uint32_t index_of(task handle) const;

    detail::graph_state* state_ = nullptr; // owned; null until the first task
};

} // namespace takt
