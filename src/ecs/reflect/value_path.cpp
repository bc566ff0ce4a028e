#include "value_text.hpp"

#include <takt/base/detail/text.hpp>

#include <charconv>

namespace takt::detail {
namespace {

template <class Void>
std::string follow_steps(basic_value<Void> value, std::string_view steps,
                         function_ref<std::string(basic_value<Void>)> use) {
    if (steps.empty()) return use(value);
    const std::string_view step = steps.substr(0, steps.find_first_of(".[", 1));
    const auto go_on = [&](basic_value<Void> part) { return follow_steps(part, steps.substr(step.size()), use); };
    if (step.front() == '.') {
        const std::string_view wanted = step.substr(1);
        return walk(value, cases{[&](basic_record<Void> record) {
                                     const std::optional<std::size_t> field = record.find(wanted);
                                     return field ? go_on(record[*field]) : no_such_field(record.type, wanted);
                                 },
                                 [&](const auto& other) { return no_such_field(other.type, wanted); }});
    }
    std::size_t index = 0;
    const auto [end, problem] = std::from_chars(step.data() + 1, step.data() + step.size(), index);
    if (problem != std::errc{} || std::string_view(end, step.data() + step.size()) != "]")
        return "expected an index such as [2] at " + in_quotes(step);
    const auto in_list = [&](basic_list<Void> list) -> std::string {
        if (index < list.size()) return list.with_element(index, go_on);
        return std::string(step) + " is past the end of a list of length " + std::to_string(list.size());
    };
    return walk(value, cases{in_list, [&](basic_text<Void> text) { return in_list(text.as_list()); },
                             [](const auto& other) { return other.type.display_name() + " is not a list"; }});
}

} // namespace

std::string with_part(const_value value, std::string_view steps, function_ref<std::string(const_value)> use) {
    return follow_steps(value, steps, use);
}

std::string with_part(mutable_value value, std::string_view steps, function_ref<std::string(mutable_value)> use) {
    return follow_steps(value, steps, use);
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
