#include "handles.hpp"

#include <takt/ecs/by_name.hpp>

#include <algorithm>

// Entities, resources and links. Each call goes to the world itself, or in a system to its context and commands.
namespace takt::detail::c {
namespace {

constexpr std::size_t most_components = 1024;

entity entity_from(takt_entity bits) noexcept { return entity::from_bits(bits); }

dynamic_commands::target target_in(takt_world* world, takt_entity bits) { return world->system->spawned.resolve(bits); }

/// The components of one spawn. It allocates only past a high-water mark.
class made_values {
public:
    explicit made_values(std::span<const takt_value> from)
        : memory_(from.size() * (sizeof(made_value) + sizeof(value_view)), alignof(made_value)),
          made_(static_cast<made_value*>(memory_.data())), views_(reinterpret_cast<value_view*>(made_ + from.size())) {
        scope_guard undo{[&] { std::destroy_n(made_, count_); }};
        for (; count_ != from.size(); ++count_)
            std::construct_at(views_ + count_, std::construct_at(made_ + count_, &from[count_])->view());
        undo.dismiss();
    }
    made_values(const made_values&) = delete;
    made_values& operator=(const made_values&) = delete;
    ~made_values() { std::destroy_n(made_, count_); }

    [[nodiscard]] std::span<const value_view> views() const noexcept { return {views_, count_}; }

private:
    borrowed_memory memory_;
    made_value* made_;
    value_view* views_;
    std::size_t count_ = 0;
};

entity spawn_now(world& in, std::span<const value_view> views) {
    thread_local std::vector<new_value> values;
    values.assign(views.begin(), views.end());
    return accepted(spawn_entity(in, values));
}

using link_reader = std::size_t (*)(const entities&, const type_info&, entity, std::span<entity>);

void read_links(link_reader read, takt_world* world, takt_entity of, const takt_type* relation,
                std::span<takt_entity> found, std::size_t* count) {
    const takt::world& in = outline_of(world);
    std::size_t& out = given(count, "the place for the count");
    const std::size_t total = read(in, info_of(relation), entity_from(of), {});
    const std::size_t kept = std::min(total, found.size());
    const borrowed_memory memory(kept * sizeof(entity), alignof(entity));
    const std::span links(static_cast<entity*>(memory.data()), kept);
    read(in, info_of(relation), entity_from(of), links);
    std::ranges::transform(links, found.begin(), &entity::bits);
    out = total;
}

} // namespace

// A stand-in has the bit that no handle has, the number of the run, and in place of an index its position.
void stand_ins::begin_run() noexcept {
    static std::atomic<std::uint32_t> runs{0};
    spawned_.clear();
    run_ = runs.fetch_add(1, std::memory_order_relaxed) | dead_bit;
}

takt_entity stand_ins::add(pending spawned) {
    const std::lock_guard lock(mutex_);
    spawned_.push_back(spawned);
    return takt_entity{spawned_.size() - 1} << 32U | run_;
}

dynamic_commands::target stand_ins::resolve(takt_entity entity_or_stand_in) {
    if ((entity_or_stand_in & dead_bit) == 0) return entity_from(entity_or_stand_in);
    const std::lock_guard lock(mutex_);
    const auto position = static_cast<std::size_t>(entity_or_stand_in >> 32U);
    if (static_cast<std::uint32_t>(entity_or_stand_in) != run_ || position >= spawned_.size())
        raise(TAKT_MISUSE, "a stand-in from takt_spawn works only in the run of the system that got it");
    return spawned_[position];
}

} // namespace takt::detail::c

using namespace takt::detail::c;

takt_status takt_spawn(takt_world* world, const takt_value* components, size_t count, takt_entity* entity_or_null) {
    return guarded(__func__, [&] {
        const takt::system_context* const system = context_of(world);
        if (count > most_components) raise(TAKT_MISUSE, "an entity is spawned with 1,024 components at most");
        const made_values values(given(components, count, "the list of components"));
        if (system == nullptr) {
            const takt::entity made = spawn_now(whole(world), values.views());
            if (entity_or_null != nullptr) *entity_or_null = made.bits();
        } else {
            const takt::pending made = system->commands().spawn(values.views());
            if (entity_or_null != nullptr) *entity_or_null = world->system->spawned.add(made);
        }
    });
}

takt_status takt_destroy(takt_world* world, takt_entity entity) {
    return guarded(__func__, [&] {
        if (const auto* system = context_of(world)) return system->commands().destroy(target_in(world, entity));
        if (!whole(world).destroy(entity_from(entity))) raise(TAKT_REFUSED, "the entity is not alive");
    });
}

takt_status takt_alive(takt_world* world, takt_entity entity, bool* alive) {
    return guarded(__func__,
                   [&] { given(alive, "the place for the answer") = outline_of(world).alive(entity_from(entity)); });
}

takt_status takt_add(takt_world* world, takt_entity entity, const takt_value* component) {
    return guarded(__func__, [&] {
        const made_value value(component);
        if (const auto* system = context_of(world))
            return system->commands().add(target_in(world, entity), value.view());
        accepted(takt::add_component(whole(world), entity_from(entity), value.view()));
    });
}

takt_status takt_remove(takt_world* world, takt_entity entity, const takt_type* type) {
    return guarded(__func__, [&] {
        if (const auto* system = context_of(world))
            return system->commands().remove(target_in(world, entity), info_of(type));
        accepted(takt::remove_component(whole(world), entity_from(entity), info_of(type)));
    });
}

takt_status takt_get(takt_world* world, takt_entity entity, const takt_type* type, const void** value) {
    return guarded(__func__, [&] {
        const auto* const system = context_of(world);
        given(value, "the place for the value") =
            system != nullptr ? system->get(entity_from(entity), info_of(type))
                              : takt::get_component(whole(world), entity_from(entity), info_of(type));
    });
}

takt_status takt_edit(takt_world* world, takt_entity entity, const takt_type* type, void** value) {
    return guarded(__func__, [&] {
        const auto* const system = context_of(world);
        if (info_of(type).id.role != takt::detail::ordinary_role)
            raise(TAKT_MISUSE,
                  "'" + info_of(type).display_name() + "' is kept by the world: use takt_add or takt_link");
        given(value, "the place for the value") =
            system != nullptr ? system->edit(entity_from(entity), info_of(type))
                              : takt::edit_component(whole(world), entity_from(entity), info_of(type));
    });
}

takt_status takt_get_resource(takt_world* world, const takt_type* type, const void** value) {
    return guarded(__func__, [&] {
        const auto* const system = context_of(world);
        given(value, "the place for the value") =
            system != nullptr ? system->resource(info_of(type)) : takt::get_resource(whole(world), info_of(type));
    });
}

takt_status takt_edit_resource(takt_world* world, const takt_type* type, void** value) {
    return guarded(__func__, [&] {
        const auto* const system = context_of(world);
        given(value, "the place for the value") =
            system != nullptr ? system->edit_resource(info_of(type)) : takt::edit_resource(whole(world), info_of(type));
    });
}

takt_status takt_set_resource(takt_world* world, const takt_value* resource) {
    return guarded(__func__, [&] { accepted(takt::set_resource(whole(world), made_value(resource).view())); });
}

takt_status takt_remove_resource(takt_world* world, const takt_type* type) {
    return guarded(__func__, [&] { accepted(takt::remove_resource(whole(world), info_of(type))); });
}

takt_status takt_link(takt_world* world, takt_entity source, takt_entity target, const takt_value* relation) {
    return guarded(__func__, [&] {
        const made_value value(relation);
        const takt::type_info& type = *value.view().type;
        const void* const data = type.life.empty ? nullptr : value.view().value;
        if (const auto* system = context_of(world))
            return system->commands().link(type, target_in(world, source), target_in(world, target), data);
        if (!accepted(takt::link_entities(whole(world), type, entity_from(source), entity_from(target), data)))
            raise(TAKT_REFUSED, "an entity is not alive, or the hierarchy would have a cycle");
    });
}

takt_status takt_unlink(takt_world* world, takt_entity source, takt_entity target, const takt_type* relation) {
    return guarded(__func__, [&] {
        const takt::type_info& type = info_of(relation);
        const auto* const system = context_of(world);
        if (system != nullptr && target == 0) return system->commands().unlink(type, target_in(world, source));
        if (system != nullptr)
            return system->commands().unlink(type, target_in(world, source), target_in(world, target));
        if (!whole(world).alive(entity_from(source))) raise(TAKT_REFUSED, "the entity is not alive");
        if (target != 0 && !entity_from(target)) raise(TAKT_REFUSED, "the target is no entity");
        accepted(takt::unlink_entities(whole(world), type, entity_from(source), entity_from(target)));
    });
}

takt_status takt_targets(takt_world* world, takt_entity source, const takt_type* relation, takt_entity* found,
                         size_t room, size_t* count) {
    return guarded(__func__,
                   [&] { read_links(&takt::targets, world, source, relation, given(found, room, "the list"), count); });
}

takt_status takt_sources(takt_world* world, takt_entity target, const takt_type* relation, takt_entity* found,
                         size_t room, size_t* count) {
    return guarded(__func__,
                   [&] { read_links(&takt::sources, world, target, relation, given(found, room, "the list"), count); });
}

takt_status takt_link_data(takt_world* world, takt_entity source, takt_entity target, const takt_type* relation,
                           const void** value) {
    return guarded(__func__, [&] {
        given(value, "the place for the value") =
            takt::link_data(outline_of(world), info_of(relation), entity_from(source), entity_from(target));
    });
}
