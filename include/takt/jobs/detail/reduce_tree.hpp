#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

// The fixed tree in which a reduction's partial results are combined, whatever the number of threads.
// Both kinds of `parallel_reduce` use it.
namespace takt::detail {

/// Cuts [0, count) into a power of two of nearly equal leaves. It decides floating-point results, so a change here is
/// a change of the simulation version.
class reduce_cut {
public:
    static constexpr std::size_t most_leaves = 256;

    explicit constexpr reduce_cut(std::size_t count) noexcept {
        while (leaves_ < most_leaves && leaves_ <= count / 2) leaves_ *= 2;
        size_ = count / leaves_;
        longer_ = count % leaves_;
    }

    [[nodiscard]] constexpr std::size_t leaves() const noexcept { return leaves_; }
    [[nodiscard]] constexpr std::size_t begin(std::size_t leaf) const noexcept {
        return (leaf * size_) + (leaf < longer_ ? leaf : longer_);
    }

private:
    std::size_t leaves_ = 1;
    std::size_t size_ = 0;
    std::size_t longer_ = 0;
};

template <class Sum, class Mapped>
constexpr void require_lossless() noexcept {
    static_assert(!(std::is_integral_v<Sum> && std::is_floating_point_v<std::remove_cvref_t<Mapped>>),
                  "parallel_reduce sums in the type of its identity, which would cut these values to integers: "
                  "write 0.0 or 0.0f in place of 0");
}

/// Room for a value that may never arrive, since its task may throw.
template <class T>
struct partial_result {
    union {
        T value;
    };
    bool present = false;

    partial_result() noexcept {} // NOLINT(modernize-use-equals-default): the union would delete it
    partial_result(const partial_result&) = delete;
    partial_result& operator=(const partial_result&) = delete;
    ~partial_result() {
        if (present) value.~T();
    }
};

/// Combines `leaves` leaves from `first` as a balanced binary tree. Partial results live on the stack, so a large `T`
/// takes the same tree a few levels at a time.
template <class T, class Executor, class Leaf, class Combine>
T reduce_tree(Executor& executor, const reduce_cut& cut, std::size_t first, std::size_t leaves, const Leaf& leaf,
              Combine& combine) {
    if (leaves == 1) return leaf(cut.begin(first), cut.begin(first + 1));

    constexpr std::size_t width_if_large = sizeof(T) <= 1024 ? 16 : 2;
    constexpr std::size_t width = sizeof(T) <= 64 ? reduce_cut::most_leaves : width_if_large;
    const std::size_t children = leaves < width ? leaves : width;
    const std::size_t each = leaves / children;

    partial_result<T> parts[width];
    executor.parallel_for(children, [&](std::size_t child) {
        ::new (const_cast<void*>(static_cast<const void*>(__builtin_addressof(parts[child].value))))
            T(reduce_tree<T>(executor, cut, first + (child * each), each, leaf, combine));
        parts[child].present = true;
    });
    for (std::size_t step = 1; step < children; step *= 2) {
        for (std::size_t left = 0; left < children; left += 2 * step) {
            parts[left].value = combine(std::move(parts[left].value), std::move(parts[left + step].value));
        }
    }
    return std::move(parts[0].value);
}

} // namespace takt::detail
