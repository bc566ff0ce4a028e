#pragma once

// Whether a type that was made at run time is the same as another, and if not, why.
// `same_type`, the world's catalog and the type table of saves ask this.

#include <takt/base/function_ref.hpp>
#include <takt/base/type_info.hpp>

#include <memory>
#include <string>

namespace takt::detail {

/// How a type that was made at run time keeps its parts.
enum class made_storage : std::uint8_t {
    scalar,
    fields,   ///< As a C struct.
    array,    ///< As a C array.
    vector,   ///< As a `std::vector`.
    optional, ///< As a `std::optional`.
    links,    ///< As a `link_items`.
    box,      ///< The number of an alternative, and a pointer to its value.
};

/// What `identity::made` points to.
struct made_origin {
    std::weak_ptr<const void> owner;
    made_storage storage = made_storage::scalar;
    bool defined = false; ///< By a `type_definition`.
};

enum class likeness : std::uint8_t {
    fields, ///< The same names and kinds, so the same hashes and saves.
    memory, ///< Also the same bytes in memory, so the operations of either serve for both.
};

/// The end of a sentence about a difference.
[[nodiscard]] std::string versus(const std::string& first, const std::string& second);

/// Empty if the two are alike. Otherwise a sentence about the first difference, which names `a`'s side first.
[[nodiscard]] std::string type_difference(const type_info& a, const type_info& b, likeness how);

/// Whether two types of different origins have one stable name, and are alike.
[[nodiscard]] bool are_twins(const type_info& a, const type_info& b, likeness how);

/// The sentence for two types of one name that are not the same.
[[nodiscard]] std::string name_clash(const type_info& first, const type_info& second);

/// Calls `visit` once for `type` and for each type inside it or among its template arguments, until a call gives false.
/// Returns whether none did. It does not recurse, however deep they lie.
bool for_each_type_in(const type_info& type, function_ref<bool(const type_info&)> visit);

} // namespace takt::detail
