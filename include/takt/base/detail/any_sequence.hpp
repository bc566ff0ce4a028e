#pragma once

#include <cstddef>

// Uses a sequence container, whichever members it has.
namespace takt::detail {

/// The iterator `offset` places behind the start of a container, with or without random access.
template <class Container>
auto iterator_at(Container& container, std::size_t offset) {
    auto at = container.begin();
    if constexpr (requires { at + (at - at); }) {
        return at + static_cast<decltype(at - at)>(offset);
    } else {
        while (offset-- > 0) ++at;
        return at;
    }
}

/// The container is not empty.
template <class Container>
decltype(auto) last_of(Container& container) {
    if constexpr (requires { container.back(); })
        return container.back();
    else
        return *iterator_at(container, container.size() - 1);
}

template <class Iterator>
std::size_t offset_between(const Iterator& first, const Iterator& last) {
    if constexpr (requires { last - first; }) {
        return static_cast<std::size_t>(last - first);
    } else {
        std::size_t offset = 0;
        for (Iterator at = first; at != last; ++at) ++offset;
        return offset;
    }
}

template <class Container>
void try_reserve([[maybe_unused]] Container& container, [[maybe_unused]] std::size_t count) {
    if constexpr (requires { container.reserve(count); }) container.reserve(count);
}

} // namespace takt::detail
