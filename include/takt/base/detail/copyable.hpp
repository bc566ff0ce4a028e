#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// `std::is_copy_constructible` is true for `std::vector<std::unique_ptr<T>>` and for a struct that holds one, and
// instantiating that copy does not compile. This looks inside containers, wrappers and aggregates.
namespace takt::detail {

template <class T, int Depth = 5>
constexpr bool is_copyable() noexcept;

struct any_member {
    template <class U>
    operator U() const;
};

template <int Depth>
struct copyable_member {
    template <class U>
        requires(is_copyable<U, Depth>())
    operator U() const;
    template <class U>
        requires(!is_copyable<U, Depth>())
    operator U() const = delete;
};

template <class Member, std::size_t>
using repeat_member = Member;

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
template <class T, class Member, std::size_t... Index>
constexpr bool initialises_from(std::index_sequence<Index...>) noexcept {
    return requires { T{repeat_member<Member, Index>{}...}; };
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T, int Depth, std::size_t Count = 1>
constexpr bool members_are_copyable() noexcept {
    if constexpr (Count > 32 || !initialises_from<T, any_member>(std::make_index_sequence<Count>{}))
        return true;
    else if constexpr (initialises_from<T, any_member>(std::make_index_sequence<Count + 1>{}))
        return members_are_copyable<T, Depth, Count + 1>();
    else
        return initialises_from<T, copyable_member<Depth>>(std::make_index_sequence<Count>{});
}

template <class T, int Depth>
constexpr bool is_copyable() noexcept {
    if constexpr (!std::is_copy_constructible_v<T>)
        return false;
    else if constexpr (Depth == 0 || std::is_trivially_copyable_v<T>)
        return true;
    else if constexpr (requires { typename T::value_type; } &&
                       (requires { typename T::size_type; } || requires(T wrapper) { wrapper.has_value(); }))
        return is_copyable<typename T::value_type, Depth - 1>();
    else if constexpr (requires { typename T::second_type; })
        return is_copyable<typename T::first_type, Depth - 1>() && is_copyable<typename T::second_type, Depth - 1>();
    else if constexpr (std::is_aggregate_v<T>)
        return members_are_copyable<T, Depth - 1>();
    else
        return true;
}

} // namespace takt::detail
