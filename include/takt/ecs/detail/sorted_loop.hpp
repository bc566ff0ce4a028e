#pragma once

#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/base/detail/scope_guard.hpp>
#include <takt/ecs/detail/loop.hpp>
#include <takt/ecs/detail/match_list.hpp>
#include <takt/ecs/detail/sort_key.hpp>

#include <new>

// The typed half of `query::each_sorted`: it works out the keys and calls the body.
// The sorting is plain code in src/ecs/query/sort.cpp.
namespace takt::detail {

// Each returns the indices of the matches, by key and then by index. The keys are the list's values.
std::span<const std::uint32_t> sort_by_bits(const match_list& matches, const std::uint32_t* keys);
std::span<const std::uint32_t> sort_by_bits(const match_list& matches, const std::uint64_t* keys);
/// `compare` takes two places. Unless its order is `total`, the sort starts from index order.
std::span<const std::uint32_t> sort_by_comparing(const match_list& matches,
                                                 function_ref<int(std::size_t, std::size_t)> compare, bool total);

/// For a loop whose world has changed: whether the listed entity at `index` lives and matches. If so, it brings `found`
/// up to date and marks the page dirty.
bool reopen_match(tables& found, const match_list& matches, std::uint32_t index) noexcept;
void mark_all_dirty(const tables& found, const match_list& matches) noexcept;

/// Its address tells one call of `each_sorted` in a program from another, so that each finds its last order again.
template <class...>
inline char sort_site = 0;

template <class Loop>
struct sorted_loop;

template <class Terms, class Indices, class... Y>
struct sorted_loop<loop<Terms, Indices, type_list<Y...>>> {
    using plain = loop<Terms, Indices, type_list<Y...>>;

    template <class Term, class T = const typename Term::component>
    using read_only = std::conditional_t<Term::info.need == presence::optional, T*, T&>;

    template <class Key>
    TAKT_DETAIL_INLINE static auto key_of(Key& key, [[maybe_unused]] entity e, read_only<Y>... arguments) {
        if constexpr (callable_with<Key&, read_only<Y>...>)
            return key(arguments...);
        else if constexpr (callable_with<Key&, entity, read_only<Y>...>)
            return key(e, arguments...);
        else if constexpr (prefix_invocable<Key&, read_only<Y>&...>)
            return detail::invoke_prefix(key, arguments...);
        else if constexpr (prefix_invocable<Key&, entity&, read_only<Y>&...>)
            return detail::invoke_prefix(key, e, arguments...);
        else
            static_assert(always_false<Key>, "each_sorted: the key takes an optional takt::entity, then the query's "
                                             "components as const, or the first few of them");
    }

    /// Calls `keep(place, key)` for each match, in index order.
    template <class Key, class Keep>
    static void make_keys(const tables& found, const match_list& matches, Key& key, Keep keep) {
        const store& world = *found.source->world;
        const revision seen = world.changes;
        std::size_t first_place = 0;
        for (const matched_page& listed : matches.pages()) {
            [&](const auto... cells) TAKT_DETAIL_INLINE_LAMBDA {
                const std::uint32_t base = listed.number * page_slots;
                const auto visit = [&](std::size_t slot) TAKT_DETAIL_INLINE_LAMBDA {
                    keep(first_place + slot, key_of(key, world.entity_at(base + static_cast<std::uint32_t>(slot)),
                                                    Y::at(cells.data, cells.mask, slot)...));
                    require(world.changes == seen, "the key of each_sorted cannot change the world");
                };
                if (listed.mask == all_bits)
                    for (std::size_t slot = 0; slot != page_slots; ++slot) visit(slot);
                else
                    for (std::uint64_t rest = listed.mask; rest != 0; rest &= rest - 1) visit(lowest_slot(rest));
            }(found.of[Y::index]->cell_of(listed.number)...);
            first_place += page_slots;
        }
    }

    template <class K, class Key>
    static std::span<const std::uint32_t> sort(const tables& found, const match_list& matches, Key& key) {
        if constexpr (number_key<K>) {
            auto* keys = static_cast<key_bits<K>*>(matches.values());
            make_keys(found, matches, key, [keys](std::size_t place, K made) { keys[place] = ordered_bits(made); });
            return sort_by_bits(matches, keys);
        } else {
            K* keys = static_cast<K*>(matches.values());
            std::size_t end = 0;
            const scope_guard destroy{[&] {
                for (std::size_t place = 0; !std::is_trivially_destructible_v<K> && place != end; ++place)
                    if ((matches.pages()[place / page_slots].mask & bit_at(place)) != 0) keys[place].~K();
            }};
            make_keys(found, matches, key, [&](std::size_t place, K made) {
                ::new (keys + place) K(std::move(made));
                end = place + 1;
            });
            return sort_by_comparing(
                matches, [keys](std::size_t a, std::size_t b) { return detail::compare_keys(keys[a], keys[b]); },
                has_total_order<K>());
        }
    }

    template <class Key, class F>
    static void run(const selection& what, Key& key, F& body) {
        using key_type = decltype(key_of(key, entity{}, std::declval<read_only<Y>>()...));
        using stored = std::conditional_t<number_key<key_type>, key_bits<key_type>, key_type>;
        const store& world = *what.world;
        tables found(what);
        found.check_access();
        const match_list matches(found, nullptr, &sort_site<plain, Key, F>, sizeof(stored), alignof(stored));
        const std::span<const std::uint32_t> order = sort<key_type>(found, matches, key);
        if constexpr (plain::writes) mark_all_dirty(found, matches);

        const revision seen = world.seen_by_loop<plain::writes>();
        bool changed = false;
        for (const std::uint32_t index : order) {
            if (changed && !reopen_match(found, matches, index)) continue;
            plain::run_one(found, index, body);
            changed = world.seen_by_loop<plain::writes>() != seen;
            if (plain::writes && changed) found.mark_last_visit(index + 1);
        }
    }
};

} // namespace takt::detail
