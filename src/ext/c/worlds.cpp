#include "handles.hpp"

#include <takt/ecs/runtime_type.hpp>

namespace takt::detail::c {
namespace {

constexpr unsigned most_threads = 1024;

void declare_built_in_types(world& in) {
    accepted(declare_type(in, type_of<name>()));
    accepted(declare_type(in, type_of<child_of>()));
}

void end_world(world_status& status) {
    if (status.loops != 0) raise(TAKT_MISUSE, "a world cannot be destroyed inside one of its loops");
    status.ended = true;
}

} // namespace

const system_context* context_of(takt_world* world) {
    const running_system* const system = given(world, "the world").system;
    return system != nullptr ? &system->context.value() : nullptr;
}

const system_context& system_of(takt_world* world) {
    const system_context* const context = context_of(world);
    if (context == nullptr) raise(TAKT_MISUSE, "this needs the world that a system's function is given");
    return *context;
}

takt::world& whole(takt_world* world) {
    if (given(world, "the world").system != nullptr) raise(TAKT_MISUSE, "a system cannot do this");
    if (world->status->stepping)
        raise(TAKT_MISUSE, "while systems run, only the world that each one's function is given can be used");
    return *world->world;
}

const takt::world& outline_of(takt_world* world) {
    const system_context* const context = context_of(world);
    if (context == nullptr) return whole(world);
    static_cast<void>(context->entities()); // it checks that the system is running
    return *world->world;
}

takt::app<>& idle(takt_app* app) {
    if (given(app, "the app").world.status->stepping) raise(TAKT_MISUSE, "an app cannot be used while its systems run");
    if (app->world.status->loops != 0) raise(TAKT_MISUSE, "an app cannot be used inside a loop over its world");
    return app->app;
}

} // namespace takt::detail::c

using namespace takt::detail::c;

takt_app::takt_app(const takt::options& settings)
    : app(settings), world{&app.world(), std::make_shared<world_status>(), nullptr, this} {
    declare_built_in_types(app.world());
}

takt_status takt_world_create(takt_world** world) {
    return guarded(__func__, [&] {
        takt_world*& out = given(world, "the place for the world");
        auto made = std::make_unique<takt::world>();
        declare_built_in_types(*made);
        out = new takt_world{made.get(), std::make_shared<world_status>(), std::move(made)};
    });
}

takt_status takt_world_destroy(takt_world* world) {
    return guarded(__func__, [&] {
        if (world == nullptr) return;
        if (!world->owned) raise(TAKT_MISUSE, "an app's world ends with the app");
        end_world(*world->status);
        delete world;
    });
}

takt_status takt_app_create(uint32_t threads, uint32_t tick_rate, uint64_t seed, takt_app** app) {
    return guarded(__func__, [&] {
        takt_app*& out = given(app, "the place for the app");
        if (threads > most_threads) raise(TAKT_MISUSE, "an app has 1,024 threads at most");
        out = new takt_app({.threads = threads, .tick_rate = tick_rate, .seed = seed});
    });
}

takt_status takt_app_destroy(takt_app* app) {
    return guarded(__func__, [&] {
        if (app == nullptr) return;
        static_cast<void>(idle(app));
        end_world(*app->world.status);
        delete app;
    });
}

takt_status takt_app_world(takt_app* app, takt_world** world) {
    return guarded(__func__, [&] { given(world, "the place for the world") = &given(app, "the app").world; });
}
