#pragma once

#include <takt/base/describe.hpp>

#ifdef __cpp_impl_reflection

#include <meta>
#include <utility>
#include <vector>

// Finds a class's fields or an enum's enumerators by C++26 reflection, for TAKT_DESCRIBE_ALL.
// It gives the same `description` that listing them would, so nothing after it can tell the two apart.
// clang-format off
namespace takt::detail {

/// Those of the bases first, then its own, each in the order declared.
consteval std::vector<std::meta::info> reflected_members(std::meta::info type) {
    if (std::meta::is_enum_type(type)) return std::meta::enumerators_of(type);
    constexpr auto even_private = std::meta::access_context::unchecked();
    std::vector<std::meta::info> found;
    for (const std::meta::info base : std::meta::bases_of(type, even_private))
        found.append_range(reflected_members(std::meta::type_of(base)));
    found.append_range(std::meta::nonstatic_data_members_of(type, even_private));
    return found;
}

template <std::meta::info Member>
consteval auto reflected_entry() noexcept {
    static_assert(std::meta::has_identifier(Member) && !std::meta::is_bit_field(Member),
                  "TAKT_DESCRIBE_ALL cannot take a bit-field or an anonymous union; list the fields with TAKT_DESCRIBE");
    constexpr const char* name = std::define_static_string(std::meta::identifier_of(Member));
    if constexpr (std::meta::is_enumerator(Member))
        return description<([:Member:])>{nullptr, {name}};
    else
        return description<&[:Member:]>{nullptr, {name}};
}

template <class T>
constexpr auto describe_all(const char* name) noexcept {
    static constexpr auto members = std::define_static_array(reflected_members(std::meta::dealias(^^T)));
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        // The empty entry selects the overload that refuses two fields of one name.
        return describe(name, description<>{}, reflected_entry<members[Index]>()...);
    }(std::make_index_sequence<members.size()>{});
}

} // namespace takt::detail
// clang-format on

#endif
