#pragma once

#include <takt/base/detail/config.hpp>
#include <takt/base/function_ref.hpp>
#include <takt/jobs/detail/reduce_tree.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

namespace takt {

class task_graph;

namespace detail {
class graph_state;
}

/// Something that runs work on several threads: a `thread_pool`, or a host engine's scheduler, which implements
/// `thread_count` and `run` and gets the rest.
///
///     pool.parallel_for(values.size(), [&](std::size_t i) { values[i] *= 2; });
///
/// Every call returns when its work is done and may be made from inside another. Tasks may run one after another, so
/// they must not wait for each other. When tasks throw, the caller gets the exception that a serial run would have met
/// first; work that comes after it may or may not have run.
class executor {
public:
    using range_body = function_ref<void(std::size_t begin, std::size_t end)>;

    executor() = default;
    executor(const executor&) = delete;
    executor& operator=(const executor&) = delete;
    virtual ~executor();

    /// How many threads can work on one call, the caller included.
    [[nodiscard]] virtual unsigned thread_count() const noexcept = 0;

    /// Calls `body` on disjoint ranges that cover [0, count), on any threads, and returns when all are done.
    /// `body` may call `run` again. The members below never pass it a body that throws.
    virtual void run(std::size_t count, range_body body) = 0;

    /// Calls `body(index)` for each index in [0, count), or `body(begin, end)` on ranges that cover it.
    /// Where the ranges are cut differs from call to call.
    template <class Body>
    void parallel_for(std::size_t count, Body&& body) {
        if constexpr (std::is_invocable_v<Body&, std::size_t, std::size_t>) {
            run_throwing(count, body);
        } else if constexpr (std::is_invocable_v<Body&, std::size_t>) {
            run_throwing(count, [&body](std::size_t begin, std::size_t end) {
                for (std::size_t index = begin; index != end; ++index) body(index);
            });
        } else {
            static_assert(
                detail::always_false<Body>,
                "the body of parallel_for must take (std::size_t index) or (std::size_t begin, std::size_t end)");
        }
    }

    /// Folds `map(index)`, or `map(begin, end)`, over [0, count) with `combine(left, right)`, which must be associative
    /// but need not commute. The cuts and the order of combining depend on `count` alone, so a floating-point result
    /// has the same bits on every executor.
    template <class T, class Map, class Combine>
    [[nodiscard]] T parallel_reduce(std::size_t count, T identity, Map&& map, Combine&& combine) {
        if (count == 0) return identity;
        const auto leaf = [&](std::size_t begin, std::size_t end) -> T {
            if constexpr (std::is_invocable_v<Map&, std::size_t, std::size_t>) {
                detail::require_lossless<T, std::invoke_result_t<Map&, std::size_t, std::size_t>>();
                return map(begin, end);
            } else if constexpr (std::is_invocable_v<Map&, std::size_t>) {
                detail::require_lossless<T, std::invoke_result_t<Map&, std::size_t>>();
                T sum = std::as_const(identity);
                for (std::size_t index = begin; index != end; ++index) sum = combine(std::move(sum), map(index));
                return sum;
            } else {
                static_assert(detail::always_false<Map>, "the map of parallel_reduce must take (std::size_t index) or "
                                                         "(std::size_t begin, std::size_t end)");
            }
        };
        const detail::reduce_cut cut(count);
        return detail::reduce_tree<T>(*this, cut, 0, cut.leaves(), leaf, combine);
    }

    /// Runs each task once. The span is only read, so it can be passed again.
    void execute(std::span<const function_ref<void()>> tasks);

    /// The same for tasks written in place: `pool.execute({[&] { physics(); }, [&] { audio(); }})`.
    void execute(std::initializer_list<function_ref<void()>> tasks) { execute(std::span(tasks.begin(), tasks.size())); }

    /// Runs each task of the graph once, after those that precede it. A cycle is a broken precondition.
    void execute(task_graph& graph);

private:
    /// `run` for a body that may throw. The default catches around each range, for hosts that cannot carry exceptions.
    virtual void run_throwing(std::size_t count, range_body body);

    /// The default needs only `run`: it takes the graph level by level.
    virtual void run_graph(detail::graph_state& graph);
};

} // namespace takt
