#include "value_text.hpp"

#include <takt/base/detail/text.hpp>

#include <charconv>

namespace takt::detail {
namespace {

template <class Void>
class path_follower {
public:
    using value = basic_value<Void>;

    path_follower(function_ref<std::string(value)> use, bool in_place) noexcept : use_(use), in_place_(in_place) {}

    std::string follow(value from, std::string_view steps) const {
        if (steps.empty()) return use_(from);
        if (steps.front() != '.' && steps.front() != '[') return "expected '.' or '[' at " + in_quotes(steps);
        if (in_place_ && from.type->kind == type_kind::converted)
            return "the parts of " + from.type->display_name() + " have no address, as it is converted: use read_field";
        const auto step = [&](const auto& view) {
            return steps.front() == '.' ? by_name(view, steps) : by_index(view, steps);
        };
        if constexpr (std::is_const_v<Void>)
            return walk(from, step);
        else
            return walk(from, step, [](std::string cause) { return cause; });
    }

private:
    static std::string_view first_of(std::string_view steps) noexcept {
        return steps.substr(0, steps.find_first_of(".[", 1));
    }

    template <class View>
    std::string by_name(const View& view, std::string_view steps) const {
        const std::string_view wanted = first_of(steps).substr(1);
        if constexpr (View::form == value_form::record) {
            if (const std::optional<std::size_t> field = view.find(wanted))
                return follow(view[*field], steps.substr(wanted.size() + 1));
        } else if constexpr (View::form == value_form::choice) {
            const std::optional<std::size_t> index = alternative_at({view.type, view.address}, steps.substr(1), ".[");
            if (!index)
                return view.type.display_name() + " has no alternative " + in_quotes(wanted) + "; it has " +
                       view.names();
            const auto held = view.held();
            if (!held) return std::string("it ") + holds_no_alternative;
            if (held->index != *index) return "it holds " + view.name(held->index) + ", not " + view.name(*index);
            return follow(held->value, steps.substr(view.name(*index).size() + 1));
        }
        return no_such_field(view.type, wanted);
    }

    template <class View>
    std::string by_index(const View& view, std::string_view steps) const {
        if constexpr (View::form == value_form::list)
            if (view.is_keyed()) return by_key({view.type, view.address}, steps);
        const std::string_view step = first_of(steps);
        std::size_t index = 0;
        const auto [end, problem] = std::from_chars(step.data() + 1, step.data() + step.size(), index);
        if (problem != std::errc{} || std::string_view(end, step.data() + step.size()) != "]")
            return "expected an index such as [2] at " + in_quotes(step);
        if constexpr (View::form == value_form::list || View::form == value_form::text) {
            const basic_list<Void> list{view.type, view.address};
            if (index >= list.size())
                return std::string(step) + " is past the end of a list of length " + std::to_string(list.size());
            return list.with_element(index, [&](value part) { return follow(part, steps.substr(step.size())); });
        } else {
            return view.type.display_name() + " is not a list";
        }
    }

    /// Of equal keys, the first is meant.
    std::string by_key(const_list keyed, std::string_view steps) const {
        if (!std::is_const_v<Void> && !keyed.is_map()) return "an element of a set is its key: write the whole set";
        const type_info& key_type = key_type_of(keyed);
        if (key_type.life.construct == nullptr) return key_type.display_name() + " has no default constructor";
        temporary_value key(key_type);
        std::string_view rest = steps.substr(1);
        if (std::string problem = take_key(key.make_default(), rest); !problem.empty()) return problem;
        for (element_cursor all = keyed.elements(); all.left() != 0;) {
            const const_value element = all.next();
            if (!equal_values(key_type, key_of(keyed, element).address, key.get().address)) continue;
            if constexpr (std::is_const_v<Void>)
                if (!keyed.is_map()) return follow(element, rest);
            return follow({mapped_of(element).type, mapped_of(element).address}, rest);
        }
        return "there is no key " + std::string(steps.substr(1, steps.size() - rest.size() - 2));
    }

    function_ref<std::string(value)> use_;
    bool in_place_;
};

} // namespace

std::string with_part(const_value value, std::string_view steps, bool in_place,
                      function_ref<std::string(const_value)> use) {
    return path_follower<const void>(use, in_place).follow(value, steps);
}

std::string with_part(mutable_value value, std::string_view steps, function_ref<std::string(mutable_value)> use) {
    return path_follower<void>(use, false).follow(value, steps);
}

std::optional<std::size_t> alternative_at(const_choice choice, std::string_view text, std::string_view followers) {
    std::optional<std::size_t> found;
    std::size_t longest = 0;
    for (std::size_t i = 0; i != choice.size(); ++i) {
        const std::string name = choice.name(i);
        if (name.size() <= longest || !text.starts_with(name)) continue;
        if (text.size() != name.size() && followers.find(text[name.size()]) == std::string_view::npos) continue;
        found = i;
        longest = name.size();
    }
    return found;
}

std::string no_such_field(const type_info& type, std::string_view wanted) {
    std::string sentence = type.display_name() + " has no field " + in_quotes(wanted);
    walk_type(type, cases{[&](const_record record) {
                              for (std::size_t i = 0; i != record.size(); ++i)
                                  (sentence += i == 0 ? "; it has " : ", ") += record.name(i);
                          },
                          [](const auto&) {}});
    return sentence;
}

} // namespace takt::detail
