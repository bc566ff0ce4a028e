#pragma once

// The value walker: the one place that knows how each `type_kind` keeps its parts. Hashes, saves, diffs, text, track
// files and the inspector see only its five forms, so a new kind of field is mapped to one of them here.

#include <takt/base/type_info.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail {

enum class value_form : std::uint8_t {
    opaque,
    scalar, ///< A bool, a number or an entity.
    text,
    list,   ///< Elements of one type.
    record, ///< Named fields.
};

constexpr value_form form_of(type_kind kind) noexcept {
    switch (kind) {
    case type_kind::opaque: break;
    case type_kind::boolean:
    case type_kind::signed_integer:
    case type_kind::unsigned_integer:
    case type_kind::floating:
    case type_kind::entity: return value_form::scalar;
    case type_kind::string: return value_form::text;
    case type_kind::array:
    case type_kind::vector:
    case type_kind::optional: return value_form::list;
    case type_kind::structure: return value_form::record;
    }
    return value_form::opaque;
}

/// Such as "f32", "string" or "vector". Empty for a kind whose types have names of their own.
[[nodiscard]] std::string kind_name(type_kind kind, std::size_t size);

/// An integer or a bool of `size` bytes, extended to 64 bits.
[[nodiscard]] std::int64_t integer_at(type_kind kind, std::size_t size, const void* bytes) noexcept;

/// A value of a type that is known at run time. `Void` is `const void` to read it, and `void` to change it.
template <class Void>
struct basic_value {
    const type_info* type;
    Void* address;
};
using const_value = basic_value<const void>;
using mutable_value = basic_value<void>;

/// The bulk path: elements that lie in a row in memory, `element->size` bytes apart.
template <class Void>
struct basic_block {
    const type_info* element;
    Void* first;
    std::size_t count;

    [[nodiscard]] basic_value<Void> operator[](std::size_t index) const noexcept {
        using byte = std::conditional_t<std::is_const_v<Void>, const std::byte, std::byte>;
        return {element, static_cast<byte*>(first) + index * element->size};
    }
};
using const_block = basic_block<const void>;
using mutable_block = basic_block<void>;

/// Gives a list's elements in order. Each is valid until the next is asked for.
class element_cursor {
public:
    explicit element_cursor(const_block all) noexcept : rest_(all) {}

    [[nodiscard]] std::size_t left() const noexcept { return rest_.count; }
    const_value next() noexcept {
        const const_value element = rest_[0];
        skip(1);
        return element;
    }
    void skip(std::size_t count) noexcept { rest_ = {rest_.element, rest_[count].address, rest_.count - count}; }
    /// The elements that come next, as far as they lie in a row. It may be none of them.
    [[nodiscard]] const_block block() const noexcept { return rest_; }

private:
    const_block rest_;
};

// The views that a visitor gets. A view, and all that it gives, is valid only during that call: it may show a copy.

template <class Void>
struct basic_opaque {
    static constexpr value_form form = value_form::opaque;
    const type_info& type;
    Void* address;
};

template <class Void>
struct basic_scalar {
    static constexpr value_form form = value_form::scalar;
    const type_info& type;
    Void* address;

    [[nodiscard]] type_kind kind() const noexcept { return type.kind; }
    [[nodiscard]] std::size_t size() const noexcept { return type.size; }
    /// The first name that TAKT_DESCRIBE_ENUM gives this value.
    [[nodiscard]] std::optional<std::string_view> enumerator() const noexcept {
        for (const enumerator_info& each : type.enumerators)
            if (each.value == integer_at(type.kind, type.size, address)) return each.name;
        return std::nullopt;
    }
};

/// Elements need not lie in a row, nor have a lasting address: they are lent to a function, one at a time.
template <class Void>
struct basic_list {
    static constexpr value_form form = value_form::list;
    const type_info& type;
    Void* address;

    [[nodiscard]] const type_info& element_type() const noexcept { return type.sequence->element(); }
    [[nodiscard]] bool is_array() const noexcept { return type.kind == type_kind::array; }
    [[nodiscard]] bool is_optional() const noexcept { return type.kind == type_kind::optional; }
    /// The length that an array's type implies.
    [[nodiscard]] std::size_t array_length() const noexcept { return type.size / element_type().size; }
    /// False for an array, and where elements have no default value.
    [[nodiscard]] bool can_resize() const noexcept { return type.sequence->resize != nullptr; }

    [[nodiscard]] std::size_t size() const noexcept { return type.sequence->size(address); }
    [[nodiscard]] element_cursor elements() const noexcept {
        return element_cursor({&element_type(), type.sequence->data(address), size()});
    }
    /// All the elements, if they lie in a row inside the list's own bytes.
    [[nodiscard]] std::optional<basic_block<Void>> inline_block() const noexcept {
        const basic_block<Void> all = row();
        if (!is_array() || all.first != address || all.count != array_length()) return std::nullopt;
        return all;
    }

    /// Calls `use(element)`. `index` is below the size.
    template <class Use>
    decltype(auto) with_element(std::size_t index, Use&& use) const {
        return use(row()[index]);
    }
    /// Calls `use(element)` in order, until one call gives false. Returns whether none did.
    template <class Use>
    bool for_each(Use&& use) const {
        const basic_block<Void> all = row();
        for (std::size_t i = 0; i != all.count; ++i)
            if (!use(all[i])) return false;
        return true;
    }

    // These change the length, and need `can_resize` to do so.

    /// As `with_element`, but an index that equals the size adds a default element.
    template <class Fill>
    decltype(auto) put(std::size_t index, Fill&& fill) const {
        if (index == size()) type.sequence->resize(address, index + 1);
        return with_element(index, fill);
    }
    void truncate(std::size_t count) const {
        if (count < size()) type.sequence->resize(address, count);
    }
    /// Replaces the elements by `count` default ones, and calls `fill(element)` on each until one call gives false.
    /// An array keeps its elements, and the first `count` are filled. The list grows as calls succeed, so a count
    /// from a bad file claims little memory.
    template <class Fill>
    bool assign(std::size_t count, Fill&& fill) const {
        if (!is_array()) truncate(0);
        for (std::size_t done = 0; done != count;) {
            const std::size_t end = is_array() ? count : std::min(count, 2 * done + 1);
            if (!is_array()) type.sequence->resize(address, end);
            for (const basic_block<Void> made = row(); done != end; ++done)
                if (!fill(made[done])) return false;
        }
        return true;
    }
    /// The same for a count that is known to be good. Elements that lie in a row are first offered to
    /// `fill_block(block)`, which gives true if it has filled them all.
    template <class FillBlock, class Fill>
    bool assign_in_bulk(std::size_t count, FillBlock&& fill_block, Fill&& fill) const {
        if (!is_array()) {
            truncate(0);
            type.sequence->resize(address, count);
        }
        const basic_block<Void> made{&element_type(), type.sequence->data(address), count};
        if (count == 0 || fill_block(made)) return true;
        for (std::size_t i = 0; i != count; ++i)
            if (!fill(made[i])) return false;
        return true;
    }

private:
    [[nodiscard]] basic_block<Void> row() const noexcept {
        return {&element_type(), type.sequence->data(address), size()};
    }
};

template <class Void>
struct basic_text {
    static constexpr value_form form = value_form::text;
    const type_info& type;
    Void* address;

    [[nodiscard]] std::string_view letters() const noexcept {
        return {static_cast<const char*>(type.sequence->data(address)), type.sequence->size(address)};
    }
    /// `letters` must not lie in the text itself.
    void assign(std::string_view letters) const {
        type.sequence->resize(address, letters.size());
        std::copy(letters.begin(), letters.end(), static_cast<char*>(type.sequence->data(address)));
    }
    [[nodiscard]] basic_list<Void> as_list() const noexcept { return {type, address}; }
};

template <class Void>
struct basic_record {
    static constexpr value_form form = value_form::record;
    const type_info& type;
    Void* address;

    [[nodiscard]] std::size_t size() const noexcept { return type.fields.size(); }
    [[nodiscard]] const char* name(std::size_t index) const noexcept { return type.fields[index].name; }
    [[nodiscard]] const type_info& field_type(std::size_t index) const noexcept { return type.fields[index].type(); }
    [[nodiscard]] std::optional<std::size_t> find(std::string_view wanted) const noexcept {
        for (std::size_t i = 0; i != size(); ++i)
            if (wanted == name(i)) return i;
        return std::nullopt;
    }

    [[nodiscard]] basic_value<Void> operator[](std::size_t index) const noexcept {
        return {&field_type(index), address_of(index)};
    }
    [[nodiscard]] Void* address_of(std::size_t index) const noexcept { return type.fields[index].of(address); }
    /// Calls `use(name, field)` in the order described, until one call gives false. Returns whether none did.
    template <class Use>
    bool for_each(Use&& use) const {
        for (const field_info& field : type.fields)
            if (!use(field.name, basic_value<Void>{&field.type(), field.of(address)})) return false;
        return true;
    }
};

using const_opaque = basic_opaque<const void>;
using const_scalar = basic_scalar<const void>;
using const_text = basic_text<const void>;
using const_list = basic_list<const void>;
using const_record = basic_record<const void>;
using mutable_opaque = basic_opaque<void>;
using mutable_scalar = basic_scalar<void>;
using mutable_text = basic_text<void>;
using mutable_list = basic_list<void>;
using mutable_record = basic_record<void>;

/// A visitor made of lambdas.
template <class... Cases>
struct cases : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
cases(Cases...) -> cases<Cases...>;

/// Calls `visit` once, with a view of each of several values of one type. It goes one level deep: the visitor walks
/// the parts that it wants.
template <class Visit, class... Void>
TAKT_DETAIL_INLINE decltype(auto) walk_together(const type_info& type, Visit&& visit, Void*... addresses) {
    switch (form_of(type.kind)) {
    case value_form::scalar: return visit(basic_scalar<Void>{type, addresses}...);
    case value_form::text: return visit(basic_text<Void>{type, addresses}...);
    case value_form::list: return visit(basic_list<Void>{type, addresses}...);
    case value_form::record: return visit(basic_record<Void>{type, addresses}...);
    case value_form::opaque: break;
    }
    return visit(basic_opaque<Void>{type, addresses}...);
}

/// The same for one value. With a null address the view answers only questions about its type.
template <class Void, class Visit>
TAKT_DETAIL_INLINE decltype(auto) walk(basic_value<Void> value, Visit&& visit) {
    return walk_together(*value.type, visit, value.address);
}

template <class Visit>
decltype(auto) walk_type(const type_info& type, Visit&& visit) {
    return walk(const_value{&type, nullptr}, visit);
}

/// A type inside another.
struct found_part {
    const type_info* type;
    std::string path;                 ///< Such as "bag.items[].maker". Empty for the outer type itself.
    const type_info* owner = nullptr; ///< The innermost record around it, if any,
    const char* field = nullptr;      ///< and the field of that record which holds it.

    /// Such as "type 'item' (in bag.items[])".
    [[nodiscard]] std::string subject() const;
};

/// The first type for which `wanted` holds: `type` itself, or one inside it at any depth.
[[nodiscard]] std::optional<found_part> find_part(const type_info& type, function_ref<bool(const type_info&)> wanted);

// What `value_diff` needs to pass over equal parts quickly.

inline bool surely_equal(const_value a, const_value b) noexcept { return equal_values(*a.type, a.address, b.address); }
/// Moves two cursors over elements of one type past some that are equal, maybe none. Returns how many.
std::size_t skip_equal(element_cursor& a, element_cursor& b) noexcept;

} // namespace takt::detail
