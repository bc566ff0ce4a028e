#include "scene_tree.hpp"
#include "values/value_read.hpp"

#include "ecs/entity_batch.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace takt::detail::scenes {
namespace {

class batch_builder {
public:
    batch_builder(const scene_tree& tree, entity_batch& into, first_fault& fault) noexcept
        : tree_(tree), into_(into), fault_(fault) {}

    bool run(std::span<const written_value> resources) {
        for (const node_index node : tree_.in_order())
            if (!add_components(node) || !add_links(node)) return false;
        std::ranges::sort(links_, {}, [](const pending_link& link) {
            return std::tuple{std::string_view{link.written->relation->first}, link.written->order, link.source};
        });
        for (const pending_link& link : links_) into_.link(link.written->relation->second, link.source, link.target);
        return std::ranges::all_of(resources, [&](const written_value& resource) {
            return read({&resource, 0}, scene_tree::top, into_.add_resource(*resource.type->second));
        });
    }

private:
    struct pending_link {
        const written_link* written;
        node_index source;
        node_index target;
    };

    bool read(scoped<written_value> value, node_index self, void* to) {
        return read(value.written->value, {value.written->type->second, to}, value.scope, self);
    }

    bool read(json_value from, mutable_value to, std::uint32_t scope, node_index self) {
        const auto resolve = [&](json_value at, std::string_view reference) -> std::optional<entity> {
            const std::optional<node_index> node = tree_.resolve(at, reference, scope, self, fault_);
            if (!node) return std::nullopt;
            return tree_[*node].position != no_node ? entity_batch::stand_in(tree_[*node].position) : entity{};
        };
        const auto already_weighed = [](json_value, std::uint64_t) { return true; };
        return read_value(from, to, {fault_, resolve, already_weighed});
    }

    bool add_components(node_index index) {
        const scene_node& node = tree_[index];
        into_.add_entity();
        const std::string* unplaced_name = node.name;
        const auto place_name = [&] {
            static_cast<name*>(into_.add_component(type_of<name>()))->text = *std::exchange(unplaced_name, nullptr);
        };
        const named_type* type = nullptr;
        void* value = nullptr;
        for (const scoped<written_value>& each : node.components) {
            if (std::exchange(type, each.written->type) != each.written->type) {
                if (unplaced_name != nullptr && type->first > type_of<name>().id.name) place_name();
                value = into_.add_component(*type->second);
            }
            if (!read(each, index, value)) return false;
        }
        if (unplaced_name != nullptr) place_name();
        return true;
    }

    bool add_many_links(node_index source, scoped<written_link> links) {
        const relation_types types = links.written->relation->second;
        const bool with_data = links.written->target.is(json_kind::object);
        std::set<node_index> seen;
        for (const json_value each : links.written->target) {
            const auto target =
                tree_.resolve(each, with_data ? each.key() : each.string(), links.scope, source, fault_);
            if (!target) return false;
            if (!seen.insert(*target).second) return fault_.fail(each, "the entity is already linked to this target");
            if (tree_[*target].position == no_node) continue;
            void* const data = into_.link_with_data(types, tree_[source].position, tree_[*target].position);
            if (with_data && !read(each, {&relation_of(*types.node), data}, links.scope, source)) return false;
        }
        return true;
    }

    bool add_links(node_index index) {
        const scene_node& node = tree_[index];
        if (node.parent != scene_tree::top)
            into_.link(types_of_relation<child_of>(), node.position, tree_[node.parent].position);
        return std::ranges::all_of(node.links, [&](const scoped<written_link>& link) {
            if (has_many_targets(link.written->relation->second)) return add_many_links(index, link);
            const json_value at = link.written->target;
            const std::optional<node_index> target = tree_.resolve(at, at.string(), link.scope, index, fault_);
            if (target && tree_[*target].position != no_node)
                links_.push_back({link.written, node.position, tree_[*target].position});
            return target.has_value();
        });
    }

    const scene_tree& tree_;
    entity_batch& into_;
    first_fault& fault_;
    std::vector<pending_link> links_;
};

} // namespace

bool build(const scene_tree& tree, std::span<const written_value> resources, entity_batch& into, first_fault& fault) {
    return batch_builder{tree, into, fault}.run(resources);
}

} // namespace takt::detail::scenes
