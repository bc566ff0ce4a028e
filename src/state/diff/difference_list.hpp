#pragma once

#include "state/save/value_text.hpp"

#include <takt/state/diff.hpp>

// The report that a `value_diff` fills for `takt::diff`.
// The comparison of saves and that of values in memory share it, so they read the same.
namespace takt::detail::saves {

struct difference_list {
    static constexpr std::size_t longest_text = 200;

    [[nodiscard]] bool full() const noexcept { return found.size() >= limit; }

    /// How many optionals hold this value's innermost part, one inside the other.
    template <class Value>
    static std::size_t optionals_around(const Value& value) {
        return walk(value, []<class View>(const View& view) -> std::size_t {
            if constexpr (View::form == value_form::list)
                if (view.is_optional() && view.size() != 0) return 1 + optionals_around(view.elements().next());
            return 0;
        });
    }

    template <class Value>
    static std::string text_of(const Value* value) {
        if (value == nullptr) return "absent";
        std::string text;
        json_writer json(text, save_dialect);
        write_json(*value, json, longest_text);
        // An optional that holds a null must not look like an empty one.
        if (const std::size_t depth = text == "null" ? optionals_around(*value) : 0; depth != 0)
            text = std::string(depth, '[') + text + std::string(depth, ']');
        if (text.size() <= longest_text) return text;
        std::size_t end = longest_text;
        while ((static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
        return text.substr(0, end) + "...";
    }

    void add(std::string_view path, std::string left, std::string right) {
        if (!full())
            found.push_back({who, std::string(component), std::string(path), std::move(left), std::move(right)});
    }

    std::size_t limit;
    std::vector<difference> found;
    // What is being compared.
    entity who;
    std::string_view component;
};

} // namespace takt::detail::saves
