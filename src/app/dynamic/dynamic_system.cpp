#include "dynamic_system.hpp"

#include "app/schedule/removal.hpp"
#include "ecs/runtime/holder_types.hpp"
#include "inbox_view.hpp"

#include <algorithm>

namespace takt {
namespace detail {
namespace {

bool covers_use(use_kind declared, use_kind wanted) noexcept {
    return declared == wanted || (declared == use_kind::write && wanted == use_kind::read) ||
           (declared == use_kind::write_resource && wanted == use_kind::read_resource);
}

template <class Visit>
void for_each_sent_run(const bound_use& use, Visit visit) {
    const type_info& type = *use.declared.type;
    for (chunk* run = use.sent->first(); run != nullptr; run = run->next)
        if (run->cursor != run->begin())
            visit(const_block{&type, run->begin(), static_cast<std::size_t>(run->cursor - run->begin()) / type.size});
}

const type_info& holder_of(engine& app, holder form, const type_info& held) {
    const result<const type_info*> made = holder_type(app.world, form, held);
    if (!made) fail(made.error().message());
    return **made;
}

void require_sound(phase when, std::string_view name, const system_access& access, const system_body& body) {
    require(static_cast<bool>(body), "a system needs a body");
    if (const result<> checked = check_access(access, when); !checked)
        fail("system '" + std::string(name) + "': " + checked.error().message());
}

} // namespace

dynamic_system::dynamic_system(binder& bind, const system_access& access, system_body body)
    : app(bind.app()), world(bind.world()), stream(bind.stream()), body_(std::move(body)) {
    for (const std::vector<query_term>& terms : access.queries) {
        query_data& query = *query_data_.emplace_back(std::make_shared<query_data>(world, terms));
        query.declared = true;
        queries.emplace_back(query_data_.back());
        bind.use_query(query.plain, query.marks.data());
        for (const auto [type, kind] : terms)
            if (has_values(kind)) bind_use(bind, {type, is_write(kind) ? use_kind::write : use_kind::read});
    }
    for (const type_use& use : access.uses) bind_use(bind, use);
    if (access.commands) recorded = &bind.use_commands();
}

dynamic_system::~dynamic_system() {
    for (const auto& query : query_data_) query->system = nullptr;
}

void dynamic_system::bind_use(binder& bind, const type_use& use) {
    const type_info& type = current_type(world, *use.type);
    bound_use made{{&type, use.kind, use.name}};
    switch (use.kind) {
    case use_kind::read:
    case use_kind::write: {
        const term looked_up{&type, presence::optional, true, use.kind == use_kind::write && !type.life.empty};
        bind.use_query({&looked_up, 1}, nullptr);
        made.values = &registry_of(world).types.column_for(type);
        break;
    }
    case use_kind::read_resource:
    case use_kind::write_resource:
        made.slot = &bind.use_slot(type, slot_kind::resource, use.kind == use_kind::write_resource);
        break;
    case use_kind::local: made.slot = &bind.add_local(type, use.name); break;
    case use_kind::send:
        made.channel = &bind.write_events(type);
        made.sent = &bind.open_journal();
        break;
    case use_kind::receive: made.slot = &bind.read_events(type, holder_of(bind.app(), holder::inbox, type)); break;
    case use_kind::removed: made.slot = &bind.read_removals(type); break;
    case use_kind::input:
        made.slot = &bind.use_slot(holder_of(bind.app(), holder::vector, type), slot_kind::input, false);
        made.no_input = std::make_unique<resource_slot>(registry_of(world).memory(), type);
        made.no_input->set_default();
        break;
    }
    uses_.push_back(std::move(made));
}

void dynamic_system::belong_to(const system_record& system) noexcept {
    root_ = &system.recording;
    for (const auto& query : query_data_) query->system = root_;
}

bool dynamic_system::reads_marks(const page_table& marks) const noexcept {
    return std::ranges::any_of(query_data_,
                               [&](const auto& query) { return std::ranges::count(query->marks, &marks) != 0; });
}

void dynamic_system::require_running() const {
    require(this_thread.current != nullptr && this_thread.current->root == root_,
            "a system's context works only while that system runs, on its thread or in its parallel loops");
}

const bound_use* dynamic_system::find(use_kind kind, const type_info& type,
                                      std::optional<std::string_view> name) const {
    // Telling that two descriptions mean one type is slow, and seldom needed.
    for (const bool by_address : {true, false})
        for (const bound_use& use : uses_)
            if (covers_use(use.declared.kind, kind) && (!name || use.declared.name == *name) &&
                (by_address ? use.declared.type == &type : same_type(*use.declared.type, type)))
                return &use;
    return nullptr;
}

void dynamic_system::follow_types() {
    for (bound_use& use : uses_) {
        const type_info& now = current_type(world, *use.declared.type);
        if (use.values != nullptr && use.declared.type->life.empty && !now.life.empty)
            refuse("it was a tag when the system was added, so nothing waits for it: replace the system", &now);
        use.declared.type = &now;
    }
}

bool dynamic_system::run() {
    follow_types();
    body_(system_context(*this));
    return true;
}

void dynamic_system::finish() {
    for (const bound_use& use : uses_)
        if (use.declared.kind == use_kind::receive || use.declared.kind == use_kind::removed)
            inbox_view(*use.slot).clear();
    for (const bound_use& use : uses_) {
        if (use.sent == nullptr) continue;
        for (const subscription& reader : readers_of(*use.channel))
            for_each_sent_run(use, [&](const_block run) {
                inbox_view(*reader.slot).append(run, time_of_sending(app, reader), *reader.backlog);
            });
    }
}

void dynamic_system::discard() noexcept {
    for (const bound_use& use : uses_) {
        if (use.sent == nullptr) continue;
        if (!use.declared.type->life.trivial)
            for_each_sent_run(use, [](const_block run) {
                for (std::size_t i = 0; i != run.count; ++i)
                    destroy_value(*run.element, const_cast<void*>(run[i].address));
            });
        use.sent->clear();
    }
}

void dynamic_system::restored(const send_time& now) noexcept {
    for (const bound_use& use : uses_)
        if (use.declared.kind == use_kind::receive) inbox_view(*use.slot).drop_after(now);
}

system_record& add_dynamic_system(const app_ref& app, phase when, std::string_view name, const system_access& access,
                                  system_body body) {
    require_sound(when, name, access, body);
    dynamic_system* made = nullptr;
    system_record& system = add_system(app.internals(), when, name, this_thread, [&](binder& bind) {
        return made = new dynamic_system(bind, access, std::move(body));
    });
    made->belong_to(system);
    return system;
}

system_record& replace_dynamic_system(const app_ref& app, phase when, std::string_view name,
                                      const system_access& access, system_body body) {
    engine& inside = app.internals();
    system_record* const system = inside.systems.find(name);
    if (system == nullptr) return add_dynamic_system(app, when, name, access, std::move(body));
    require_sound(when, name, access, body);
    inside.begin_edit();
    check_change(inside.world.storage());
    if (system->when != when || system->is_group || system->on_change.of != nullptr)
        fail("'" + system->name + "' cannot be replaced: it is of another phase, a group, or runs when a mode changes");
    dynamic_system* made = nullptr;
    replace_code(
        inside, *system, [&](binder& bind) { return made = new dynamic_system(bind, access, std::move(body)); },
        [&](const page_table& marks) { return made->reads_marks(marks); });
    made->belong_to(*system);
    return *system;
}

} // namespace detail

void set_input(app_ref app, value_view value, std::size_t player) {
    detail::require(value.type != nullptr && value.value != nullptr, "an input needs a type and a value");
    detail::require(player < 65536, "a player's number is below 65,536");
    if (const std::string fault = detail::fault_of_message(*value.type); !fault.empty()) detail::fail(fault);
    detail::require(!app.internals().ticking(), "input is set between ticks, not from inside one");
    const type_info& list = detail::holder_of(app.internals(), detail::holder::vector, *value.type);
    const detail::mutable_list players{list, detail::inputs_of(app.internals(), list)};
    if (players.size() <= player) list.sequence->resize(players.address, player + 1);
    players.with_element(
        player, [&](detail::mutable_value old) { detail::assign_value(*value.type, old.address, value.value); });
}

} // namespace takt
