#pragma once

// The one value printer, for values in memory and in saves. A style says how the parts are spelled: `to_text` uses
// `text_style`, diffs and dumps of saves use `json_style`, and track files have one of their own.

#include <takt/base/detail/json_writer.hpp>
#include <takt/base/detail/values/walk.hpp>

namespace takt::detail {

/// "true", "-3", "12v1" or "null". A float gives the shortest text that reads back as it, or "nan", "inf" or "-inf".
[[nodiscard]] std::string scalar_text(type_kind kind, std::size_t size, const void* bytes);

/// The index, "v" and the generation of a handle with these bits: "12v1".
[[nodiscard]] std::string entity_text(std::uint64_t bits);

/// `Value` is anything with a `walk`. A choice is spelled as a record with one field, and a map as a list of pairs.
/// Returns false once the style is full, and then leaves lists and records open.
template <class Value, class Style>
bool print_value(const Value& value, Style& style) {
    if (style.full()) return false;
    return walk(value, [&]<class View>(const View& view) -> bool {
        if constexpr (View::form == value_form::list) {
            if (style.unwraps(view)) {
                if (view.size() == 0) style.none();
                return view.for_each([&](const Value& element) { return print_value(element, style); });
            }
            style.open_list();
            const bool whole = view.for_each([&](const Value& element) {
                style.item();
                return print_value(element, style);
            });
            if (whole) style.close_list();
            return whole;
        } else if constexpr (View::form == value_form::record || View::form == value_form::choice) {
            style.open_record();
            const bool whole = view.for_each([&](std::string_view name, const Value& field) {
                style.key(name);
                return print_value(field, style);
            });
            if (whole) style.close_record();
            return whole;
        } else {
            if constexpr (View::form == value_form::scalar) style.scalar(view);
            if constexpr (View::form == value_form::text) style.text(view.letters());
            if constexpr (View::form == value_form::opaque) style.opaque(view.type);
            return true;
        }
    });
}

/// `{name: "a", worn: [hand], at: {x: 1, y: 2}}`: what `write_field` reads back. An optional is a list.
class text_style {
public:
    explicit text_style(std::string& out) noexcept : out_(out) {}

    static bool full() noexcept { return false; }
    static bool unwraps(const auto& /*list*/) noexcept { return false; }
    static void none() noexcept {}
    void opaque(const type_info& /*type*/) { out_ += '?'; }
    void scalar(const auto& view) {
        const std::optional<std::string_view> name = view.enumerator();
        out_ += name ? std::string(*name) : scalar_text(view.kind(), view.size(), view.address);
    }
    void text(std::string_view letters);
    void open_list() { mark('[', true); }
    void close_list() { mark(']', false); }
    void open_record() { mark('{', true); }
    void close_record() { mark('}', false); }
    void item() {
        if (!first_) out_ += ", ";
        first_ = false;
    }
    void key(std::string_view name) {
        item();
        out_.append(name).append(": ");
    }

private:
    void mark(char bracket, bool opens) {
        out_ += bracket;
        first_ = opens;
    }

    std::string& out_;
    bool first_ = true;
};

/// JSON on one line. An optional is its element or `null`; entities, enumerators, NaN and infinities are strings.
class json_style {
public:
    /// It is full once the output has grown past `limit` bytes.
    json_style(json_writer& out, std::size_t limit) noexcept : out_(out), limit_(limit) {}

    [[nodiscard]] bool full() const noexcept { return out_.size() > limit_; }
    static bool unwraps(const auto& list) noexcept { return list.is_optional(); }
    void none() { out_.literal("null"); }
    void opaque(const type_info& /*type*/) { none(); }
    void scalar(const auto& view) {
        const std::optional<std::string_view> name = view.enumerator();
        name ? out_.string(*name) : unnamed(view.kind(), view.size(), view.address);
    }
    void text(std::string_view letters) { out_.string(letters.substr(0, limit_ - out_.size())); }
    void open_list() { out_.open_array(json_spacing::one_line); }
    void close_list() { out_.close(); }
    void open_record() { out_.open_object(json_spacing::one_line); }
    void close_record() { out_.close(); }
    void item() { out_.item(); }
    void key(std::string_view name) { out_.key(name); }

private:
    void unnamed(type_kind kind, std::size_t size, const void* bytes);

    json_writer& out_;
    std::size_t limit_;
};

} // namespace takt::detail
