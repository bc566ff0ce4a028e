#include "app/engine.hpp"
#include "app/parameters/bound_system.hpp"
#include "ecs/runtime/holder_types.hpp"
#include "ecs/tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

event_channel_record& channel_for(engine& app, const type_info& event) {
    for (event_channel_record& channel : app.channels) {
        channel.type = &current_type(app.world.storage(), *channel.type);
        if (same_type(*channel.type, event)) return channel;
        if (!has_loose_name(event)) refuse_same_name(*channel.type, event);
    }
    return app.channels.emplace_back(event_channel_record{&event, {}});
}

} // namespace

// Without exceptions only the implementation's own type can be recognised, by the compiler's spelling of it.
void* as_interface(const service_entry& entry, const service_request& request) {
    if (entry.is_const && request.writes) return nullptr;
    if (request.signature == entry.signature) return entry.object;
    // With Clang a catch, too, would take another module's type of the same name in an anonymous namespace.
    if (const std::string_view wanted = request.signature; wanted == entry.signature)
        return wanted.find("anonymous") == std::string_view::npos ? entry.object : nullptr;
    return request.catch_interface(entry.thrower, entry.object);
}

store& binder::world() const noexcept { return (cosmetic_ ? engine_.cosmetic_world : engine_.world).storage(); }

std::uint64_t binder::stream() const noexcept {
    rng mixed;
    for (const char letter : system_.name) mixed = mixed.fork(static_cast<unsigned char>(letter));
    return mixed.next();
}

void binder::note_float_faults(unsigned faults) noexcept { system_.float_faults |= faults; }

void binder::declare(const void* key, std::string_view what, bool writes) {
    for (system_record::access& known : system_.accesses)
        if (known.key == key) {
            known.writes = known.writes || writes;
            return;
        }
    system_.accesses.push_back({key, (cosmetic_ ? "cosmetic " : "") + std::string(what), writes});
}

void binder::use_query(std::span<const term> terms, page_table** marks) {
    registry& target = registry_of(world());
    for (const term& each : terms) {
        column& values = target.types.column_for(*each.type);
        // Which entities have a component changes only between stages, so a plain filter waits for nobody.
        if ((each.yields && !values.tag) || each.is_mark()) declare(&values, each.type->display_name(), each.writes);
        if (each.writes) system_.written_columns.push_back(&values);
        if (!each.is_mark()) continue;
        const system_key key{each.need == presence::changed ? system_part::changed : system_part::added, system_.name,
                             values.name};
        const bool state = system_.when != phase::frame && values.state;
        start_tracking(target, values);
        system_.when_accepted.emplace_back([&target, &values, &system = system_, key, state, to = marks++] {
            column* known = target.types.find_marks(key);
            if (std::find(system.marks.begin(), system.marks.end(), known) == system.marks.end())
                system.marks.push_back(known = &add_change_reader(target, values, key, state));
            *to = known;
        });
    }
}

const bool& binder::use_indexed(const type_info& component) {
    declare(&registry_of(world()).types.column_for(component), component.display_name(), false);
    return system_.writes_anything;
}

value_slot& binder::use_slot(const type_info& type, slot_kind kind, bool writes) {
    resource_slot& value = registry_of(world()).types.slot_for(type, kind);
    if (kind != slot_kind::input)
        declare(&value, (kind == slot_kind::scratch ? "scratch " : "resource ") + type.display_name(), writes);
    if (kind == slot_kind::input && system_.when != phase::frame)
        system_.when_accepted.emplace_back([&value, &read = engine_.inputs] {
            if (std::find(read.begin(), read.end(), &value) == read.end()) read.push_back(&value);
        });
    if (kind == slot_kind::resource && !cosmetic_)
        system_.resources.push_back({&value, system_.code ? system_.conditions.size() + 1 : 0});
    // Adding a frame system must not change state.
    if (system_.when != phase::frame || !value.state || cosmetic_)
        system_.when_accepted.emplace_back([&value, &system = system_] { system.need(value); });
    return value;
}

value_slot& binder::add_own_slot(system_part part, const type_info& type, std::string_view name) {
    // Numbered among their like, so that adding a local does not rename an inbox in a save.
    system_key key{part, system_.name, name};
    for (const resource_slot* earlier : system_.own_slots)
        if (earlier->key.part == part && earlier->key.subject == name) ++key.ordinal;
    if (!name.empty() && key.ordinal != 1)
        fail("system '" + system_.name + "' has two locals named '" + std::string(name) + "': give each its own name");
    registry_of(world()).types.release_name(key.text(), type);
    resource_slot& value = registry_of(world()).types.slot_named(key.text(), key, type, system_.when != phase::frame);
    system_.own_slots.push_back(&value);
    system_.when_accepted.emplace_back([&value, &system = system_] { system.need(value); });
    return value;
}

value_slot& binder::add_local(const type_info& type, std::string_view name) {
    return add_own_slot(system_part::local, type, name);
}

journal& binder::open_journal() { return system_.journals.emplace_back(world(), system_.recording); }

const journal& binder::use_commands() {
    journal*& recorded = system_.commands[cosmetic_ ? 1 : 0];
    if (recorded == nullptr) recorded = &open_journal();
    return *recorded;
}

takt::world& binder::use_whole_world(bool writes) {
    system_.exclusive = true;
    system_.writes_anything = system_.writes_anything || writes;
    return engine_.world;
}

main_loop& binder::use_loop(bool writes) {
    declare(&engine_.loop, "the main loop", writes);
    system_.pinned = true;
    return engine_.loop;
}

const event_channel_record& binder::write_events(const type_info& event) {
    const event_channel_record& channel = channel_for(engine_, event);
    declare(&channel, "events " + event.display_name(), true);
    return channel;
}

value_slot& binder::read_events(const type_info& event, const type_info& inbox_type) {
    event_channel_record& channel = channel_for(engine_, event);
    declare(&channel, "events " + event.display_name(), false);
    value_slot& slot = add_own_slot(system_part::events, inbox_type);
    system_.when_accepted.emplace_back([&channel, &slot, &system = system_] {
        channel.readers.push_back({&slot, &system.backlog, system.when == phase::frame});
    });
    return slot;
}

value_slot& binder::read_removals(const type_info& component) {
    registry& target = registry_of(world());
    tracker& readers = start_tracking(target, target.types.column_for(component));
    value_slot& slot = add_own_slot(system_part::removed, type_of<inbox<entity>>());
    if (!cosmetic_) system_.removals.push_back({system_.own_slots.back(), &component});
    system_.when_accepted.emplace_back(
        [&readers, &slot, &system = system_] { readers.removals.push_back({&slot, &system.backlog}); });
    return slot;
}

void* binder::use_service(std::size_t index, bool writes) {
    const service_entry& entry = engine_.services[index];
    declare(&entry, "service " + spelling_in(entry.signature), writes);
    return entry.object;
}

void* binder::use_service(const service_request& request) {
    void* found = nullptr;
    for (std::size_t index = 0; index != engine_.services.size(); ++index) {
        void* candidate = as_interface(engine_.services[index], request);
        if (candidate == nullptr) continue;
        if (found != nullptr)
            fail("system '" + system_.name + "' asks for the service '" + spelling_in(request.signature) +
                 "', which is ambiguous: several of the app's services implement it");
        found = candidate;
        use_service(index, request.writes);
    }
    if (found == nullptr && !request.optional)
        fail("system '" + system_.name + "' asks for the " + (request.writes ? "non-const " : "") + "service '" +
             spelling_in(request.signature) + "', which the app does not have");
    return found;
}

std::span<const subscription> readers_of(const event_channel_record& channel) noexcept { return channel.readers; }

send_time time_of_sending(const engine& app, const subscription& reader) noexcept {
    return reader.for_frames && app.starting() ? app.now() : send_time{app.time().tick};
}

void fail_absent(const value_slot& slot) {
    fail("the resource '" + static_cast<const resource_slot&>(slot).type.display_name() +
         "' has no value: set it with world.set_resource");
}

system_record& add_system(engine& app, phase when, std::string_view name, const thread_state& caller,
                          system_maker make) {
    require(
        &caller == app.own_thread_state(),
        "a plugin and its host must share one copy of Takt: build it as a shared library, or export it from the host");
    app.begin_edit();
    std::unique_ptr<system_record> made = app.systems.prepare(when, name);
    made->backlog = app.settings.event_backlog;
    binder bind(app, *made);
    made->code.reset(make(bind));

    system_record& system = app.systems.add(std::move(made));
    app.read_flags(system);
    system.accept();
    return system;
}

system_record& add_system(engine& app, phase when, std::string_view name, const thread_state& caller,
                          const system_code& code) {
    return add_system(app, when, name, caller, [&](binder& bind) { return bind_system(code, bind).release(); });
}

void add_condition(engine& app, system_record& system, const system_code& code) {
    app.begin_edit();
    const scope_guard forget{[&] { system.when_accepted.clear(); }};
    binder bind(app, system);
    make_room(system.conditions);
    system.conditions.push_back(bind_system(code, bind));
    system.accept();
}

void order_system(engine& app, system_record& system, std::string_view other, bool after) {
    app.begin_edit();
    (after ? system.after : system.before).emplace_back(other);
}

void set_period(engine& app, system_record& system, std::uint64_t period, std::uint64_t offset) {
    app.begin_edit();
    require(offset < period, "every(period, offset) needs a period of at least 1 and a smaller offset");
    system.period = period;
    system.offset = offset;
    inherit_options(app, system);
}

void pin_system(engine& app, system_record& system) {
    app.begin_edit();
    system.pinned = true;
    inherit_options(app, system);
}

std::uint64_t number_of(const system_record& system) noexcept { return system.number; }

system_record& system_numbered(engine& app, std::uint64_t number) {
    const auto all = app.systems.systems();
    const auto at = std::find_if(all.rbegin(), all.rend(), [&](const auto& each) { return each->number == number; });
    require(at != all.rend(), "the options of a removed system cannot be changed");
    return **at;
}

} // namespace takt::detail
