#include "handles.hpp"

#include <bit>

// What a system's function asks for, beside entities, resources and queries.
using namespace takt::detail::c;

takt_status takt_get_clock(takt_world* world, takt_clock* clock) {
    return guarded(__func__, [&] {
        static_cast<void>(outline_of(world));
        if (world->app == nullptr) raise(TAKT_MISUSE, "only an app's world has a clock");
        const takt::clock& now = world->app->app.clock();
        given(clock, "the place for the clock") = {now.tick(), now.dt(), now.alpha(), now.elapsed().count()};
    });
}

takt_status takt_local(takt_world* world, const takt_type* type, const char* name_or_null, void** value) {
    return guarded(__func__, [&] {
        given(value, "the place for the value") = system_of(world).local(info_of(type), text_or_empty(name_or_null));
    });
}

takt_status takt_input(takt_world* world, uint32_t player, const takt_type* type, const void** value) {
    return guarded(__func__,
                   [&] { given(value, "the place for the value") = system_of(world).input(info_of(type), player); });
}

takt_status takt_send(takt_world* world, const takt_value* event) {
    return guarded(__func__, [&] { system_of(world).send(made_value(event, true).view()); });
}

takt_status takt_events(takt_world* world, const takt_type* type, const void** events, size_t* count) {
    return guarded(__func__, [&] {
        const takt::event_list unseen = system_of(world).events(info_of(type));
        std::tie(given(events, "the place for the events"), given(count, "the place for the count")) =
            std::pair(unseen.data, unseen.size);
    });
}

takt_status takt_removed(takt_world* world, const takt_type* type, const takt_entity** entities, size_t* count) {
    static_assert(sizeof(takt::entity) == sizeof(takt_entity) && std::is_standard_layout_v<takt::entity>);
    return guarded(__func__, [&] {
        const std::span<const takt::entity> gone = system_of(world).removed(info_of(type));
        std::tie(given(entities, "the place for the entities"), given(count, "the place for the count")) =
            std::pair(reinterpret_cast<const takt_entity*>(gone.data()), gone.size());
    });
}

takt_status takt_random_for_entity(takt_world* world, takt_entity entity, uint64_t* generator) {
    return guarded(__func__, [&] {
        given(generator, "the place for the generator") =
            std::bit_cast<std::uint64_t>(system_of(world).random().of(takt::entity::from_bits(entity)));
    });
}

takt_status takt_random_for_number(takt_world* world, uint64_t number, uint64_t* generator) {
    return guarded(__func__, [&] {
        given(generator, "the place for the generator") =
            std::bit_cast<std::uint64_t>(system_of(world).random().of(number));
    });
}

takt_status takt_random_next(uint64_t* generator, uint64_t* bits) {
    return guarded(__func__, [&] {
        takt::rng numbers(given(generator, "the generator"));
        given(bits, "the place for the bits") = numbers.next();
        *generator = std::bit_cast<std::uint64_t>(numbers);
    });
}
