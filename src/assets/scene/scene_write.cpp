#include <takt/assets/scene.hpp>

#include "scene_format.hpp"
#include "scene_selection.hpp"
#include "values/value_write.hpp"

#include "ecs/world_view.hpp"
#include <takt/base/detail/file.hpp>

#include <algorithm>
#include <set>

namespace takt {
namespace detail::scenes {
namespace {

class scene_writer {
public:
    scene_writer(const world& of, const scene_types& types, scene_selection& chosen)
        : world_(of), view_(of), types_(types), chosen_(chosen) {}

    result<std::string> run() {
        // Only writing the values shows which entities need an id, and an entity may come before its reference.
        if (!write_file() || (chosen_.uses_ids() && !write_file())) return failure_;
        return std::move(text_) + '\n';
    }

private:
    bool refuse(entity at, std::string cause) { return failure_ = {{}, chosen_.label_of(at), std::move(cause)}, false; }

    /// `owner` is null for a resource.
    bool write_part(entity owner, const std::string& key, const_value value) {
        const result<> done = write_value(out_, value, [&](entity to) { return chosen_.refer(to); });
        if (!done)
            failure_ = {{},
                        (owner ? chosen_.label_of(owner) + ", " : "resource ") + key + done.error().place,
                        done.error().cause};
        return static_cast<bool>(done);
    }

    /// Opens an object under `section` before its first member.
    void start_member(bool& opened, std::string_view section, std::string_view key) {
        if (!std::exchange(opened, true)) out_.key(section).open_object(json_spacing::lines);
        out_.key(key);
    }

    bool write_components(entity e) {
        bool opened = false;
        for (const named_type& type : types_.components) {
            const column* values = view_.find_column(*type.second);
            if (values == nullptr || !holds(*values, e.index())) continue;
            start_member(opened, "components", type.first);
            if (!write_part(e, type.first, {type.second, values->at(e.index())})) return false;
        }
        if (opened) out_.close();
        return true;
    }

    /// A source's place among those of its target, unless the file's order gives them all theirs.
    std::optional<std::size_t> order_of(entity source, entity target, const column& nodes, const column& lists) {
        if (ordered_.emplace(&nodes, target).second) {
            std::vector<entity> sources;
            for (const entity each : source_range(world_.storage(), nodes, lists, target))
                if (chosen_.position_of(each)) sources.push_back(each);
            if (!std::ranges::is_sorted(sources, {}, [&](entity each) { return chosen_.position_of(each); }))
                for (std::size_t i = 0; i != sources.size(); ++i) orders_[{&nodes, sources[i]}] = i;
        }
        const auto found = orders_.find({&nodes, source});
        return found != orders_.end() ? std::optional{found->second} : std::nullopt;
    }

    bool write_link(entity e, const named_relation& relation, const column& nodes) {
        const entity target = static_cast<const link_node*>(nodes.at(e.index()))->target;
        const std::optional<std::size_t> order = order_of(e, target, nodes, *view_.find_column(*relation.second.list));
        if (order) {
            out_.open_object(json_spacing::one_line);
            out_.key("order").literal(std::to_string(*order));
            out_.key("target");
        }
        return write_part(e, relation.first, {&type_of<entity>(), &target}) && (!order || (out_.close(), true));
    }

    bool write_many_links(entity e, const named_relation& relation, const column& nodes) {
        const bool with_data = !relation_of(nodes.type).fields.empty();
        with_data ? out_.open_object(json_spacing::lines) : out_.open_array(json_spacing::one_line);
        const const_value entries = const_record{nodes.type, nodes.at(e.index())}[0];
        const bool whole = const_list{*entries.type, entries.address}.for_each([&](const_value each) {
            const const_record entry{*each.type, each.address};
            const result<std::optional<std::string>> reference =
                chosen_.refer(*static_cast<const entity*>(entry.address_of(0)));
            if (!reference) return refuse(e, relation.first + " " + reference.error().cause);
            with_data ? void(out_.key(reference->value_or(""))) : out_.item().string(reference->value_or(""));
            return !with_data || write_part(e, relation.first, entry[1]);
        });
        return whole && (out_.close(), true);
    }

    bool write_links(entity e) {
        bool opened = false;
        for (const named_relation& relation : types_.relations) {
            const column* nodes = view_.find_column(*relation.second.node);
            if (nodes == nullptr || !holds(*nodes, e.index())) continue;
            start_member(opened, "relations", relation.first);
            if (!(has_many_targets(relation.second) ? write_many_links(e, relation, *nodes)
                                                    : write_link(e, relation, *nodes)))
                return false;
        }
        if (opened) out_.close();
        return true;
    }

    bool write_entity(entity e) {
        out_.item().open_object(json_spacing::lines);
        if (const name* called = world_.get<name>(e)) write_text(out_.key("name"), called->text);
        if (const std::optional<std::string> id = chosen_.id_of(e)) out_.key("id").string(*id);
        if (!write_components(e) || !write_links(e)) return false;
        if (const source_range children = world_.sources<child_of>(e); !children.empty()) {
            out_.key("children").open_array(json_spacing::lines);
            for (const entity child : children)
                if (!write_entity(child)) return false;
            out_.close();
        }
        out_.close();
        return text_.size() <= file_limits.bytes || refuse(e, "with it, the file " + too_large(file_limits.bytes));
    }

    bool write_resources() {
        bool opened = false;
        for (const named_type& type : types_.resources) {
            const resource_slot* slot = view_.find_slot(*type.second, slot_kind::resource);
            if (slot == nullptr || slot->value == nullptr) continue;
            start_member(opened, "resources", type.first);
            if (!write_part({}, type.first, {type.second, slot->value})) return false;
        }
        if (opened) out_.close();
        return true;
    }

    bool write_file() {
        text_.clear();
        out_.open_object(json_spacing::lines);
        out_.key("format").string(format_name);
        out_.key("version").literal(std::to_string(format_version));
        if (chosen_.is_whole_world() && !write_resources()) return false;
        out_.key("entities").open_array(json_spacing::lines);
        if (!std::ranges::all_of(chosen_.roots(), [&](entity root) { return write_entity(root); })) return false;
        out_.close();
        out_.close();
        return true;
    }

    const world& world_;
    world_view view_;
    const scene_types& types_;
    scene_selection& chosen_;
    std::set<std::pair<const column*, entity>> ordered_; ///< The targets whose sources have been looked at.
    std::map<std::pair<const column*, entity>, std::size_t> orders_;
    std::string text_;
    json_writer out_{text_};
    error failure_;
};

/// Without `roots`, the whole world.
result<std::string> scene_text(const world& of, const scene_schema& schema, const std::vector<entity>* roots) {
    require(world_view(of).has_it_alone(), "writing a scene needs the whole world, outside any parallel loop");
    result<scene_types> types = types_of(schema.rules(), {});
    if (!types) return types.error();
    scene_selection chosen{of};
    if (const result<> fit = chosen.choose(roots); !fit) return fit.error();
    if (const result<> fit = chosen.choose_types(*types, schema.rules().left_out); !fit) return fit.error();
    result<std::string> text = scene_writer{of, *types, chosen}.run();
    if (!text) return text;
    // The reader is the one place that knows every rule and limit.
    if (const result<scene> again = parse_scene(*text, schema); !again)
        return error{{}, again.error().place, "the file would not read back: " + again.error().cause};
    return text;
}

result<> save_text(std::string_view path, const result<std::string>& text) {
    if (!text) return error{std::string{path}, text.error().place, text.error().cause};
    return replace_file(path, *text);
}

} // namespace
} // namespace detail::scenes

result<std::string> format_scene(const world& of, const scene_schema& schema) {
    return detail::scenes::scene_text(of, schema, nullptr);
}

result<std::string> format_scene(const world& of, const scene_schema& schema, const std::vector<entity>& roots) {
    return detail::scenes::scene_text(of, schema, &roots);
}

result<> save_scene(const world& of, std::string_view path, const scene_schema& schema) {
    return detail::scenes::save_text(path, format_scene(of, schema));
}

result<> save_scene(const world& of, std::string_view path, const scene_schema& schema,
                    const std::vector<entity>& roots) {
    return detail::scenes::save_text(path, format_scene(of, schema, roots));
}

} // namespace takt
