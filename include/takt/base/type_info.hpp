#pragma once

#include <takt/base/describe.hpp>
#include <takt/base/detail/kinds/operations.hpp>
#include <takt/base/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace takt {

class entity;
struct type_info;

/// How a value is laid out, as far as a tool that has only its address needs to know.
enum class type_kind : std::uint8_t {
    opaque, ///< Not described: it can be stored and copied, but not looked into.
    boolean,
    signed_integer,   ///< Of 1, 2, 4 or 8 bytes. An enum has the kind of its underlying type.
    unsigned_integer, ///< Plain `char` too, on every platform.
    floating,         ///< Of 4 or 8 bytes.
    entity,
    string,    ///< A resizable run of `char`.
    array,     ///< `T[N]` or `std::array`.
    vector,    ///< A resizable, contiguous run of elements.
    optional,  ///< A resizable run of no or one element. A `std::unique_ptr` too.
    structure, ///< Described fields. A tag has none. A pair has `first` and `second`, and a tuple `0`, `1` and so on.
    // Tools reach the parts of these through the paths and text of <takt/ecs/reflect.hpp>.
    list, ///< Elements that do not lie in a row: a deque, list, queue, stack, bitset or `std::vector<bool>`.
    set,
    map,
    variant,   ///< One of several types. A `std::unique_ptr` to the base of a TAKT_DERIVED too.
    converted, ///< By the functions of its `takt::stored_as`.
};

// A member of the type `operation<Result, Arguments...>` is used like a pointer to such a function.

/// One described field of a structure.
struct field_info {
    const char* name;
    detail::nothrow_operation<const type_info&> type;
    detail::nothrow_operation<void*, void*> address_in;

    [[nodiscard]] void* of(void* object) const noexcept { return address_in(object); }
    [[nodiscard]] const void* of(const void* object) const noexcept { return address_in(const_cast<void*>(object)); }
};

/// One name from TAKT_DESCRIBE_ENUM.
struct enumerator_info {
    const char* name;
    std::int64_t value;
};

/// The unit of a number: `numerator / denominator` times a product of powers of the SI base units.
struct unit_info {
    std::int8_t powers[9]; ///< Of m, kg, s, A, K, mol, cd, rad and sr.
    double numerator;
    double denominator;
};

/// The elements of a string, array, vector or optional. They lie `element().size` bytes apart.
struct sequence_info {
    detail::nothrow_operation<const type_info&> element;
    detail::nothrow_operation<std::size_t, const void*> size;
    detail::nothrow_operation<void*, const void*> data;
    detail::operation<void, void*, std::size_t> resize; ///< Null for arrays, and where elements have no default value.
};

namespace detail {

/// A template argument in a stable name: a type, or else a number.
struct name_argument {
    nothrow_operation<const type_info&> type;
    std::int64_t value;
};

/// Operations on raw storage. `copy`, `move` and `destroy` are null for a trivial type, whose bytes can be copied.
/// The target comes before the source.
struct lifetime {
    operation<void, void*> construct; ///< Null without a default constructor.
    operation<void, void*, const void*> copy;
    operation<void, void*, const void*> assign; ///< Null also where the type has no copy assignment.
    operation<void, void*, void*> move;
    operation<void, void*, void*> move_assign; ///< Null also where the type has no move assignment.
    nothrow_operation<void, void*> destroy;
    operation<void, void*, const void*> assign_omitted; ///< For a copy by parts: the members in a TAKT_OMIT, if any.
    bool moves_without_throwing;
    bool trivial;
    bool copyable;
    bool empty;
};

template <class T>
constexpr const char* signature_of() noexcept {
    return TAKT_DETAIL_FUNCTION_NAME;
}

/// Why a type is opaque or has no name, if it is or has none. It selects the advice in messages.
enum class description_lack : std::uint8_t {
    not_described,
    unnamed_enum,
    cannot_be_described,
    target_not_described,
    derived_not_listed
};

/// How many types may lie inside each other in a stable name. It ends the name of a list that is its own element.
inline constexpr unsigned deepest_name = 32;

struct made_origin;
struct member_survey;

struct identity {
    const char* name;                    ///< As written in the description; null without one.
    const char* (*signature)() noexcept; ///< Holds the compiler's spelling. For messages only.
    const void* module;                  ///< Differs between shared libraries.
    std::span<const name_argument> arguments;
    std::uint32_t bucket; ///< Where hash tables look first. It varies between compilers and decides no result.
    std::uint8_t role;    ///< Not zero for a component that only the library may change.
    description_lack lack;
    bool name_may_repeat; ///< Takt made it up, and gives the same to look-alikes. See `has_loose_name`.
    /// A described base from which the description takes no field. Empty if there are several, and null if none.
    const char* forgotten_base;
    const member_survey* survey; ///< For the audit. Null where a description surely leaves nothing out.
    const made_origin* made;     ///< Null unless the type was made at run time.
};

} // namespace detail

/// A type at run time. That of `takt::type_of<T>()` lives as long as the module that asked. `takt::define_type` makes
/// others.
struct type_info {
    type_kind kind;
    trait traits;
    std::uint32_t size;
    std::uint32_t alignment;
    std::span<const field_info> fields;
    std::span<const enumerator_info> enumerators;
    const sequence_info* sequence; ///< Null unless the kind is string, array, vector or optional.
    /// \cond
    detail::lifetime life;
    detail::identity id;
    /// \endcond
    detail::operation<unit_info> unit =
        nullptr; ///< Null unless the type is a number with a unit; see `takt::stored_as`.
    /// \cond
    const detail::collection_info* collection = nullptr;
    const detail::choice_info* choice = nullptr;
    const detail::conversion_info* conversion = nullptr;
    /// \endcond

    /// The name in files and across shared libraries, such as "position", "f32" or "vector<range<i32>>".
    /// Empty for a type that has none.
    [[nodiscard]] std::string stable_name() const;

    /// The stable name, or else the compiler's spelling. For messages.
    [[nodiscard]] std::string display_name() const;

    /// Where one of `fields` starts in a value. The type is trivially copyable or has a default constructor.
    [[nodiscard]] std::size_t offset_of(const field_info& field) const;
};

namespace detail {

/// Empty if everything inside `type` is described. Otherwise a sentence that names the part that is not, and the ways
/// out.
[[nodiscard]] std::string undescribed_part(const type_info& type);

/// For a type that no file or hash can name: a sentence that says how it gets a stable name.
[[nodiscard]] std::string missing_name(const type_info& type);

/// Empty unless a description inside `type` leaves out a whole described base. Then a sentence that says what to add.
[[nodiscard]] std::string forgotten_base_in(const type_info& type);

/// For a type that is not `life.copyable`: a sentence that says so, and what would change it.
[[nodiscard]] std::string missing_copy(const type_info& type);

/// The end of a sentence about a type that is state: how to make it transient, or nothing if it cannot be.
[[nodiscard]] std::string or_make_transient(const type_info& type);

/// Whether two infos mean one type: the same info, or the same stable name and layout in different modules or
/// definitions.
[[nodiscard]] bool same_type(const type_info& a, const type_info& b);

/// Whether a part of the stable name is that of a container, variant, pair, tuple, pointer or converted type. Two such
/// types in one world may have one name: the second then goes without. Release 1 gave them none.
[[nodiscard]] bool has_loose_name(const type_info& type);

/// Given two types that are not the same, fails if they have one stable name.
void refuse_same_name(const type_info& a, const type_info& b);

/// The compiler's spelling of the type in a `signature_of`.
[[nodiscard]] std::string spelling_in(std::string_view text);

/// Compares by described fields, bit for bit, except that all NaNs are one value. Opaque parts count as equal.
[[nodiscard]] bool equal_values(const type_info& type, const void* a, const void* b) noexcept;

/// The same for values that `equal_values` calls equal. For tables in this process only: it may change in any release.
[[nodiscard]] std::uint64_t hash_value(const type_info& type, const void* value) noexcept;

/// Constructs a default value, and then gives it a deep copy of each described part.
void construct_by_parts(const type_info& type, void* at, const void* from);

/// Calls `visit` for each described entity in `value`, however deep, in the order described. It may change keys too.
void for_each_entity_field(const type_info& type, void* value, function_ref<void(entity&)> visit);

} // namespace detail
} // namespace takt
