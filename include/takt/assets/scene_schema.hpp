#pragma once

#include <takt/base/type_of.hpp>
#include <takt/ecs/relation.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace takt {

/// \cond
namespace detail {
struct scene_rules {
    std::vector<const type_info*> components;
    std::vector<const type_info*> resources;
    std::vector<relation_types> relations;
    std::vector<const type_info*> left_out;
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

    /// A scene that would take more than this, with every copy of its prefabs, is refused. It starts at 1 GiB.
    scene_schema& limit_memory(std::size_t bytes) noexcept {
        rules_.memory_limit = bytes;
        return *this;
    }

    /// \cond
    [[nodiscard]] const detail::scene_rules& rules() const noexcept { return rules_; }
    /// \endcond

private:
    template <class... T>
    scene_schema& add(std::vector<const type_info*>& list) {
        static_assert((std::is_default_constructible_v<T> && ...),
                      "a type in a scene needs a default constructor, which gives the fields that a file leaves out");
        (list.push_back(&type_of<T>()), ...);
        return *this;
    }

    detail::scene_rules rules_;
};

} // namespace takt
