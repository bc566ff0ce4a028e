#include "check.h"

typedef struct fixture {
    takt_app* app;
    takt_world* world;
    const takt_type* number;
    char log[64];
    takt_world* kept_view;
    takt_query* kept_query;
    takt_entity stand_in;
} fixture;

typedef struct writer {
    fixture* to;
    const char* letter;
} writer;

static int write_letter(takt_world* world, takt_query* const* queries, void* user) {
    takt_clock clock;
    (void)queries;
    OK(takt_get_clock(world, &clock));
    strcat(((writer*)user)->to->log,
           clock.alpha == 0.5F && clock.elapsed_nanoseconds == 7 ? "!" : ((writer*)user)->letter);
    return 0;
}

static void systems_run_in_their_phase_period_and_order(fixture* f) {
    writer writers[] = {{f, "a"}, {f, "b"}, {f, "s"}, {f, "f"}};
    const takt_use log = {f->number, TAKT_USE_WRITE_RESOURCE};
    OK(takt_add_system(f->app,
                       &(takt_system){"a", write_letter, &writers[0], .uses = &log, .use_count = 1, .pinned = true}));
    OK(takt_add_system(f->app,
                       &(takt_system){"b", write_letter, &writers[1], .uses = &log, .use_count = 1, .every = 2}));
    OK(takt_add_system(f->app, &(takt_system){"s", write_letter, &writers[2], .phase = TAKT_ON_START}));
    OK(takt_add_system(f->app, &(takt_system){"f", write_letter, &writers[3], .phase = TAKT_ON_FRAME}));
    OK(takt_step(f->app, 2));
    OK(takt_order_systems(f->app, "b", "a"));
    OK(takt_step(f->app, 1));
    OK(takt_frame(f->app, 7, 0.5F));
    OK(takt_enable_system(f->app, "b", false));
    OK(takt_step(f->app, 2));
    OK(takt_remove_system(f->app, "a"));
    OK(takt_step(f->app, 1));
    CHECK(strcmp(f->log, "sababa!aa") == 0);
    FAILS(TAKT_REFUSED, "no system is named 'a'", takt_order_systems(f->app, "a", "b"));
}

static int overreach(takt_world* world, takt_query* const* queries, void* user) {
    fixture* f = user;
    const void* seen;
    void* changed;
    size_t count;
    uint64_t hash;
    FAILS(TAKT_MISUSE, "in system 'bad': undeclared access", takt_edit(world, 0, f->number, &changed));
    FAILS(TAKT_MISUSE, "undeclared access", takt_events(world, f->number, &seen, &count));
    FAILS(TAKT_MISUSE, "takes commands", takt_destroy(world, 0));
    FAILS(TAKT_MISUSE, "a system cannot", takt_hash(world, &hash));
    FAILS(TAKT_MISUSE, "while systems run", takt_get(f->world, 0, f->number, &seen));
    FAILS(TAKT_MISUSE, "while systems run", takt_query_count(f->kept_query, &count));
    FAILS(TAKT_MISUSE, "while its systems run", takt_step(f->app, 1));
    FAILS(TAKT_MISUSE, "while its systems run", takt_app_destroy(f->app));
    FAILS(TAKT_MISUSE, "ends with the app", takt_world_destroy(world));
    FAILS(TAKT_MISUSE, "ends with the system", takt_query_destroy(queries[0]));
    OK(takt_query_destroy(f->kept_query));
    f->kept_view = world;
    f->kept_query = queries[0];
    return takt_get_resource(world, f->number, &seen);
}

static void a_system_gets_only_what_it_declares(fixture* f) {
    const char* const query = "const number";
    const void* seen;
    size_t count;
    bool alive;
    OK(takt_query_create(f->world, query, &f->kept_query));
    OK(takt_add_system(f->app, &(takt_system){"bad", overreach, f, &query, 1}));
    FAILS(TAKT_CALLBACK_FAILED, "the system 'bad' returned 1, after takt_get_resource: in system 'bad': undeclared",
          takt_step(f->app, 1));
    FAILS(TAKT_MISUSE, "only while that system runs", takt_get(f->kept_view, 0, f->number, &seen));
    FAILS(TAKT_MISUSE, "only while that system runs", takt_alive(f->kept_view, 0, &alive));
    FAILS(TAKT_MISUSE, "only while that system runs", takt_query_count(f->kept_query, &count));
    OK(takt_remove_system(f->app, "bad"));
    OK(takt_step(f->app, 1));
}

static int keep_a_stand_in(takt_world* world, takt_query* const* queries, void* user) {
    fixture* f = user;
    (void)queries;
    if (f->stand_in != 0) return takt_destroy(world, f->stand_in);
    OK(takt_spawn(world, NULL, 0, &f->stand_in));
    return takt_add(world, f->stand_in, &(takt_value){f->number, NULL, "{value: 4}"});
}

static int expect_one(takt_world* world, takt_query* const* queries, void* user) {
    size_t count = 0;
    (void)world, (void)user;
    return takt_query_count(queries[0], &count) != TAKT_OK || count != 1;
}

static void commands_apply_at_the_end_of_their_stage(fixture* f) {
    const char* const query = "with number";
    OK(takt_add_system(f->app, &(takt_system){"spawns", keep_a_stand_in, f, .commands = true}));
    OK(takt_end_stage(f->app));
    OK(takt_add_system(f->app, &(takt_system){"sees", expect_one, f, &query, 1}));
    OK(takt_step(f->app, 1));
    FAILS(TAKT_CALLBACK_FAILED, "only in the run of the system that got it", takt_step(f->app, 1));
}

static int change_the_world(const takt_page* page, void* user) {
    fixture* f = user;
    (void)page;
    FAILS(TAKT_MISUSE, "inside a loop", takt_app_destroy(f->app));
    return takt_spawn(f->world, NULL, 0, NULL);
}

static void a_failure_on_any_thread_reaches_the_caller(fixture* f) {
    takt_query* query;
    for (int i = 0; i != 1000; ++i) spawn_one(f->world, f->number, NULL);
    OK(takt_query_create(f->world, "number", &query));
    FAILS(TAKT_CALLBACK_FAILED, "use commands", takt_query_parallel(query, change_the_world, f));
    OK(takt_query_destroy(query));
}

void test_systems(void) {
    void (*const tests[])(fixture*) = {systems_run_in_their_phase_period_and_order, a_system_gets_only_what_it_declares,
                                       commands_apply_at_the_end_of_their_stage,
                                       a_failure_on_any_thread_reaches_the_caller};
    for (size_t i = 0; i != COUNT(tests); ++i) {
        fixture f = {0};
        OK(takt_app_create(3, 60, 0, &f.app));
        OK(takt_app_world(f.app, &f.world));
        f.number = define_one(f.world, "number", "i32", 0);
        tests[i](&f);
        OK(takt_app_destroy(f.app));
    }
}
