#pragma once

#include <takt/base/detail/config.hpp>

// Takes the type of a pointer to a data member apart.
// Descriptions, `takt::field` and `takt::field_index` are all made of such pointers.
namespace takt::detail {

template <class Pointer>
struct member_parts {
    static_assert(always_false<Pointer>,
                  "takt::field takes pointers to data members, such as &sprite::alpha, and so does takt::field_index");
};
template <class Owner, class Value>
struct member_parts<Value Owner::*> {
    using owner = Owner;
    using value = Value;
};

/// The class that declares the member: for `&derived::inherited`, that is the base.
template <auto Member>
using member_owner = typename member_parts<decltype(Member)>::owner;

template <class T, auto Member>
void* member_address(void* object) noexcept {
    return const_cast<void*>(static_cast<const void*>(__builtin_addressof(static_cast<T*>(object)->*Member)));
}

} // namespace takt::detail
