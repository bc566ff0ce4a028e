#pragma once

// The typed halves of the operations on strings, arrays, vectors, optionals, owning pointers, lists, sets and maps.
// `type_of` points to them, and the walker calls them.

#include <takt/base/detail/any_sequence.hpp>
#include <takt/base/detail/copyable.hpp>
#include <takt/base/detail/kinds/recognise.hpp>

#include <new>

namespace takt {
template <class T>
class paged_vector;
}

namespace takt::detail {

template <class T>
concept paged_like = requires { T::page_size; } && std::is_convertible_v<T*, paged_vector<typename T::value_type>*>;

template <class T>
T& object_at(const void* address) noexcept {
    return *static_cast<T*>(const_cast<void*>(address));
}

template <class T>
void* address_of(T& object) noexcept {
    return const_cast<void*>(static_cast<const void*>(__builtin_addressof(object)));
}

template <class T, bool Optional = kind_of<T>() == type_kind::optional>
struct sequence_of {
    static constexpr auto* first(T& run) noexcept {
        if constexpr (std::is_array_v<T>)
            return &run[0];
        else if constexpr (Optional)
            return run.has_value() ? __builtin_addressof(*run) : nullptr;
        else
            return run.data();
    }
    using element = std::remove_pointer_t<decltype(first(std::declval<T&>()))>;

    static void* data(const void* object) noexcept {
        return const_cast<std::remove_const_t<element>*>(first(*static_cast<T*>(const_cast<void*>(object))));
    }
    static std::size_t size([[maybe_unused]] const void* object) noexcept {
        if constexpr (std::is_array_v<T>)
            return std::extent_v<T>;
        else if constexpr (Optional)
            return static_cast<const T*>(object)->has_value() ? 1 : 0;
        else
            return static_cast<const T*>(object)->size();
    }
    static constexpr auto resizer() noexcept -> void (*)(void*, std::size_t) {
        if constexpr (kind_of<T>() == type_kind::array || !std::is_default_constructible_v<element> ||
                      !(Optional || std::is_move_constructible_v<element>)) {
            return nullptr;
        } else {
            return [](void* object, std::size_t count) {
                T& run = *static_cast<T*>(object);
                if constexpr (!Optional)
                    run.resize(count);
                else if (count == 0)
                    run.reset();
                else if (!run.has_value())
                    run.emplace();
            };
        }
    }
    static constexpr sequence_info value{&type_of<element>, &size, &data, resizer()};
};

template <owning_pointer T>
struct sequence_of<T, true> {
    using element = pointee_of<T>;

    static void* data(const void* object) noexcept { return const_cast<element*>(object_at<T>(object).get()); }
    static std::size_t size(const void* object) noexcept { return data(object) != nullptr ? 1 : 0; }
    static constexpr auto resizer() noexcept -> void (*)(void*, std::size_t) {
        // NOLINTBEGIN(bugprone-unhandled-exception-at-new): the lambda is not noexcept
        if constexpr (requires { new element(); })
            return [](void* object, std::size_t count) {
                if (count != size(object)) object_at<T>(object).reset(count != 0 ? new element() : nullptr);
            };
        // NOLINTEND(bugprone-unhandled-exception-at-new)
        else
            return nullptr;
    }
    static constexpr sequence_info value{&type_of<element>, &size, &data, resizer()};
};

template <class T>
auto& container_at(const void* object) noexcept {
    if constexpr (adaptor_like<T>)
        return adaptor_access<T>::inside(object_at<T>(object));
    else
        return object_at<T>(object);
}

template <class T>
constexpr collection_info readable_collection() noexcept {
    collection_info info{};
    info.element = info.held = &type_of<typename T::value_type>;
    info.size = [](const void* object) noexcept { return static_cast<std::size_t>(container_at<T>(object).size()); };
    info.gather = [](const void* object, void* out) noexcept {
        auto* next = static_cast<const void**>(out);
        for (const auto& element : std::as_const(container_at<T>(object))) *next++ = __builtin_addressof(element);
    };
    return info;
}

template <class T>
constexpr collection_info list_operations() noexcept {
    collection_info info = readable_collection<T>();
    info.paged = paged_like<T>;
    info.at = [](const void* object, std::size_t index) noexcept {
        auto& all = container_at<T>(object);
        if constexpr (requires { all[index]; }) {
            return address_of(all[index]);
        } else {
            if constexpr (requires { all.back(); })
                if (index + 1 == all.size()) return address_of(all.back());
            return address_of(*iterator_at(all, index));
        }
    };
    if constexpr (std::is_default_constructible_v<typename T::value_type> &&
                  std::is_move_constructible_v<typename T::value_type>)
        info.resize = [](void* object, std::size_t size) { container_at<T>(object).resize(size); };
    return info;
}

template <class T>
constexpr collection_info bit_operations() noexcept {
    collection_info info{};
    info.element = info.held = &type_of<bool>;
    info.size = [](const void* object) noexcept { return static_cast<std::size_t>(object_at<T>(object).size()); };
    info.gather = [](const void* object, void* out) noexcept {
        const T& bits = object_at<T>(object);
        for (std::size_t i = 0, count = bits.size(); i != count; ++i) static_cast<bool*>(out)[i] = bits[i];
    };
    info.bit = [](const void* object, std::size_t index) noexcept -> bool { return object_at<const T>(object)[index]; };
    info.set_bit = [](void* object, std::size_t index, bool on) noexcept { object_at<T>(object)[index] = on; };
    if constexpr (requires(T& bits) { bits.resize(0); }) {
        info.resize = [](void* object, std::size_t size) { object_at<T>(object).resize(size); };
    } else {
        info.fixed = true;
        info.length = T().size();
    }
    return info;
}

template <class T, class Element>
bool move_in(void* object, void* element) {
    T& all = object_at<T>(object);
    const auto before = all.size();
    const auto add = [&](auto&... parts) {
        // Elements mostly come in order. Behind its equals is also where a repeated key belongs.
        if constexpr (!has_hasher<T> && requires { all.emplace_hint(all.end(), std::move(parts)...); })
            all.emplace_hint(all.end(), std::move(parts)...);
        else
            all.insert(typename T::value_type(std::move(parts)...));
    };
    if constexpr (map_like<T>)
        add(object_at<Element>(element).first, object_at<Element>(element).second);
    else
        add(object_at<Element>(element));
    return all.size() != before;
}

template <class T, class Element>
void move_out(const void* held, void* at) {
    auto& from = object_at<typename T::value_type>(held);
    using key = typename T::key_type;
    if constexpr (!map_like<T>)
        ::new (at) Element(std::move(from));
    else if constexpr (copies<key, copy_form::listed, 10>())
        ::new (at) Element(from.first, std::move(from.second));
    else // as a node handle does
        ::new (at) Element(std::move(const_cast<key&>(from.first)), std::move(from.second));
}

template <class T, class Element>
constexpr collection_info keyed_operations() noexcept {
    collection_info info = readable_collection<T>();
    info.element = &type_of<Element>;
    info.unordered = has_hasher<T> || owning_pointer<typename T::key_type>; // those sort by address
    info.clear = [](void* object, [[maybe_unused]] std::size_t buckets) {
        T& all = object_at<T>(object);
        all.clear();
        if constexpr (requires { all.rehash(buckets); })
            if (buckets != 0) all.rehash(buckets);
    };
    if constexpr (std::is_move_constructible_v<Element>) {
        info.insert = &move_in<T, Element>;
        info.take = &move_out<T, Element>;
    }
    return info;
}

template <class T>
constexpr collection_info collection_operations() noexcept {
    if constexpr (map_like<T>)
        return keyed_operations<T, entry_of<T>>();
    else if constexpr (set_like<T>)
        return keyed_operations<T, typename T::value_type>();
    else if constexpr (bits_like<T>)
        return bit_operations<T>();
    else
        return list_operations<T>();
}

template <class T>
inline constexpr collection_info collection_of = collection_operations<T>();

/// That of the standard container which it is most like.
template <class T>
constexpr const char* collection_name() noexcept {
    if constexpr (has_keys<T>) {
        constexpr const char* names[] = {
            "std::set<>",           "std::map<>",           "std::multiset<>",           "std::multimap<>",
            "std::unordered_set<>", "std::unordered_map<>", "std::unordered_multiset<>", "std::unordered_multimap<>"};
        constexpr bool unique = requires(T& all, typename T::value_type element) {
            requires !std::is_same_v<decltype(all.insert(std::move(element))), typename T::iterator>;
        };
        return names[(map_like<T> ? 1 : 0) + (unique ? 0 : 2) + (has_hasher<T> ? 4 : 0)];
    } else if constexpr (bits_like<T>) {
        return collection_of<T>.fixed ? "std::bitset<>" : "std::vector<>";
    } else if constexpr (paged_like<T>) {
        return "takt.paged_vector<>";
    } else if constexpr (adaptor_like<T>) {
        return requires(T& all) { all.top(); } ? "std::stack<>" : "std::queue<>";
    } else {
        return requires(T& all) { all[0]; } ? "std::deque<>" : "std::list<>";
    }
}

} // namespace takt::detail
