#pragma once

#include <takt/base/type_of.hpp>
#include <takt/ecs/relation.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace takt {

class world;

/// \cond
namespace detail {
struct scene_rules {
    std::vector<const type_info*> components;
    std::vector<const type_info*> resources;
    std::vector<relation_types> relations;
    std::vector<const type_info*> relation_tags; ///< Those that were given as a `type_info`.
    std::vector<const type_info*> left_out;
    std::vector<std::shared_ptr<const void>> owners; ///< Of run-time types.
    std::size_t memory_limit = std::size_t{1} << 30;
};
} // namespace detail
/// \endcond

/// The types that scene files may name, in any order. Each needs a description.
///
///     takt::scene_schema schema;
///     schema.components<position, health>().resources<weather>().relations<owned_by>();
///
/// `takt::name` and `takt::child_of` are always known.
class scene_schema {
public:
    template <class... C>
    scene_schema& components() {
        (detail::check_addable<C>(), ...);
        return add<C...>(rules_.components);
    }

    template <class... T>
    scene_schema& resources() {
        (detail::check_component<T>(), ...);
        return add<T...>(rules_.resources);
    }

    template <class... Relation>
    scene_schema& relations() {
        (rules_.relations.push_back(detail::types_of_relation<Relation>()), ...);
        return *this;
    }

    /// Components, resources and relations that are not to be written. Any other state that is not listed is an error.
    template <class... T>
    scene_schema& leave_out() {
        (rules_.left_out.push_back(&type_of<T>()), ...);
        return *this;
    }

    /// The same four for a type from `define_type` or `find_type`. The schema and its scenes keep it alive.
    scene_schema& components(const type_info& type) { return list(rules_.components, type); }
    scene_schema& resources(const type_info& type) { return list(rules_.resources, type); }
    scene_schema& relations(const type_info& type) { return list(rules_.relation_tags, type); }
    scene_schema& leave_out(const type_info& type) { return list(rules_.left_out, type); }

    /// Lists every type of `list_types(known)` that a scene can hold: as a component, as a resource and, if it can be
    /// one, as a relation. Takt's own types are not among them.
    scene_schema& types_of(const world& known);

    /// A scene that would take more than this, with every copy of its prefabs, is refused. It starts at 1 GiB.
    scene_schema& limit_memory(std::size_t bytes) noexcept {
        rules_.memory_limit = bytes;
        return *this;
    }

    /// \cond
    [[nodiscard]] const detail::scene_rules& rules() const noexcept { return rules_; }
    /// \endcond

private:
    scene_schema& list(std::vector<const type_info*>& in, const type_info& type);
    template <class... T>
    scene_schema& add(std::vector<const type_info*>& in) {
        static_assert((std::is_default_constructible_v<T> && ...),
                      "a type in a scene needs a default constructor, which gives the fields that a file leaves out");
        (in.push_back(&type_of<T>()), ...);
        return *this;
    }

    detail::scene_rules rules_;
};

} // namespace takt
