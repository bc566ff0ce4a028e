#include "value_text.hpp"

#include "ecs/registry.hpp"
#include "ecs/world_view.hpp"
#include <takt/base/detail/text.hpp>
#include <takt/ecs/reflect.hpp>

#include <algorithm>

namespace takt {
namespace detail {
namespace {

/// A component or resource: where a path starts.
struct path_root {
    std::string_view name;
    value_view view;
    column* in_column;
    resource_slot* in_slot;
};
using path_roots = std::vector<path_root>;

path_roots sorted_by_name(path_roots roots) {
    std::sort(roots.begin(), roots.end(), [](const path_root& a, const path_root& b) { return a.name < b.name; });
    return roots;
}

path_roots component_roots(const world& in, entity e) {
    path_roots roots;
    if (!in.alive(e)) return roots;
    registry_of(in).for_each_column_on(e.index() / page_slots, [&](column& values) {
        if (values.name.empty() || !holds(values, e.index())) return;
        roots.push_back(
            {values.name, {&values.type, values.at(e.index()), !values.hooks.kept_by_world}, &values, nullptr});
    });
    return sorted_by_name(std::move(roots));
}

path_roots resource_roots(const world& in) {
    path_roots roots;
    for (resource_slot* each : registry_of(in).types.resources())
        if (each->kind == slot_kind::resource && each->value != nullptr && !each->name.empty())
            roots.push_back({each->name, {&each->type, each->value, true}, nullptr, each});
    return sorted_by_name(std::move(roots));
}

std::vector<value_view> views_of(const path_roots& roots) {
    std::vector<value_view> views;
    for (const path_root& root : roots) {
        if (root.in_column != nullptr) check_read(*root.in_column, root.in_column->type);
        views.push_back(root.view);
    }
    return views;
}

error path_error(std::string_view path, std::string cause) { return {{}, std::string(path), std::move(cause)}; }

// A stable name may have dots of its own, so the longest that fits is taken.
result<path_root> root_of(const path_roots& roots, std::string_view path, const char* owner_lacks) {
    const auto longest =
        std::find_if(roots.rbegin(), roots.rend(), [&](const path_root& root) { return starts_path(path, root.name); });
    if (longest != roots.rend()) return *longest;
    std::string cause = owner_lacks;
    for (const path_root& root : roots) (cause += &root == roots.data() ? "; it has " : ", ") += root.name;
    return path_error(path, cause);
}

result<path_root> root_of(const world& in, entity e, std::string_view path) {
    if (!in.alive(e)) return path_error(path, "the entity is not alive");
    result<path_root> root = root_of(component_roots(in, e), path, "the entity has no such described component");
    if (root) check_read(*root->in_column, root->in_column->type);
    return root;
}

result<path_root> root_of(const world& in, std::string_view path) {
    return root_of(resource_roots(in), path, "the world has no such described resource");
}

result<value_view> follow_path(const result<path_root>& root, std::string_view path) {
    if (!root) return root.error();
    value_view found = root->view;
    // This is the one place where a part's address outlives the walk, as `find_field` promises.
    std::string problem =
        with_part(const_value{found.type, found.value}, path.substr(root->name.size()), true, [&](const_value part) {
            found = {part.type, part.address, found.writable};
            return std::string();
        });
    return problem.empty() ? result<value_view>(found) : path_error(path, std::move(problem));
}

result<> set_at_path(const result<path_root>& root, std::string_view path, std::string_view text) {
    if (!root) return root.error();
    const mutable_value whole{root->view.type, const_cast<void*>(root->view.value)};
    std::string problem = with_part(whole, path.substr(root->name.size()), [&](mutable_value part) {
        return root->view.writable ? set_from_text(part, text) : "a relation is changed with link and unlink";
    });
    return problem.empty() ? result<>() : path_error(path, std::move(problem));
}

result<std::string> text_at_path(const result<path_root>& root, std::string_view path) {
    if (!root) return root.error();
    std::string text;
    std::string problem = with_part(const_value{root->view.type, root->view.value}, path.substr(root->name.size()),
                                    false, [&](const_value part) {
                                        text = to_text({part.type, part.address});
                                        return std::string();
                                    });
    return problem.empty() ? result<std::string>(std::move(text)) : path_error(path, std::move(problem));
}

} // namespace
} // namespace detail

std::vector<value_view> list_components(const world& in, entity e) {
    return detail::views_of(detail::component_roots(in, e));
}

std::vector<value_view> list_resources(const world& in) { return detail::views_of(detail::resource_roots(in)); }

result<value_view> find_field(const world& in, entity e, std::string_view path) {
    return detail::follow_path(detail::root_of(in, e, path), path);
}

result<value_view> find_field(const world& in, std::string_view path) {
    return detail::follow_path(detail::root_of(in, path), path);
}

result<std::string> read_field(const world& in, entity e, std::string_view path) {
    return detail::text_at_path(detail::root_of(in, e, path), path);
}

result<std::string> read_field(const world& in, std::string_view path) {
    return detail::text_at_path(detail::root_of(in, path), path);
}

result<> write_field(world& in, entity e, std::string_view path, std::string_view text) {
    detail::check_world_write(in.storage(), nullptr);
    result<detail::path_root> root = detail::root_of(in, e, path);
    if (!root) return root.error();
    result<> done;
    detail::edit_component(in, e, *root->in_column, [&](void* value) {
        root->view.value = value;
        done = detail::set_at_path(root, path, text);
        return static_cast<bool>(done);
    });
    return done;
}

result<> write_field(world& in, std::string_view path, std::string_view text) {
    detail::check_world_write(in.storage(), nullptr);
    const result<detail::path_root> root = detail::root_of(in, path);
    if (root) root->in_slot->mark_dirty();
    return detail::set_at_path(root, path, text);
}

} // namespace takt
