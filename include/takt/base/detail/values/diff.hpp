#pragma once

// The one diff of two values, in memory or in saves: it finds the innermost parts that differ, and their paths.
// `takt::diff`, `diff_saves` and the inspector's Changes panel each give it a report to fill.

#include <takt/base/detail/values/print.hpp>

#include <cstring>
#include <map>
#include <utility>
#include <vector>

namespace takt::detail {

/// `Value` has `walk`, `surely_equal` and `skip_equal`. Fields are matched by name, so the two types may differ.
/// `Report` has:
///
///     bool full();
///     std::string text_of(const Value*);                // null for a part that only the other side has
///     void add(std::string_view path, std::string left, std::string right);
///
/// Where two lists differ in length, each extra element is a difference, and an optional stands for its element.
/// A report with `add_lengths(path, left, right)` is told the lengths instead, and sees an optional as a list.
/// The elements of sets and maps are matched by key, which stands in the path as `text_style` spells it: `bag["wood"]`.
template <class Value, class Report>
class value_diff {
public:
    explicit value_diff(Report& report) noexcept : report_(report) {}

    void compare(const Value* a, const Value* b) {
        compare_at(a, b, [] {});
    }

private:
    static constexpr bool by_length = requires(Report& report) { report.add_lengths("", 0, 0); };
    using named_values = std::vector<std::pair<std::string_view, Value>>;

    [[nodiscard]] std::string_view path() const noexcept {
        return std::string_view(path_).substr(path_.starts_with('.') ? 1 : 0);
    }
    void add(const Value* a, const Value* b) {
        ++added_;
        report_.add(path(), report_.text_of(a), report_.text_of(b));
    }

    template <class ExtendPath>
    void compare_at(const Value* a, const Value* b, ExtendPath extend_path) {
        if (report_.full() || a == b || (a != nullptr && b != nullptr && surely_equal(*a, *b))) return;
        const std::size_t length = path_.size();
        extend_path();
        a != nullptr&& b != nullptr ? compare_parts(*a, *b) : add(a, b);
        path_.resize(length);
    }

    void compare_parts(const Value& a, const Value& b) {
        walk(a, [&](const auto& left) {
            walk(b, [&](const auto& right) {
                if (differ_as_wholes(a, b, left, right)) add(&a, &b);
            });
        });
    }

    /// False also if the differences lie inside, and have been reported.
    template <class Left, class Right>
    bool differ_as_wholes(const Value& a, const Value& b, const Left& left, const Right& right) {
        constexpr value_form form = Left::form == Right::form ? Left::form : value_form::opaque;
        if constexpr (form == value_form::record) {
            compare_fields(fields_of(left), fields_of(right));
            return false;
        } else if constexpr (form == value_form::choice) {
            return differ_in_alternative(left, right);
        } else if constexpr (form == value_form::list) {
            if (left.is_keyed() && right.is_keyed() && left.is_map() == right.is_map())
                return differ_in_order_alone(left.elements(), right.elements(), left.is_map());
            if (!by_length && left.is_optional() && left.size() != right.size()) return true;
            compare_elements(left.elements(), right.elements(), by_length || !left.is_optional());
            return false;
        } else if constexpr (form == value_form::text) {
            return left.letters() != right.letters();
        } else {
            if constexpr (form == value_form::scalar)
                if (left.kind() == right.kind() && left.size() == right.size())
                    return std::memcmp(left.address, right.address, left.size()) != 0;
            // Numbers of two widths are equal if they read the same.
            return report_.text_of(&a) != report_.text_of(&b);
        }
    }

    template <class Record>
    static named_values fields_of(const Record& record) {
        named_values fields;
        record.for_each([&](std::string_view name, const Value& field) {
            fields.emplace_back(name, field);
            return true;
        });
        return fields;
    }

    /// `likely` is where to look first, as the two sides mostly have the same fields.
    static const Value* field_named(const named_values& fields, std::string_view name, std::size_t likely) noexcept {
        if (likely < fields.size() && fields[likely].first == name) return &fields[likely].second;
        for (const auto& field : fields)
            if (field.first == name) return &field.second;
        return nullptr;
    }

    void compare_fields(const named_values& left, const named_values& right) {
        const auto compare_field = [&](std::string_view name, const Value* a, const Value* b) {
            compare_at(a, b, [&] { path_.append(1, '.').append(name); });
        };
        for (std::size_t i = 0; i != left.size(); ++i)
            compare_field(left[i].first, &left[i].second, field_named(right, left[i].first, i));
        for (std::size_t i = 0; i != right.size(); ++i)
            if (field_named(left, right[i].first, i) == nullptr)
                compare_field(right[i].first, nullptr, &right[i].second);
    }

    template <class Choice>
    bool differ_in_alternative(const Choice& left, const Choice& right) {
        bool same = false;
        left.for_each([&](std::string_view name, const Value& a) {
            return right.for_each([&](std::string_view other, const Value& b) {
                same = name == other;
                if (same) compare_at(&a, &b, [&] { path_.append(1, '.').append(name); });
                return true;
            });
        });
        return !same;
    }

    /// The text of an element's key, and the part that is compared under it.
    static std::pair<std::string, Value> split(const Value& element, bool is_map) {
        std::pair<std::string, Value> parts{{}, element};
        Value key = element;
        if (is_map)
            walk(element, [&]<class View>(const View& entry) {
                if constexpr (View::form == value_form::record) {
                    const named_values fields = fields_of(entry);
                    key = fields[0].second;
                    parts.second = fields[1].second;
                }
            });
        text_style style(parts.first);
        print_value(key, style);
        return parts;
    }

    /// Reports the differences under each key. Equal keys are matched in their order.
    template <class Cursor>
    bool differ_in_order_alone(Cursor left, Cursor right, bool is_map) {
        std::vector<std::pair<std::string, Value>> others;
        while (right.left() != 0) others.push_back(split(right.next(), is_map));
        std::multimap<std::string_view, std::size_t> unmatched;
        for (std::size_t i = 0; i != others.size(); ++i) unmatched.emplace(others[i].first, i);
        const auto compare_under = [&](const std::string& key, const Value* a, const Value* b) {
            compare_at(a, b, [&] { path_.append(1, '[').append(key).append(1, ']'); });
        };
        const std::size_t added_before = added_;
        std::vector<bool> matched(others.size());
        bool moved = false;
        for (std::size_t i = 0; left.left() != 0 && !report_.full(); ++i) {
            const std::pair<std::string, Value> own = split(left.next(), is_map);
            const auto match = unmatched.lower_bound(own.first);
            if (match == unmatched.end() || match->first != own.first) {
                compare_under(own.first, &own.second, nullptr);
                continue;
            }
            moved = moved || match->second != i;
            matched[match->second] = true;
            compare_under(own.first, &own.second, &others[match->second].second);
            unmatched.erase(match);
        }
        for (std::size_t i = 0; i != others.size(); ++i)
            if (!matched[i]) compare_under(others[i].first, nullptr, &others[i].second);
        return moved && added_ == added_before && !report_.full();
    }

    template <class Cursor>
    void compare_elements(Cursor left, Cursor right, bool numbered) {
        if constexpr (by_length)
            if (left.left() != right.left()) report_.add_lengths(path(), left.left(), right.left());
        const std::size_t count =
            by_length ? (std::min)(left.left(), right.left()) : (std::max)(left.left(), right.left());
        const auto next = [](Cursor& side) { return side.left() != 0 ? std::optional(side.next()) : std::nullopt; };
        for (std::size_t i = 0; !report_.full() && (i += skip_equal(left, right)) < count; ++i) {
            const std::optional<Value> a = next(left);
            const std::optional<Value> b = next(right);
            compare_at(a ? &*a : nullptr, b ? &*b : nullptr, [&] {
                if (numbered) path_.append(1, '[').append(std::to_string(i)).append(1, ']');
            });
        }
    }

    Report& report_;
    std::string path_;
    std::size_t added_ = 0;
};

} // namespace takt::detail
