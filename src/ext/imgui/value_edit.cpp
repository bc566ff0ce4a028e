#include "value_edit.hpp"

#include "ecs/reflect/value_text.hpp"

namespace takt::detail::inspector {
namespace {

void change_part(mutable_value value, std::span<const std::size_t> path, const value_edit& edit) {
    if (path.empty()) return edit.change(value);
    const auto go_on = [&](mutable_value part) { change_part(part, path.subspan(1), edit); };
    const auto in_list = [&](mutable_list list) {
        if (path.front() >= list.size()) return;
        list.is_map() ? go_on(mapped_of(element_at({&list.type, list.address}, path.front())))
                      : list.with_element(path.front(), go_on);
    };
    const auto in_choice = [&](mutable_choice choice) {
        if (const auto held = choice.held(); held && held->index == path.front()) go_on(held->value);
    };
    walk(value,
         cases{in_list, in_choice, [&](mutable_record record) { go_on(record[path.front()]); }, [](const auto&) {}},
         ignore_refusal);
}

} // namespace

void value_edit::apply(const type_info& type, void* value) const { change_part({&type, value}, path, *this); }

void change_key(mutable_list list, const std::string& text, bool add) {
    const const_list keyed{list.type, list.address};
    const auto set_key = [&](mutable_value element) {
        const const_value key = key_of(keyed, {element.type, element.address});
        return set_from_text({key.type, const_cast<void*>(key.address)}, text).empty();
    };
    if (add) return void(insert_element(list, set_key));
    temporary_value wanted(list.element_type());
    if (!set_key(wanted.make_default())) return;
    bool found = false;
    rebuild(list, [&](mutable_value element) {
        return found || !(found = surely_equal(key_of(keyed, {element.type, element.address}),
                                               key_of(keyed, {element.type, wanted.get().address})));
    });
}

} // namespace takt::detail::inspector
