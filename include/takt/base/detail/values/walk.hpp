#pragma once

// The value walker: the one place that knows how each `type_kind` keeps its parts. Hashes, saves, diffs, text, track
// files and the inspector see only its six forms, so a new kind of field is mapped to one of them here.

#include <takt/base/detail/values/list_view.hpp>
#include <takt/base/precondition.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail {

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

/// An alternative is named after its type: "haul", "i32", or "none" for a monostate or a null pointer. A name that
/// repeats gets a number, as in "i32#2".
[[nodiscard]] std::string alternative_name(const type_info& choice, std::size_t index);

template <class Void>
struct basic_choice {
    static constexpr value_form form = value_form::choice;
    const type_info& type;
    Void* address;

    struct held_part {
        std::size_t index;
        basic_value<Void> value;
    };

    /// How many alternatives there are.
    [[nodiscard]] std::size_t size() const noexcept { return type.choice->alternatives.size(); }
    [[nodiscard]] std::string name(std::size_t index) const { return alternative_name(type, index); }
    [[nodiscard]] const type_info& alternative_type(std::size_t index) const noexcept { return at(index).type(); }
    [[nodiscard]] std::optional<std::size_t> find(std::string_view wanted) const {
        for (std::size_t i = 0; i != size(); ++i)
            if (wanted == name(i)) return i;
        return std::nullopt;
    }
    /// Such as "idle, haul", for messages.
    [[nodiscard]] std::string names() const {
        std::string all;
        for (std::size_t i = 0; i != size(); ++i) (all += i == 0 ? "" : ", ") += name(i);
        return all;
    }

    /// Nothing for a variant that lost its value to an exception, or a class that TAKT_DERIVED does not list.
    [[nodiscard]] std::optional<held_part> held() const noexcept {
        for (std::size_t i = 0; i != size(); ++i)
            if (Void* const found = at(i).find(address)) return held_part{i, {&alternative_type(i), found}};
        return std::nullopt;
    }
    /// Calls `use(name, alternative)` for the one that is held, like a record with one field, and returns what it does.
    template <class Use>
    bool for_each(Use&& use) const {
        const std::optional<held_part> part = held();
        return !part || use(name(part->index), part->value);
    }

    /// False without a default constructor.
    [[nodiscard]] bool can_select(std::size_t index) const noexcept { return at(index).make != nullptr; }
    /// Keeps the value if it is of this alternative, and otherwise makes a default one, which needs `can_select`.
    [[nodiscard]] basic_value<Void> select(std::size_t index) const {
        if (at(index).find(address) == nullptr) at(index).make(address);
        return {&alternative_type(index), at(index).find(address)};
    }

private:
    [[nodiscard]] const alternative_info& at(std::size_t index) const noexcept {
        return type.choice->alternatives[index];
    }
};

/// The end of a sentence about a value in which a choice has nothing `held`.
inline constexpr const char* holds_no_alternative =
    "points to a class that TAKT_DERIVED does not list, or has a variant that an exception left without a value";

using const_choice = basic_choice<const void>;
using mutable_choice = basic_choice<void>;
using const_opaque = basic_opaque<const void>;
using const_scalar = basic_scalar<const void>;
using const_text = basic_text<const void>;
using const_record = basic_record<const void>;
using mutable_opaque = basic_opaque<void>;
using mutable_scalar = basic_scalar<void>;
using mutable_text = basic_text<void>;
using mutable_record = basic_record<void>;

/// A visitor made of lambdas.
template <class... Cases>
struct cases : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
cases(Cases...) -> cases<Cases...>;

template <class Visit, class... Void>
TAKT_DETAIL_INLINE decltype(auto) visit_views(const type_info& type, Visit& visit, Void*... addresses) {
    switch (form_of(type.kind)) {
    case value_form::scalar: return visit(basic_scalar<Void>{type, addresses}...);
    case value_form::text: return visit(basic_text<Void>{type, addresses}...);
    case value_form::list: return visit(basic_list<Void>{type, addresses}...);
    case value_form::record: return visit(basic_record<Void>{type, addresses}...);
    case value_form::choice: return visit(basic_choice<Void>{type, addresses}...);
    case value_form::opaque: break;
    }
    return visit(basic_opaque<Void>{type, addresses}...);
}

template <class Visit, class... Void>
TAKT_DETAIL_NOINLINE auto visit_stored(const type_info& type, Visit& visit, Void*... addresses) {
    return visit_views(type.conversion->stored(), visit,
                       static_cast<const void*>(stored_copy({&type, addresses}).get().address)...);
}

/// What a visitor returns: false and a sentence stand for a fault.
template <class Outcome>
bool is_fault([[maybe_unused]] const Outcome& outcome) noexcept {
    if constexpr (std::is_same_v<Outcome, bool>)
        return !outcome;
    else if constexpr (std::is_same_v<Outcome, std::string>)
        return !outcome.empty();
    else
        return false;
}

template <class Visit, class Refused>
TAKT_DETAIL_NOINLINE auto change_stored(mutable_value value, Visit& visit, Refused& refused) {
    const stored_copy copy({value.type, value.address});
    const auto run = [&] { return visit_views(*copy.get().type, visit, copy.get().address); };
    const auto put_back = [&] { return value.address != nullptr ? copy.move_to(value.address) : std::string(); };
    if constexpr (std::is_void_v<decltype(run())>) {
        run();
        if (std::string cause = put_back(); !cause.empty()) refused(std::move(cause));
    } else {
        auto outcome = run();
        if (std::string cause = is_fault(outcome) ? std::string() : put_back(); !cause.empty())
            outcome = refused(std::move(cause));
        return outcome;
    }
}

/// Calls `visit` once, with a view of each of several values of one type. It goes one level deep: the visitor walks
/// the parts that it wants. A converted type is shown as a copy in its stored type.
template <class Visit, class... Void>
TAKT_DETAIL_INLINE auto walk_together(const type_info& type, Visit&& visit, const Void*... addresses) {
    if (type.kind == type_kind::converted) [[unlikely]]
        return visit_stored(type, visit, addresses...);
    return visit_views(type, visit, addresses...);
}

/// The same for one value. With a null address the view answers only questions about its type.
template <class Visit>
TAKT_DETAIL_INLINE auto walk(const_value value, Visit&& visit) {
    return walk_together(*value.type, visit, value.address);
}

/// The same to change it. The copy of a converted type is converted back, unless the visitor's result `is_fault`. If
/// the type refuses that, the value is unchanged and the result is that of `refused(std::string cause)`.
template <class Visit, class Refused>
TAKT_DETAIL_INLINE auto walk(mutable_value value, Visit&& visit, Refused&& refused) {
    if (value.type->kind == type_kind::converted) [[unlikely]]
        return change_stored(value, visit, refused);
    return visit_views(*value.type, visit, value.address);
}

/// For changes that no outside input decides: a refusal is a broken precondition.
template <class Visit>
TAKT_DETAIL_INLINE auto walk(mutable_value value, Visit&& visit) {
    using outcome = decltype(visit_views(*value.type, visit, value.address));
    return walk(value, visit, [](const std::string& cause) -> outcome { fail(cause); });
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

/// Below, at or above zero as `a` comes before, with or after `b`, the same on every platform. Zero exactly for
/// `equal_values`. Saves and hashes list unordered containers in this order, so it is fixed for good.
[[nodiscard]] int order_values(const type_info& type, const void* a, const void* b) noexcept;

/// Gives each unordered container inside a value more buckets, and another order than it has in `model`. That is an
/// equal value, or null for the value itself. Containers that a converted type hides are left.
void reorder_unordered(mutable_value value, const void* model);

// What `value_diff` needs to pass over equal parts quickly.

inline bool surely_equal(const_value a, const_value b) noexcept { return equal_values(*a.type, a.address, b.address); }
/// Moves two cursors over elements of one type past some that are equal, maybe none. Returns how many.
std::size_t skip_equal(element_cursor& a, element_cursor& b) noexcept;

} // namespace takt::detail
