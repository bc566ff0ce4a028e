#include "value_tree.hpp"

#include "inspect/labels.hpp"

#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/print.hpp>
#include <takt/ecs/reflect.hpp>

namespace takt::detail::inspector {
namespace {

constexpr std::size_t longest_text = 4096;
constexpr std::size_t most_nested_nodes = 500;
constexpr unsigned deepest_node = 6;
constexpr std::size_t longest_opened_array = 4;

template <class View>
std::string_view kind_of(const View& view) noexcept {
    if constexpr (View::form == value_form::scalar) {
        if (!view.type.enumerators.empty()) return "enum";
        if (view.kind() == type_kind::boolean) return "bool";
        return view.kind() == type_kind::floating ? "float" : view.kind() == type_kind::entity ? "entity" : "integer";
    } else if constexpr (View::form == value_form::list) {
        if (view.is_keyed()) return view.is_map() ? "map" : "set";
        return view.is_optional() ? "optional" : view.is_array() ? "array" : "list";
    } else {
        if (View::form == value_form::text) return "string";
        return View::form == value_form::record ? "record" : View::form == value_form::choice ? "variant" : "opaque";
    }
}

std::string index_step(std::size_t index) { return '[' + std::to_string(index) + ']'; }

/// The value that was asked for gets its whole window. All below it shares one allowance of nodes.
class tree_builder {
public:
    explicit tree_builder(std::optional<list_window> window) noexcept : window_(window) {}

    value_node build(std::string name, std::string path, const_value value, bool editable) {
        value_node node{std::move(name), std::move(path), value.type->display_name(), {}, editable};
        walk(value, [&](const auto& view) {
            node.kind = kind_of(view);
            fill(node, view);
        });
        return node;
    }

private:
    static void fill(value_node& node, const_opaque /*value*/) noexcept { node.editable = false; }

    static void fill(value_node& node, const_scalar scalar) {
        node.text = to_text({&scalar.type, scalar.address});
        for (const enumerator_info& each : scalar.type.enumerators) node.options.emplace_back(each.name);
        if (scalar.kind() == type_kind::entity) node.target = *static_cast<const entity*>(scalar.address);
    }

    // What is cut short or is not UTF-8 would not come back as it was.
    static void fill(value_node& node, const_text text) {
        const std::string_view letters = text.letters();
        node.text = letters.substr(0, longest_text);
        node.editable = node.editable && valid_utf8_length(*node.text) == letters.size();
    }

    void fill(value_node& node, const_record record) {
        for (std::size_t i = open(node, record.size(), record.size()); i != 0; --i) {
            const std::size_t field = node.offset + node.children.size();
            add(node, record.name(field), std::string(".") + record.name(field), record[field], node.editable);
        }
    }

    void fill(value_node& node, const_choice choice) {
        for (std::size_t i = 0; i != choice.size(); ++i)
            if (choice.can_select(i)) node.options.push_back(choice.name(i));
        const auto held = choice.held();
        node.text = held ? choice.name(held->index) : "";
        if (open(node, held ? 1 : 0, 1) != 0 && held)
            add(node, *node.text, '.' + *node.text, held->value, node.editable);
    }

    void fill(value_node& node, const_list list) {
        if (!list.is_array()) node.resizable = list.can_resize();
        const std::size_t count = open(node, list.size(), first_elements);
        if (count == 0) return;
        element_cursor rest = list.elements();
        // A path leads to the first of equal keys, so the others cannot be edited. Nor can one that is not UTF-8.
        std::string before;
        if (list.is_map() && node.offset != 0) {
            advance_to(rest, list.size() - node.offset + 1);
            before = key_step(list, rest.next());
        }
        advance_to(rest, list.size() - node.offset);
        for (std::size_t i = node.offset; i != node.offset + count; ++i) {
            const_value element = rest.next();
            const std::string step = list.is_keyed() ? key_step(list, element) : index_step(i);
            const bool reachable = !list.is_keyed() || (list.is_map() && std::exchange(before, step) != step &&
                                                        valid_utf8_length(step) == step.size());
            if (list.is_map()) element = {mapped_of(element).type, mapped_of(element).address};
            add(node, shortened(step), step, element, node.editable && reachable);
        }
    }

    /// Sets the size and the offset, and gives how many parts to add.
    std::size_t open(value_node& node, std::size_t size, std::size_t usual) noexcept {
        const list_window part = depth_ == 0 && window_ ? *window_ : list_window{0, usual};
        node.size = size;
        node.offset = part.begin(size);
        const std::size_t count = part.end(size) - node.offset;
        if (depth_ == 0) return count;
        if (depth_ == deepest_node || count > allowance_) return 0;
        allowance_ -= count;
        return count;
    }

    void add(value_node& to, std::string name, const std::string& step, const_value part, bool editable) {
        ++depth_;
        to.children.push_back(build(std::move(name), to.path + step, part, editable));
        --depth_;
    }

    std::optional<list_window> window_;
    std::size_t allowance_ = most_nested_nodes;
    unsigned depth_ = 0;
};

void add_leaves(std::vector<leaf>& all, const type_info& type, const std::string& steps) {
    if (all.size() == most_leaves) return;
    walk_type(type, [&]<class View>(const View& view) {
        if constexpr (View::form == value_form::record) {
            for (std::size_t i = 0; i != view.size(); ++i)
                add_leaves(all, view.field_type(i), steps + '.' + view.name(i));
        } else {
            if constexpr (View::form == value_form::list) {
                if (view.is_array() && view.array_length() <= longest_opened_array) {
                    for (std::size_t i = 0; i != view.array_length(); ++i)
                        add_leaves(all, view.element_type(), steps + index_step(i));
                    return;
                }
            }
            all.push_back({steps, type.display_name(), kind_of(view)});
        }
    });
}

} // namespace

result<value_node> tree_of(const takt::world& world, const place& where, bool may_edit,
                           std::optional<list_window> window) {
    value_node tree;
    const std::string path = where.root.path() + where.steps;
    const std::size_t last = where.steps.ends_with(']') ? where.steps.rfind('[') : where.steps.rfind('.') + 1;
    const result<> found = where.read(where.root.in(world), [&](const_value part) {
        tree = tree_builder(window).build(where.steps.empty() ? path : where.steps.substr(last), path, part,
                                          may_edit && where.root.editable());
    });
    if (!found) return found.error();
    return tree;
}

std::vector<leaf> leaves_of(const type_info& type) {
    std::vector<leaf> all;
    if (!type.life.empty) add_leaves(all, type, {});
    return all;
}

void advance_to(element_cursor& rest, std::size_t left) noexcept {
    while (rest.left() > left) rest.skip(std::min(rest.left() - left, rest.block().count));
}

std::string key_step(const_list keyed, const_value element) {
    std::string step = "[";
    text_style style(step);
    print_value(key_of(keyed, element), style);
    return step + ']';
}

} // namespace takt::detail::inspector
