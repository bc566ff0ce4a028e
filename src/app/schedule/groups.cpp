#include "app/engine.hpp"

// A group is a system that does nothing: it has a turn, with conditions, and its members run only if it did.
namespace takt::detail {
namespace {

system_record& group_named(engine& app, std::string_view name) {
    system_record* const found = app.systems.find(name);
    if (found == nullptr || !found->is_group)
        fail("no group is named '" + std::string(name) + "': call add_group before putting systems into it");
    return *found;
}

bool is_within(const system_record& inner, const system_record& outer) noexcept {
    return &inner == &outer ||
           std::ranges::any_of(inner.groups, [&](const system_record* group) { return is_within(*group, outer); });
}

} // namespace

void inherit_options(engine& app, system_record& system) noexcept {
    system.backlog = std::max(app.settings.event_backlog, system.period);
    for (const system_record* group : system.groups) {
        system.backlog = std::max(system.backlog, group->backlog);
        system.pinned = system.pinned || group->pinned;
    }
    for (system_record* member : system.members) inherit_options(app, *member);
}

void make_group(system_record& system) noexcept { system.is_group = true; }

void join_group(engine& app, system_record& system, std::string_view name) {
    app.begin_edit();
    system_record& group = group_named(app, name);
    const std::string wish = "'" + system.name + "' cannot join the group '" + group.name + "': ";
    if (system.when != group.when) fail(wish + "a group holds either tick systems or frame systems");
    if (is_within(group, system)) fail(wish + "it would be inside itself");
    if (std::ranges::find(system.groups, &group) != system.groups.end()) return;
    make_room(group.members);
    system.groups.push_back(&group);
    group.members.push_back(&system);
    inherit_options(app, system);
}

void install_in_group(engine& app, std::string_view name, function_ref<void()> install) {
    const phase when = group_named(app, name).when;
    const std::uint64_t first = app.systems.added();
    install();
    for (const auto& system : app.systems.systems())
        if (system->number >= first && system->when == when) join_group(app, *system, name);
}

} // namespace takt::detail
