#include <takt/assets/scene.hpp>

#include "scene_format.hpp"
#include "scene_tree.hpp"

#include "ecs/entity_batch.hpp"
#include <takt/base/detail/file.hpp>

namespace takt {
namespace detail {

/// Each member points into those before it.
struct scene_data {
    std::string path;
    scenes::scene_types types;
    scenes::outline written;
    scenes::scene_tree tree;

    [[nodiscard]] const scenes::written_file& file() const noexcept { return written.files.front(); }
};

namespace scenes {
namespace {

/// Some mistakes show only once references are followed and overrides are applied, so this builds all of it once.
bool expand_and_check(scene_tree& tree, std::span<const written_entity> entities,
                      std::span<const written_value> resources, first_fault& fault) {
    entity_batch unused;
    return tree.expand(entities, fault) && build(tree, resources, unused, fault);
}

result<scene> read_whole_scene(std::string_view bytes, std::string_view path, const scene_rules& rules,
                               file_source read) {
    result<scene_types> types = types_of(rules, path);
    if (!types) return types.error();
    const auto data = std::make_shared<scene_data>();
    data->path = path;
    data->types = *std::move(types);
    if (const result<> done = read_outline(data->written, bytes, path, read, data->types, rules.memory_limit); !done)
        return done.error();

    first_fault fault;
    if (!expand_and_check(data->tree, data->file().top.children, data->file().resources, fault)) return fault.failure();
    for (const written_entity* root : data->written.unused_prefabs) {
        const written_entity copy{.at = root->at, .prefab = root};
        if (scene_tree alone; !expand_and_check(alone, {&copy, 1}, {}, fault)) return fault.failure();
    }
    return scene{data};
}

result<> check_copyable(const scene_data& data) {
    if (!data.file().resources.empty()) return data.file().resources[0].value.error_here(resources_in_a_prefab);
    for (const node_index node : data.tree.in_order())
        for (const scoped<written_value>& each : data.tree[node].components)
            if (const type_info* type = each.written->type->second; !type->life.copyable)
                return each.written->value.error_here("a prefab copies its components, but " + missing_copy(*type));
    return {};
}

} // namespace
} // namespace scenes
} // namespace detail

result<std::vector<entity>> scene::add_to(world& target) const {
    std::vector<entity> roots;
    if (!data_) return roots;
    const detail::scenes::scene_tree& tree = data_->tree;
    detail::entity_batch batch;
    if (detail::scenes::first_fault fault; !build(tree, data_->file().resources, batch, fault)) return fault.failure();

    if (std::string clash = batch.fit_to(target); !clash.empty()) return error{data_->path, {}, std::move(clash)};
    const std::vector<detail::scenes::node_index>& nodes = tree[detail::scenes::scene_tree::top].children;
    roots.reserve(nodes.size()); // nothing may fail once the world has changed
    const std::optional<std::vector<entity>> made = batch.move_into(target);
    if (!made)
        return error{data_->path,
                     {},
                     "the world has too few ids left for the scene's " + std::to_string(tree.in_order().size()) +
                         " entities: raise world_options::id_limit"};
    for (const detail::scenes::node_index node : nodes) roots.push_back((*made)[tree[node].position]);
    return roots;
}

result<prefab> scene::to_prefab() const {
    if (const result<> fit = data_ ? detail::scenes::check_copyable(*data_) : result<>{}; !fit) return fit.error();
    world workshop;
    const result<std::vector<entity>> roots = add_to(workshop);
    if (!roots) return roots.error();
    if (roots->size() == 1) return prefab{workshop, roots->front()};
    const entity root = workshop.spawn();
    for (const entity each : *roots) workshop.link<child_of>(each, root);
    return prefab{workshop, root};
}

result<scene> read_scene(std::string_view path, const scene_schema& schema,
                         function_ref<result<std::string>(std::string_view)> read) {
    const result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    return detail::scenes::read_whole_scene(*bytes, path, schema.rules(), read);
}

result<scene> read_scene(std::string_view path, const scene_schema& schema) {
    return read_scene(path, schema,
                      [](std::string_view file) { return detail::read_file(file, detail::scenes::file_limits.bytes); });
}

result<scene> parse_scene(std::string_view bytes, const scene_schema& schema, std::string_view path) {
    return detail::scenes::read_whole_scene(bytes, path, schema.rules(), [](std::string_view) -> result<std::string> {
        return error{{}, {}, "parse_scene opens no files. Use read_scene"};
    });
}

} // namespace takt
