#include "value_edit.hpp"

#include "ecs/reflect/value_text.hpp"
#include "value_tree.hpp"

#include <takt/base/detail/text.hpp>

#include <cstring>

namespace takt::detail::inspector {
namespace {

std::string as_it_is(std::string cause) { return cause; }

template <class Change>
std::string change_length(mutable_value value, Change change) {
    const auto fixed = [&] { return value.type->display_name() + " cannot gain or lose elements"; };
    return walk(value,
                cases{[&](mutable_list list) { return list.can_resize() ? change(list) : fixed(); },
                      [&](const auto&) { return fixed(); }},
                as_it_is);
}

std::string set_key(mutable_list list, mutable_value element, std::string_view text) {
    const const_value key = key_of({list.type, list.address}, {element.type, element.address});
    return set_from_text({key.type, const_cast<void*>(key.address)}, text);
}

/// Of a set or map. False if there is none.
bool erase_first(mutable_list list, function_ref<bool(const_value)> wanted) {
    bool found = false;
    rebuild(list, [&](mutable_value element) { return found || !(found = wanted({element.type, element.address})); });
    return found;
}

std::string close_gap(mutable_list list, std::size_t index) {
    const type_info& type = list.element_type();
    const std::size_t last = list.size() - 1;
    if (index != last && !type.life.trivial && type.life.move_assign == nullptr)
        return type.display_name() + " cannot be assigned, so only the last element can be removed";
    const auto move = [&](void* to, void* from) {
        type.life.trivial ? void(std::memcpy(to, from, type.size)) : type.life.move_assign(to, from);
    };
    for (; index != last; ++index)
        list.with_element(index, [&](mutable_value to) {
            list.with_element(index + 1, [&](mutable_value from) { move(to.address, from.address); });
        });
    list.truncate(last);
    return {};
}

std::string change_part(mutable_value value, std::span<const std::size_t> path, const value_edit& edit) {
    if (path.empty()) return edit.change(value);
    const auto gone = [] { return std::string("the part is no longer there"); };
    const auto go_on = [&](mutable_value part) { return change_part(part, path.subspan(1), edit); };
    const auto in_list = [&](mutable_list list) {
        if (path.front() >= list.size()) return gone();
        return list.is_map() ? go_on(mapped_of(element_at({&list.type, list.address}, path.front())))
                             : list.with_element(path.front(), go_on);
    };
    const auto in_choice = [&](mutable_choice choice) {
        const auto held = choice.held();
        return held && held->index == path.front() ? go_on(held->value) : gone();
    };
    const auto in_record = [&](mutable_record record) {
        return path.front() < record.size() ? go_on(record[path.front()]) : gone();
    };
    return walk(value, cases{in_list, in_choice, in_record, [&](const auto&) { return gone(); }}, as_it_is);
}

} // namespace

std::string add_element(mutable_value value, std::optional<std::string_view> key) {
    return change_length(value, [&](mutable_list list) -> std::string {
        if (list.is_keyed() != key.has_value()) return key ? "only a set or map takes a key" : "it needs a key";
        if (list.is_optional() && list.size() != 0) return "the optional already has a value";
        if (!key) return list.put(list.size(), [](mutable_value) { return std::string(); });
        std::string problem;
        if (insert_element(list,
                           [&](mutable_value element) { return (problem = set_key(list, element, *key)).empty(); }))
            return {};
        return problem.empty() ? "it already has the key " + in_quotes(*key) : problem;
    });
}

std::string erase_element(mutable_value value, std::size_t index) {
    return change_length(value, [&](mutable_list list) -> std::string {
        if (index >= list.size())
            return "there is no element " + std::to_string(index) + " among " + std::to_string(list.size());
        if (!list.is_keyed()) return close_gap(list, index);
        // An unordered container is shown sorted, and keys may repeat.
        const const_list keyed{list.type, list.address};
        const auto identity = [&](const_value element) {
            return std::pair(hash_value(*element.type, element.address), key_step(keyed, element));
        };
        const auto wanted = identity(element_at({&list.type, list.address}, index));
        erase_first(list, [&](const_value each) { return identity(each) == wanted; });
        return {};
    });
}

std::string erase_key(mutable_value value, std::string_view key) {
    return change_length(value, [&](mutable_list list) -> std::string {
        if (!list.is_keyed()) return "only a set or map takes a key";
        temporary_value wanted(list.element_type());
        if (std::string problem = set_key(list, wanted.make_default(), key); !problem.empty()) return problem;
        const const_list keyed{list.type, list.address};
        const bool found = erase_first(list, [&](const_value each) {
            return surely_equal(key_of(keyed, each), key_of(keyed, {each.type, wanted.get().address}));
        });
        return found ? "" : "there is no key " + in_quotes(key);
    });
}

std::string select_alternative(mutable_value value, std::string_view name) {
    const auto select = [&](mutable_choice choice) -> std::string {
        const std::optional<std::size_t> index = choice.find(name);
        if (!index) return "there is no alternative " + in_quotes(name) + "; it has " + choice.names();
        if (!choice.can_select(*index)) return choice.name(*index) + " has no default constructor";
        static_cast<void>(choice.select(*index));
        return {};
    };
    return walk(value, cases{select, [&](const auto&) { return value.type->display_name() + " is not a variant"; }},
                as_it_is);
}

std::string value_edit::operator()(mutable_value whole) const { return change_part(whole, path, *this); }

} // namespace takt::detail::inspector
