#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/jobs/detail/reduce_tree.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace takt {

/// System parameter: the app's thread pool, for parallel work that is not over entities. A body follows the rules of
/// `par_each`, and what it records is in index order. To fill a resource, take a reference to it before the loop.
class workers {
public:
    /// \cond
    explicit workers(const detail::store& world) noexcept : world_(&world) {}
    /// \endcond

    /// Calls `body(index)` for each index in [0, count), or `body(begin, end)` on ranges that cover it.
    /// The ranges depend on `count` alone.
    template <class Body>
    void parallel_for(std::size_t count, const Body& body) const {
        if constexpr (std::is_invocable_v<const Body&, std::size_t, std::size_t>) {
            const detail::reduce_cut cut(count);
            parallel_for(count != 0 ? cut.leaves() : 0,
                         [&](std::size_t leaf) { body(cut.begin(leaf), cut.begin(leaf + 1)); });
        } else {
            detail::run_ordered(world_->pool, *world_, {}, count, [&](std::size_t begin, std::size_t end) {
                for (; begin != end; ++begin) body(begin);
            });
        }
    }

    /// Folds `map(index)` over [0, count) with `combine(left, right)`. The cuts depend on `count` alone.
    template <class T, class Map, class Combine>
    [[nodiscard]] T parallel_reduce(std::size_t count, T identity, const Map& map, const Combine& combine) const {
        detail::require_lossless<T, std::invoke_result_t<const Map&, std::size_t>>();
        constexpr std::size_t most = 64;
        const std::size_t slices = count < most ? count : most;
        const auto start = [&](std::size_t slice) { return count / slices * slice + count % slices * slice / slices; };
        std::optional<T> partial[most];
        parallel_for(slices, [&](std::size_t slice) {
            T sum = identity;
            for (std::size_t i = start(slice), end = start(slice + 1); i != end; ++i)
                sum = combine(std::move(sum), map(i));
            partial[slice].emplace(std::move(sum));
        });
        for (std::optional<T>& sum : partial)
            if (sum) identity = combine(std::move(identity), std::move(*sum));
        return identity;
    }

private:
    const detail::store* world_;
};

/// \cond
template <class Runtime>
struct detail::parameter<workers, Runtime> {
    static constexpr unsigned use = only_reads;

    explicit parameter(binder& bind) : world(bind.world()) {}
    [[nodiscard]] workers get() const noexcept { return workers(world); }

    const store& world;
};
/// \endcond

} // namespace takt
