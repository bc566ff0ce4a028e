#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

// How the keys of `each_sorted` compare.
// A number becomes an unsigned integer of the same order, which gives NaN a place and lets a radix sort work.
namespace takt::detail {

template <class K>
concept number_key = (std::is_arithmetic_v<K> || std::is_enum_v<K>) && sizeof(K) <= sizeof(std::uint64_t);

template <class K>
using key_bits = std::conditional_t<sizeof(K) <= sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;

/// Minus zero equals zero, and all NaNs are equal and last.
template <number_key K>
constexpr key_bits<K> ordered_bits(K key) noexcept {
    using bits = key_bits<K>;
    constexpr bits sign = bits{1} << (sizeof(bits) * 8 - 1);
    if constexpr (std::is_enum_v<K>) {
        return ordered_bits(static_cast<std::underlying_type_t<K>>(key));
    } else if constexpr (std::is_floating_point_v<K>) {
        constexpr auto infinity = std::bit_cast<bits>(static_cast<K>(__builtin_huge_val()));
        const auto all = std::bit_cast<bits>(key);
        const bits size = all & ~sign;
        return size > infinity ? ~bits{0} : all == size ? sign + size : sign - size;
    } else if constexpr (std::is_signed_v<K> && !std::is_same_v<K, char> && !std::is_same_v<K, wchar_t>) {
        return static_cast<bits>(key) ^ sign;
    } else {
        return static_cast<bits>(key) & (~bits{0} >> (sizeof(bits) - sizeof(K)) * 8); // whatever the sign of char
    }
}

template <class K>
concept tuple_key = requires(const K& key) {
    std::tuple_size<K>::value;
    get<0>(key);
};

/// Whether any two keys are known to be in order or equal. Only then is the result of a sort the same from any start.
template <class K>
constexpr bool has_total_order() noexcept {
    static_assert(!std::is_pointer_v<K>,
                  "each_sorted: addresses differ between runs, so a pointer is no key; for text use std::string_view");
    if constexpr (number_key<K>)
        return true;
    else if constexpr (tuple_key<K>)
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return (has_total_order<std::remove_cvref_t<std::tuple_element_t<I, K>>>() && ...);
        }(std::make_index_sequence<std::tuple_size_v<K>>{});
    else
        return requires(const K& key) { std::weak_ordering(key <=> key); };
}

/// Negative, zero or positive.
template <class K>
int compare_keys(const K& a, const K& b) {
    if constexpr (number_key<K>) {
        return int{ordered_bits(b) < ordered_bits(a)} - int{ordered_bits(a) < ordered_bits(b)};
    } else if constexpr (tuple_key<K>) {
        int order = 0;
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            static_cast<void>((((order = detail::compare_keys(get<I>(a), get<I>(b))) == 0) && ...));
        }(std::make_index_sequence<std::tuple_size_v<K>>{});
        return order;
    } else {
        static_assert(requires { a < b; }, "each_sorted: the key must return a number, or a value that has operator<");
        return a < b ? -1 : b < a ? 1 : 0;
    }
}

} // namespace takt::detail
