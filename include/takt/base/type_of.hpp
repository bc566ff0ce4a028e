#pragma once

#include <takt/base/detail/copyable.hpp>
#include <takt/base/detail/kinds/bases.hpp>
#include <takt/base/detail/member_survey.hpp>
#include <takt/base/type_info.hpp>

#include <new>
#include <type_traits>
#include <utility>

namespace takt {

template <class T>
constexpr const type_info& type_of() noexcept;

namespace detail {

TAKT_DETAIL_MODULE_LOCAL inline constexpr char module_marker = 0;

constexpr std::uint32_t hash_text(const char* text) noexcept {
    std::uint32_t hash = 2166136261U;
    while (*text != '\0') hash = (hash ^ static_cast<unsigned char>(*text++)) * 16777619U;
    return hash ^ (hash >> 15);
}

template <class T>
inline constexpr std::uint32_t bucket_of = hash_text(signature_of<T>());

template <class T>
inline constexpr std::uint8_t role_of = 0;

template <class T>
concept contiguous = requires(T& run) {
    typename T::value_type;
    requires std::is_same_v<decltype(run.data()), typename T::value_type*>;
    run.size();
};

template <class T>
constexpr type_kind kind_of() noexcept {
    if constexpr (std::is_same_v<T, entity>) {
        return type_kind::entity;
    } else if constexpr (std::is_enum_v<T>) {
        return kind_of<std::underlying_type_t<T>>();
    } else if constexpr (described<T>) {
        return type_kind::structure;
    } else if constexpr (std::is_same_v<T, bool>) {
        return type_kind::boolean;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        return std::is_signed_v<T> && !std::is_same_v<T, char> ? type_kind::signed_integer
                                                               : type_kind::unsigned_integer;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return type_kind::floating;
    } else if constexpr (requires { typename stored_as<T>::type; }) {
        static_assert(sizeof(T) == sizeof(typename stored_as<T>::type) && std::is_trivially_destructible_v<T>,
                      "takt::stored_as is for a class that is exactly one number in memory");
        return kind_of<typename stored_as<T>::type>();
    } else if constexpr (std::is_bounded_array_v<T> || (contiguous<T> && requires(T& run) { run.fill(run[0]); })) {
        return type_kind::array;
    } else if constexpr (contiguous<T> && requires(T& run) { run.resize(0); }) {
        constexpr bool text = std::is_same_v<typename T::value_type, char> && requires(T& run) { run.c_str(); };
        return text ? type_kind::string : type_kind::vector;
    } else if constexpr (requires(T& maybe) { maybe.has_value(), maybe.reset(), *maybe; }) {
        return type_kind::optional;
    } else {
        return type_kind::opaque;
    }
}

constexpr bool has_sequence_info(type_kind kind) noexcept {
    return kind == type_kind::string || kind == type_kind::array || kind == type_kind::vector ||
           kind == type_kind::optional;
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

template <class T, auto Member>
void* member_address(void* object) noexcept {
    return const_cast<void*>(static_cast<const void*>(__builtin_addressof(static_cast<T*>(object)->*Member)));
}

template <class Item, std::size_t Count>
struct item_table {
    Item items[Count + 1];
    [[nodiscard]] constexpr std::span<const Item> view() const noexcept { return {items, Count}; }
};

template <class T, auto... Members>
constexpr auto make_members(const description<Members...>& from) noexcept {
    [[maybe_unused]] std::size_t index = 0;
    if constexpr (std::is_enum_v<T>)
        return item_table<enumerator_info, sizeof...(Members)>{
            {{from.member_names[index++], static_cast<std::int64_t>(Members)}..., {}}};
    else
        return item_table<field_info, sizeof...(Members)>{
            {{from.member_names[index++], &type_of<std::remove_cvref_t<decltype(std::declval<T&>().*Members)>>,
              &member_address<T, Members>}...,
             {}}};
}

template <class T>
inline constexpr auto members_of = make_members<T>(description_of<T>);

template <class T>
inline constexpr item_table<name_argument, 0> arguments_of{};
template <template <class...> class Template, class... Args>
inline constexpr item_table<name_argument, sizeof...(Args)> arguments_of<Template<Args...>>{
    {{&type_of<Args>, 0}..., {}}};
template <template <auto, auto...> class Template, auto First, auto... Values>
inline constexpr item_table<name_argument, sizeof...(Values) + 1> arguments_of<Template<First, Values...>>{
    {{nullptr, static_cast<std::int64_t>(First)}, {nullptr, static_cast<std::int64_t>(Values)}..., {}}};
template <template <class, auto, auto...> class Template, class Arg, auto First, auto... Values>
inline constexpr item_table<name_argument, sizeof...(Values) + 2> arguments_of<Template<Arg, First, Values...>>{
    {{&type_of<Arg>, 0},
     {nullptr, static_cast<std::int64_t>(First)},
     {nullptr, static_cast<std::int64_t>(Values)}...,
     {}}};

template <class T>
constexpr lifetime lifetime_of() noexcept {
    lifetime life{};
    life.copyable = is_copyable<T>();
    life.trivial = std::is_trivially_copyable_v<T>;
    life.moves_without_throwing = std::is_nothrow_move_constructible_v<T>;
    life.empty = std::is_empty_v<T> && std::is_trivial_v<T>;
    if constexpr (!std::is_array_v<T> && std::is_destructible_v<T>) {
        if constexpr (std::is_default_constructible_v<T>) life.construct = [](void* at) { ::new (at) T(); };
        if constexpr (!std::is_trivially_copyable_v<T>) {
            life.destroy = [](void* at) noexcept { static_cast<T*>(at)->~T(); };
            if constexpr (std::is_move_constructible_v<T>)
                life.move = [](void* at, void* from) { ::new (at) T(std::move(*static_cast<T*>(from))); };
            if constexpr (std::is_move_assignable_v<T>)
                life.move_assign = [](void* to, void* from) {
                    *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
                };
            if constexpr (is_copyable<T>()) {
                life.copy = [](void* at, const void* from) {
                    ::new (at) T(*static_cast<const T*>(from)); // an error here: declare T(T&&) to make T move-only
                };
                if constexpr (is_assignable<T>())
                    life.assign = [](void* to, const void* from) {
                        *static_cast<T*>(to) = *static_cast<const T*>(from);
                    };
            }
        }
    }
    return life;
}

constexpr bool names_a_template(const char* name) noexcept {
    while (*name != '\0' && *name != '<') ++name;
    return *name == '<';
}

template <class T>
constexpr type_info make_type_info() noexcept {
    constexpr type_kind kind = kind_of<T>();
    type_info info{kind, traits_of<T>(), sizeof(T), alignof(T), {}, {}, nullptr, lifetime_of<T>(), {}};
    info.id.signature = &signature_of<T>;
    info.id.module = &module_marker;
    info.id.bucket = bucket_of<T>;
    info.id.role = role_of<T>;
    info.id.lack = std::is_class_v<T>  ? description_lack::not_described
                   : std::is_enum_v<T> ? description_lack::unnamed_enum
                                       : description_lack::cannot_be_described;
    if constexpr (described<T>) {
        info.id.name = description_of<T>.name;
        if constexpr (names_a_template(description_of<T>.name)) info.id.arguments = arguments_of<T>.view();
        if constexpr (std::is_enum_v<T>) {
            info.enumerators = members_of<T>.view();
        } else {
            info.fields = members_of<T>.view();
            info.id.forgotten_base = base_search::forgotten_base<T>();
            info.id.survey = survey_of<T>(description_of<T>);
        }
    } else if constexpr (std::is_arithmetic_v<T> || kind == type_kind::entity) {
        info.id.name = ""; // named by kind and size
    } else if constexpr (has_sequence_info(kind)) {
        info.id.name = "";
        info.sequence = &sequence_of<T>::value;
    } else if constexpr (requires { stored_as<T>::unit(); }) {
        info.unit = &stored_as<T>::unit;
    } else if constexpr (requires { T::period::den; }) {
        info.unit = [] {
            return unit_info{{0, 0, 1}, static_cast<double>(T::period::num), static_cast<double>(T::period::den)};
        };
    }
    return info;
}

template <class T>
inline constexpr type_info type_info_of = make_type_info<T>();

} // namespace detail

/// The run-time description of `T`. Every complete object type has one; see `type_kind::opaque`.
template <class T>
constexpr const type_info& type_of() noexcept {
    return detail::type_info_of<std::remove_cv_t<T>>;
}

} // namespace takt
