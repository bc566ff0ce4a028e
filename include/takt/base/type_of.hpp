#pragma once

#include <takt/base/detail/kinds/bases.hpp>
#include <takt/base/detail/kinds/lifetime.hpp>
#include <takt/base/detail/member_parts.hpp>
#include <takt/base/detail/member_survey.hpp>
#include <takt/base/type_info.hpp>

#include <type_traits>
#include <utility>

namespace takt {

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

constexpr bool has_sequence_info(type_kind kind) noexcept {
    return kind == type_kind::string || kind == type_kind::array || kind == type_kind::vector ||
           kind == type_kind::optional;
}

constexpr bool has_parts(type_kind kind) noexcept {
    return has_sequence_info(kind) || kind == type_kind::structure || kind == type_kind::list ||
           kind == type_kind::set || kind == type_kind::map || kind == type_kind::variant;
}

constexpr bool names_a_template(const char* name) noexcept {
    while (*name != '\0' && *name != '<') ++name;
    return *name == '<';
}

template <class... Types>
inline constexpr item_table<name_argument, sizeof...(Types)> type_arguments{{{&type_of<Types>, 0}..., {}}};

template <std::size_t Number>
inline constexpr char tuple_field_name[4] = {static_cast<char>('0' + Number / 100 % 10),
                                             static_cast<char>('0' + Number / 10 % 10),
                                             static_cast<char>('0' + Number % 10), '\0'};

template <class T, class... Types, std::size_t... Index>
constexpr auto make_tuple_fields(type_list<Types...> /*types*/, std::index_sequence<Index...> /*numbers*/) noexcept {
    return item_table<field_info, sizeof...(Types)>{
        {{tuple_field_name<Index> + (Index < 10    ? 2
                                     : Index < 100 ? 1
                                                   : 0),
          &type_of<Types>, [](void* object) noexcept { return address_of(get<Index>(object_at<T>(object))); }}...,
         {}}};
}

template <class T>
inline constexpr auto tuple_fields = make_tuple_fields<T>(typename template_arguments<T>::type{},
                                                          std::make_index_sequence<template_arguments<T>::count>{});

template <class T>
inline constexpr auto pair_fields = make_members<T>(description<&T::first, &T::second>{nullptr, {"first", "second"}});

/// Names and opens a standard type of one of the kinds that `kind_of_other_class` finds, or a look-alike.
template <class T>
constexpr void add_standard_parts(type_info& info) noexcept {
    const auto name = [&](const char* text, std::span<const name_argument> arguments) {
        info.id.name = text;
        info.id.arguments = arguments;
        info.id.name_may_repeat = true;
    };
    constexpr type_kind kind = kind_of<T>();
    if constexpr (owning_pointer<T>) {
        name("std::unique_ptr<>", type_arguments<pointee_of<T>>.view());
        if constexpr (kind == type_kind::variant)
            info.choice = &choice_of<T>;
        else
            info.sequence = &sequence_of<T>::value;
    } else if constexpr (kind == type_kind::variant) {
        name("std::variant<>", arguments_of<T>.view());
        info.choice = &choice_of<T>;
    } else if constexpr (kind != type_kind::structure) {
        info.collection = &collection_of<T>;
        if constexpr (kind == type_kind::map)
            name(collection_name<T>(), type_arguments<typename T::key_type, typename T::mapped_type>.view());
        else if constexpr (!bits_like<T>)
            name(collection_name<T>(), type_arguments<typename T::value_type>.view());
        else
            name(collection_name<T>(), collection_of<T>.fixed ? arguments_of<T>.view() : type_arguments<bool>.view());
    } else if constexpr (pair_like<T>) {
        name("std::pair<>", type_arguments<typename T::first_type, typename T::second_type>.view());
        info.fields = pair_fields<T>.view();
    } else if constexpr (tuple_like<T>) {
        name("std::tuple<>", arguments_of<T>.view());
        info.fields = tuple_fields<T>.view();
    } else {
        name("none", {});
    }
}

template <class T>
constexpr description_lack lack_of() noexcept {
    if constexpr (owning_pointer<T>)
        return open_to_derivation<pointee_of<T>> ? description_lack::derived_not_listed
                                                 : description_lack::target_not_described;
    else if constexpr (std::is_enum_v<T>)
        return description_lack::unnamed_enum;
    else if constexpr (std::is_class_v<T>)
        return description_lack::not_described;
    else
        return description_lack::cannot_be_described;
}

template <class T>
constexpr type_info make_type_info() noexcept {
    constexpr type_kind kind = kind_of<T>();
    type_info info{kind, traits_of<T>(), sizeof(T), alignof(T), {}, {}, nullptr, lifetime_of<T>(), {}};
    info.id.signature = &signature_of<T>;
    info.id.module = &module_marker;
    info.id.bucket = bucket_of<T>;
    info.id.role = role_of<T>;
    if constexpr (!described<T>) info.id.lack = lack_of<T>();
    if constexpr (kind == type_kind::converted) info.conversion = &conversion_of<T>::value;
    if constexpr (described<T>) {
        info.id.name = description_of<T>.name;
        if constexpr (names_a_template(description_of<T>.name)) info.id.arguments = arguments_of<T>.view();
        if constexpr (kind == type_kind::structure) {
            info.fields = members_of<T>.view();
            info.id.forgotten_base = base_search::forgotten_base<T>();
            info.id.survey = survey_of<T>(description_of<T>);
        } else if constexpr (kind != type_kind::converted) {
            info.enumerators = members_of<T>.view();
        }
    } else if constexpr (kind == type_kind::converted) {
        info.id.name = ""; // named as its stored type
        info.id.name_may_repeat = true;
    } else if constexpr (std::is_arithmetic_v<T> || kind == type_kind::entity) {
        info.id.name = ""; // named by kind and size
    } else if constexpr (has_sequence_info(kind) && !owning_pointer<T>) {
        info.id.name = "";
        info.sequence = &sequence_of<T>::value;
    } else if constexpr (has_parts(kind)) {
        add_standard_parts<T>(info);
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
