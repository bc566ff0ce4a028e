#include "handles.hpp"

#include <algorithm>

// Adding, ordering and running systems.
namespace takt::detail::c {
namespace {

static_assert(TAKT_USE_READ == static_cast<int>(use_kind::read) &&
              TAKT_USE_LOCAL == static_cast<int>(use_kind::local) &&
              TAKT_USE_INPUT == static_cast<int>(use_kind::input));

/// A system's function, with the handles that it is given.
class c_system {
public:
    c_system(takt_app& app, const takt_system& from)
        : name_(from.name), function_(from.run), user_(from.user),
          view_{app.world.world, app.world.status, nullptr, &app, &running_}, queries_(from.query_count) {
        for (takt_query& query : queries_) handles_.push_back(&query);
    }

    void run(const system_context& context) {
        if (!running_.context) {
            running_.context = context;
            for (std::size_t i = 0; i != queries_.size(); ++i) queries_[i].query = context.query(i);
        }
        running_.spawned.begin_run();
        call_back("the system", name_, [&] { return function_(&view_, handles_.data(), user_); });
    }

private:
    std::string name_;
    takt_system_function function_;
    void* user_;
    running_system running_;
    takt_world view_;
    std::vector<takt_query> queries_;
    std::vector<takt_query*> handles_;
};

phase phase_from(const takt_system& system) {
    if (system.phase < TAKT_ON_TICK || system.phase > TAKT_ON_FRAME) raise(TAKT_MISUSE, "the phase is unknown");
    if (system.phase != TAKT_ON_TICK && system.every > 1) raise(TAKT_MISUSE, "only a tick system has a period");
    return system.phase == TAKT_ON_TICK ? phase::tick : system.phase == TAKT_ON_START ? phase::start : phase::frame;
}

system_access access_from(const world& in, const takt_system& system) {
    system_access access{.commands = system.commands};
    for (const char* text : given(system.queries, system.query_count, "the list of queries")) {
        result<std::vector<query_term>> terms = parse_query(in, text_of(text, "a query's text"));
        if (!terms)
            raise(TAKT_REFUSED, "query " + std::to_string(access.queries.size() + 1) + ", " + terms.error().message());
        access.queries.push_back(*std::move(terms));
    }
    for (const takt_use& use : given(system.uses, system.use_count, "the list of uses")) {
        if (use.kind < TAKT_USE_READ || use.kind > TAKT_USE_INPUT) raise(TAKT_MISUSE, "a use is of no known kind");
        access.uses.push_back(
            {&info_of(use.type), static_cast<use_kind>(use.kind), std::string(text_or_empty(use.name))});
    }
    return access;
}

template <phase When>
void add_in_phase(takt_app& app, const takt_system& system, const system_access& access) {
    const auto options = takt::add_system<When>(
        app.app, system.name, access,
        [code = std::make_shared<c_system>(app, system)](const system_context& context) { code->run(context); });
    if (system.pinned) options.pinned();
    if constexpr (When == phase::tick) options.every(std::max(system.every, std::uint32_t{1}));
    app.orders.insert_or_assign(system.name, [options](std::string_view earlier) { options.after(earlier); });
}

/// Raises unless the app has it.
std::string_view system_named(takt_app* app, const char* name) {
    static_cast<void>(idle(app));
    const std::string_view text = text_of(name, "the name");
    if (!app->orders.contains(text)) raise(TAKT_REFUSED, "no system is named '" + std::string(text) + "'");
    return text;
}

void run_systems(takt_app* app, function_ref<void(app_ref&)> run) {
    app_ref& ready = idle(app);
    app->world.status->stepping = true;
    const scope_guard ended{[&] { app->world.status->stepping = false; }};
    run(ready);
}

} // namespace
} // namespace takt::detail::c

using namespace takt::detail::c;

takt_status takt_add_system(takt_app* app, const takt_system* system) {
    return guarded(__func__, [&] {
        const takt::world& world = idle(app).world();
        given(given(system, "the system").name, "the name");
        if (system->run == nullptr) raise(TAKT_MISUSE, "the function is null");
        const takt::phase when = phase_from(*system);
        const takt::system_access access = access_from(world, *system);
        accepted(takt::check_access(access, when));
        if (when == takt::phase::tick) add_in_phase<takt::phase::tick>(*app, *system, access);
        if (when == takt::phase::start) add_in_phase<takt::phase::start>(*app, *system, access);
        if (when == takt::phase::frame) add_in_phase<takt::phase::frame>(*app, *system, access);
    });
}

takt_status takt_remove_system(takt_app* app, const char* name) {
    return guarded(__func__, [&] {
        const std::string_view known = system_named(app, name);
        app->app.remove_system(known);
        app->orders.erase(app->orders.find(known));
    });
}

takt_status takt_enable_system(takt_app* app, const char* name, bool enabled) {
    return guarded(__func__, [&] { idle(app).set_enabled(system_named(app, name), enabled); });
}

takt_status takt_order_systems(takt_app* app, const char* first, const char* second) {
    return guarded(__func__, [&] {
        const std::string_view earlier = system_named(app, first);
        const std::string_view later = system_named(app, second);
        app->orders.find(later)->second(earlier);
    });
}

takt_status takt_end_stage(takt_app* app) {
    return guarded(__func__, [&] { idle(app).end_stage(); });
}

takt_status takt_set_input(takt_app* app, uint32_t player, const takt_value* input) {
    return guarded(__func__, [&] { takt::set_input(idle(app), made_value(input, true).view(), player); });
}

takt_status takt_step(takt_app* app, uint64_t ticks) {
    return guarded(__func__, [&] { run_systems(app, [&](takt::app_ref& ready) { ready.step(ticks); }); });
}

takt_status takt_frame(takt_app* app, int64_t elapsed_nanoseconds, float alpha) {
    return guarded(__func__, [&] {
        run_systems(app,
                    [&](takt::app_ref& ready) { ready.frame(std::chrono::nanoseconds(elapsed_nanoseconds), alpha); });
    });
}
