#pragma once

// The walker for values in a save, with the same forms as for values in memory.
// The printer, the diff, the loader and migrations read saved values through it.

#include "type_table.hpp"

namespace takt::detail::saves {

/// Exactly the bytes of one value, which `type_table::take` has accepted.
struct saved_view {
    const type_table* types;
    std::uint32_t type;
    std::string_view bytes;

    [[nodiscard]] const saved_type& layout() const noexcept { return (*types)[type]; }
};

struct saved_scalar {
    static constexpr value_form form = value_form::scalar;
    const saved_type& type;
    const char* address;

    [[nodiscard]] type_kind kind() const noexcept { return type.kind; }
    [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(type.size); }
    [[nodiscard]] std::optional<std::string_view> enumerator() const noexcept {
        if (kind() == type_kind::floating || kind() == type_kind::entity) return std::nullopt;
        const auto named = type.enumerators.find(integer_at(kind(), size(), address));
        return named != type.enumerators.end() ? std::optional(named->second) : std::nullopt;
    }
};

struct saved_text {
    static constexpr value_form form = value_form::text;
    saved_view value;

    [[nodiscard]] std::string_view letters() const noexcept { return value.bytes.substr(sizeof(std::uint32_t)); }
};

class saved_cursor {
public:
    /// Over the elements of a list.
    explicit saved_cursor(const saved_view& list) noexcept
        : types_(list.types), element_(list.layout().element), in_(list.bytes),
          left_(types_->take_count(list.layout(), in_)) {}

    [[nodiscard]] std::size_t left() const noexcept { return left_; }
    /// The bytes of the elements that are left.
    [[nodiscard]] std::string_view bytes() const noexcept { return in_.rest(); }
    saved_view next() noexcept { return {types_, element_, --left_ == 0 ? in_.rest() : types_->take(element_, in_)}; }

    friend std::size_t skip_equal(saved_cursor& a, saved_cursor& b) noexcept;

private:
    const type_table* types_;
    std::uint32_t element_;
    byte_reader in_;
    std::size_t left_;
};

struct saved_list {
    static constexpr value_form form = value_form::list;
    saved_view value;

    [[nodiscard]] bool is_optional() const noexcept { return value.layout().kind == type_kind::optional; }
    [[nodiscard]] bool is_map() const noexcept { return value.layout().kind == type_kind::map; }
    [[nodiscard]] bool is_keyed() const noexcept { return is_map() || value.layout().kind == type_kind::set; }
    [[nodiscard]] saved_cursor elements() const noexcept { return saved_cursor(value); }
    [[nodiscard]] std::size_t size() const noexcept { return elements().left(); }
    template <class Use>
    bool for_each(Use&& use) const {
        for (saved_cursor rest = elements(); rest.left() != 0;)
            if (!use(rest.next())) return false;
        return true;
    }
};

struct saved_record {
    static constexpr value_form form = value_form::record;
    saved_view value;

    template <class Use>
    bool for_each(Use&& use) const {
        const std::vector<saved_field>& fields = value.layout().fields;
        byte_reader in(value.bytes);
        for (const saved_field& field : fields) {
            const std::string_view bytes = &field == &fields.back() ? in.rest() : value.types->take(field.type, in);
            if (!use(field.name, saved_view{value.types, field.type, bytes})) return false;
        }
        return true;
    }
};

struct saved_choice {
    static constexpr value_form form = value_form::choice;
    saved_view value;

    [[nodiscard]] std::size_t index() const noexcept { return number_at<std::uint32_t>(&value.bytes.front()); }
    [[nodiscard]] std::string_view name() const noexcept { return value.layout().fields[index()].name; }
    [[nodiscard]] saved_view held() const noexcept {
        return {value.types, value.layout().fields[index()].type, value.bytes.substr(sizeof(std::uint32_t))};
    }
    template <class Use>
    bool for_each(Use&& use) const {
        return use(name(), held());
    }
};

template <class Visit>
decltype(auto) walk(const saved_view& value, Visit&& visit) {
    switch (form_of(value.layout().kind)) {
    case value_form::scalar: return visit(saved_scalar{value.layout(), &value.bytes.front()});
    case value_form::text: return visit(saved_text{value});
    case value_form::list: return visit(saved_list{value});
    case value_form::choice: return visit(saved_choice{value});
    case value_form::record:
    case value_form::opaque: break; // no table has an opaque type
    }
    return visit(saved_record{value});
}

/// Only values under one table are known to be equal without a look inside.
inline bool surely_equal(const saved_view& a, const saved_view& b) noexcept {
    return a.types == b.types && a.type == b.type && a.bytes == b.bytes;
}

} // namespace takt::detail::saves
