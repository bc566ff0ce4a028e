/* A small game that uses every kind of state. like_cpp.cpp has the same in C++. */
#include "check.h"

typedef struct hit {
    takt_entity victim;
    int32_t points;
} hit;

static const takt_type *position, *velocity, *stick, *health, *score, *hits, *label, *child_of;

static int strike_page(const takt_page* page, void* user) {
    takt_world* world = user;
    takt_clock clock;
    const void* pushed;
    OK(takt_get_clock(world, &clock));
    OK(takt_input(world, 1, stick, &pushed));
    for (size_t i = 0; i != page->size; ++i) {
        hit made;
        uint64_t generator, bits;
        if ((page->mask >> i % 64 & 1) == 0) continue;
        ((vector*)page->columns[0].data)[i].x +=
            ((const vector*)page->columns[1].data)[i].x * *(const float*)pushed * clock.dt;
        OK(takt_entities_at(world, page->first_index + (uint32_t)i, 1, &made.victim));
        OK(takt_random_for_entity(world, made.victim, &generator));
        OK(takt_random_next(&generator, &bits));
        made.points = (int32_t)(bits % 40);
        if (made.points < 4) OK(takt_send(world, &(takt_value){hits, &made}));
    }
    return 0;
}

static int strike(takt_world* world, takt_query* const* queries, void* user) {
    (void)user;
    return takt_query_parallel(queries[0], strike_page, world);
}

static int hurt(takt_world* world, takt_query* const* queries, void* user) {
    const void* events;
    void *left, *runs;
    size_t count;
    (void)queries, (void)user;
    OK(takt_local(world, score, "runs", &runs));
    ++*(uint64_t*)runs;
    OK(takt_events(world, hits, &events, &count));
    for (const hit* each = events; count != 0; --count, ++each) {
        takt_entity child;
        OK(takt_edit(world, each->victim, health, &left));
        if (left == NULL || (*(int32_t*)left -= each->points) > 0) continue;
        OK(takt_remove(world, each->victim, health));
        OK(takt_spawn(world, &(takt_value){label, NULL, "{value: \"grave\"}"}, 1, &child));
        OK(takt_link(world, child, each->victim, &(takt_value){child_of}));
        if (each->points == 2) OK(takt_unlink(world, child, 0, child_of));
        if (each->points == 3) OK(takt_destroy(world, each->victim));
    }
    return 0;
}

static int count_up(takt_world* world, takt_query* const* queries, void* user) {
    const takt_entity* gone;
    void* total;
    size_t dead, changed;
    uint64_t generator, bits;
    (void)user;
    OK(takt_removed(world, health, &gone, &dead));
    OK(takt_query_count(queries[0], &changed));
    OK(takt_random_for_number(world, 3, &generator));
    OK(takt_random_next(&generator, &bits));
    OK(takt_edit_resource(world, score, &total));
    *(uint64_t*)total += changed + bits % 7 + (dead != 0 ? gone[dead - 1] : 0);
    return 0;
}

takt_app* make_game_in_c(uint32_t threads);

takt_app* make_game_in_c(uint32_t threads) {
    takt_app* app;
    takt_world* world;
    OK(takt_app_create(threads, 50, 9, &app));
    OK(takt_app_world(app, &world));
    position = define_vector(world, "position");
    velocity = define_vector(world, "velocity");
    stick = define_one(world, "stick", "f32", 0);
    health = define_one(world, "health", "i32", TAKT_TRACKED);
    score = define_one(world, "score", "u64", 0);
    label = define_one(world, "label", "string", TAKT_BOXED);
    OK(takt_define_type(world, "hit", (takt_field[]){{"victim", "entity"}, {"points", "i32"}}, 2, 0, &hits));
    OK(takt_find_type(world, "takt.child_of", &child_of));
    for (int i = 0; i != 1500; ++i) {
        const takt_value parts[] = {{position}, {velocity, &(vector){(float)i, 0}}, {health, &(int32_t){3}}};
        OK(takt_spawn(world, parts, COUNT(parts), NULL));
    }

    const char* const queries[] = {"position, const velocity", "changed health"};
    const takt_use hurts[] = {{hits, TAKT_USE_RECEIVE}, {health, TAKT_USE_WRITE}, {score, TAKT_USE_LOCAL, "runs"}};
    const takt_use strikes[] = {{stick, TAKT_USE_INPUT}, {hits, TAKT_USE_SEND}};
    const takt_use counts[] = {{health, TAKT_USE_REMOVED}, {score, TAKT_USE_WRITE_RESOURCE}};
    OK(takt_add_system(app, &(takt_system){"hurt", hurt, NULL, NULL, 0, hurts, 3, .commands = true}));
    OK(takt_add_system(app, &(takt_system){"strike", strike, NULL, &queries[0], 1, strikes, 2}));
    OK(takt_add_system(app, &(takt_system){"count", count_up, NULL, &queries[1], 1, counts, 2, .every = 3}));
    OK(takt_set_input(app, 1, &(takt_value){stick, &(float){0.25F}}));
    return app;
}
