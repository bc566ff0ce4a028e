#include "engine.hpp"

#include <algorithm>
#include <set>

namespace takt {
namespace detail {
namespace {

options checked(const options& settings) {
    require(settings.tick_rate >= 1 && settings.tick_rate <= 1'000'000'000,
            "the tick rate is from 1 to 1,000,000,000 a second");
    return settings;
}

bool listed(const std::vector<std::string>& names, const std::string& name) noexcept {
    return std::binary_search(names.begin(), names.end(), name);
}

} // namespace

engine::engine(const options& chosen, std::span<const service_entry> implementations)
    : settings(checked(chosen)),
      own_pool(chosen.pool == nullptr ? std::make_unique<thread_pool>(chosen.threads) : nullptr),
      pool(own_pool ? *own_pool : *chosen.pool), world({&pool, chosen.memory, chosen.id_limit}),
      cosmetic_world({&pool, chosen.memory}), services{entry_for(std::as_const(clock))},
      timeline_(&registry_of(world).types.slot_named(timeline_slot, {}, type_of<timeline>(), true)),
      flags_(&registry_of(world).types.slot_named(schedule_slot, {}, type_of<schedule_state>(), true)) {
    services.insert(services.end(), implementations.begin(), implementations.end());
    flags_->needed = true;
    flags_->set_default();
    name_systems_in_violations([]() noexcept { return this_thread.system; });
    engine::restored(true);
    registry_of(world).owner = this;
    registry_of(cosmetic_world).owner = &cosmetic_owner_;
}

engine::~engine() = default;

void engine::read_timeline() {
    clock = takt::clock(time().tick, std::clamp<std::uint32_t>(time().rate, 1, 1'000'000'000));
    registry_of(world).tick = time().tick;
}

void engine::check_idle() const {
    require(!ticking(), "a world cannot be snapshot, saved, restored or shrunk in the middle of a tick");
}

void engine::restored(bool own) noexcept {
    if (timeline_->value == nullptr) {
        timeline first{0, settings.seed, settings.tick_rate};
        timeline_->set(&first);
    }
    read_timeline();
    for (const auto& system : systems.systems()) {
        read_flags(*system);
        if (system->when == phase::frame) system->code->restored(now());
    }
    for (const auto& log : effect_logs) {
        log->rewind();
        if (!own) log->forget();
        if (!delivering_) log->drop_unsent();
    }
}

void engine::read_flags(system_record& system) const {
    if (system.when == phase::frame) return;
    system.enabled = !listed(flags().disabled, system.name);
    system.started = listed(flags().started, system.name);
}

std::vector<system_outline> engine::outline() const {
    std::set<std::string_view> awaited;
    for (const auto& system : systems.systems()) awaited.insert(system->after.begin(), system->after.end());
    std::vector<system_outline> all;
    for (const auto& system : systems.systems()) {
        all.push_back({system->name,
                       system->when == phase::start,
                       system->when == phase::frame,
                       system->enabled,
                       system->writes_anything,
                       !system->before.empty() || awaited.contains(system->name),
                       {},
                       system->removals});
        // Like a condition, a mode or a group may keep the system from running until its resources are there.
        if (!system->modes.empty() || !system->groups.empty() || system->on_change.of != nullptr) continue;
        for (const auto& [slot, condition] : system->resources)
            if (condition == (system->conditions.empty() ? 0 : 1)) all.back().needs.push_back(slot);
    }
    return all;
}

void engine::begin_edit() {
    require(!running_, "systems cannot be added or changed from inside a system");
    systems.invalidate();
}

void engine::set_enabled(system_record& system, bool enabled) {
    check_change(world.storage());
    if (system.when != phase::frame && system.enabled != enabled) {
        require(running_ != phase::frame, "a frame system cannot enable or disable a tick system: that flag is state");
        std::vector<std::string>& disabled = flags().disabled;
        const auto at = std::lower_bound(disabled.begin(), disabled.end(), system.name);
        if (enabled)
            disabled.erase(at);
        else
            disabled.insert(at, system.name);
        flags_->mark_dirty();
    }
    system.enabled = enabled;
}

engine* create_engine(const options& settings, std::span<const service_entry> services) {
    return new engine(settings, services);
}

void destroy_engine(engine* app) noexcept { delete app; }

rng rng_for_tick(const engine& app, std::uint64_t stream) noexcept {
    return rng(app.time().seed).fork(stream).fork(app.time().tick);
}

void* inputs_of(engine& app, const type_info& vector_type) {
    require(!app.ticking(), "input is set between ticks, not from inside one");
    check_change(app.world.storage());
    resource_slot& players = registry_of(app.world).types.slot_for(vector_type, slot_kind::input);
    if (players.value == nullptr) players.set_default();
    return players.value;
}

bool first_install(engine& app, const type_info& bundle) {
    if (std::any_of(app.bundles.begin(), app.bundles.end(),
                    [&](const type_info* known) { return same_type(*known, bundle); }))
        return false;
    app.bundles.push_back(&bundle);
    return true;
}

effect_log& effect_log_for(engine& app, const type_info& type) {
    for (const auto& log : app.effect_logs) {
        if (same_type(log->type, type)) return *log;
        refuse_same_name(log->type, type);
    }
    require(!app.ticking(), "the first handler for a type of effect is connected between ticks");
    if (const std::string part = undescribed_part(type); !part.empty())
        fail("effects are matched across reruns by their described fields, but " + part);
    return *app.effect_logs.emplace_back(std::make_unique<effect_log>(type));
}

} // namespace detail

void app_ref::attach(detail::engine& app) noexcept {
    engine_ = &app;
    world_ = &app.world;
}

world& app_ref::cosmetic_world() noexcept { return engine_->cosmetic_world; }
const clock& app_ref::clock() const noexcept { return engine_->clock; }
unsigned app_ref::thread_count() const noexcept { return engine_->pool.thread_count(); }

void app_ref::end_stage(phase of) {
    engine_->begin_edit();
    engine_->systems.end_stage(of);
}

void app_ref::set_enabled(std::string_view system, bool enabled) {
    engine_->set_enabled(engine_->systems.named(system), enabled);
}
bool app_ref::enabled(std::string_view system) const { return engine_->systems.named(system).enabled; }

void app_ref::add_external_state(std::string_view name, external_state& state) {
    detail::registry_of(*world_).externals.add(name, state);
}

void app_ref::step(std::uint64_t ticks) { engine_->step(ticks); }
void app_ref::frame(std::chrono::nanoseconds elapsed, float alpha) { engine_->frame(elapsed, alpha); }

void app_ref::time_systems(bool on) {
    detail::check_change(world_->storage());
    engine_->timed = on;
}

void app_ref::set_profiler(profiler* zones) {
    detail::check_change(world_->storage());
    engine_->zones = zones;
}

} // namespace takt
