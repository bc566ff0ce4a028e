#pragma once

#include <takt/base/precondition.hpp>
#include <takt/jobs/detail/radix_sort.hpp>

#include <type_traits>
#include <vector>

namespace takt {

/// Sorts `items` by an unsigned integer member, in linear time, on an `executor` or a system's `workers`. Items with
/// equal keys keep their order, so the result is the same at any thread count.
///
///     takt::parallel_stable_sort(pool, units, spare, &unit::cell);
///
/// `spare` is working room: keep it between calls and nothing is allocated. Its values are lost.
template <class Threads, class T, class Key, class Owner>
void parallel_stable_sort(Threads&& threads, std::vector<T>& items, std::vector<T>& spare, Key Owner::* key) {
    static_assert(std::is_unsigned_v<Key> && sizeof(Key) <= 8,
                  "the key of parallel_stable_sort is a member of an unsigned integer type");
    detail::require(&items != &spare, "parallel_stable_sort needs a spare vector other than the one that it sorts");
    detail::require(std::uint64_t{items.size()} >> 32 == 0, "parallel_stable_sort takes fewer than 2^32 items");
    if (spare.size() < items.size()) spare.resize(items.size());
    const detail::radix_sort<T, Key> sort(key);
    sort(threads, items.data(), spare.data(), items.size());
}

} // namespace takt
