#include "check.h"

static int nothing(takt_world* world, takt_query* const* queries, void* user) {
    (void)world, (void)queries, (void)user;
    return 0;
}

/* Each function, with a null handle and with null for all else. */
static void null_is_misuse(takt_app* app, takt_world* world, const takt_type* type, takt_query* query) {
    const takt_value value = {type};
    const takt_type* found;
    const takt_entity* list;
    const void* seen;
    void* changed;
    takt_world* made;
    takt_snapshot* snapshot;
    takt_bytes bytes;
    takt_page page = {0};
    takt_clock clock;
    size_t n;
    uint64_t bits;
    bool yes;
    const takt_status statuses[] = {takt_world_create(NULL),
                                    takt_app_create(1, 60, 0, NULL),
                                    takt_app_world(NULL, &made),
                                    takt_app_world(app, NULL),
                                    takt_define_type(NULL, "a", NULL, 0, 0, &found),
                                    takt_define_type(world, NULL, NULL, 0, 0, &found),
                                    takt_define_type(world, "a", NULL, 1, 0, &found),
                                    takt_define_type(world, "a", &(takt_field){"x"}, 1, 0, &found),
                                    takt_define_type(world, "a", NULL, 0, 0, NULL),
                                    takt_find_type(NULL, "a", &found),
                                    takt_find_type(world, NULL, &found),
                                    takt_type_name(NULL, &bytes),
                                    takt_type_name(type, NULL),
                                    takt_type_layout(NULL, &n, &n),
                                    takt_type_layout(type, &n, NULL),
                                    takt_type_field(NULL, 0, NULL, NULL, NULL),
                                    takt_type_field(type, 0, NULL, &found, &n),
                                    takt_to_text(type, NULL, &bytes),
                                    takt_from_text(type, NULL, ""),
                                    takt_from_text(type, &bits, NULL),
                                    takt_spawn(NULL, &value, 1, NULL),
                                    takt_spawn(world, NULL, 1, NULL),
                                    takt_spawn(world, &(takt_value){NULL}, 1, NULL),
                                    takt_destroy(NULL, 0),
                                    takt_alive(NULL, 0, &yes),
                                    takt_alive(world, 0, NULL),
                                    takt_add(NULL, 0, &value),
                                    takt_add(world, 0, NULL),
                                    takt_remove(NULL, 0, type),
                                    takt_remove(world, 0, NULL),
                                    takt_get(NULL, 0, type, &seen),
                                    takt_get(world, 0, NULL, &seen),
                                    takt_get(world, 0, type, NULL),
                                    takt_edit(NULL, 0, type, &changed),
                                    takt_get_resource(NULL, type, &seen),
                                    takt_edit_resource(NULL, type, &changed),
                                    takt_set_resource(NULL, &value),
                                    takt_set_resource(world, NULL),
                                    takt_remove_resource(NULL, type),
                                    takt_link(NULL, 0, 0, &value),
                                    takt_link(world, 0, 0, NULL),
                                    takt_unlink(NULL, 0, 0, type),
                                    takt_targets(NULL, 0, type, NULL, 0, &n),
                                    takt_sources(world, 0, type, NULL, 1, &n),
                                    takt_link_data(NULL, 0, 0, type, &seen),
                                    takt_query_create(NULL, "", &query),
                                    takt_query_create(world, NULL, &query),
                                    takt_query_count(NULL, &n),
                                    takt_query_next(NULL, &page),
                                    takt_query_next(query, NULL),
                                    takt_query_parallel(query, NULL, NULL),
                                    takt_entities_at(NULL, 0, 1, &bits),
                                    takt_entities_at(world, 0, 1, NULL),
                                    takt_add_system(NULL, &(takt_system){"a", nothing}),
                                    takt_add_system(app, NULL),
                                    takt_add_system(app, &(takt_system){NULL, nothing}),
                                    takt_add_system(app, &(takt_system){"a"}),
                                    takt_add_system(app, &(takt_system){"a", nothing, .query_count = 1}),
                                    takt_remove_system(NULL, "a"),
                                    takt_remove_system(app, NULL),
                                    takt_enable_system(NULL, "a", true),
                                    takt_order_systems(NULL, "a", "b"),
                                    takt_end_stage(NULL),
                                    takt_set_input(NULL, 0, &value),
                                    takt_set_input(app, 0, NULL),
                                    takt_step(NULL, 1),
                                    takt_frame(NULL, 0, 0),
                                    takt_get_clock(NULL, &clock),
                                    takt_get_clock(world, NULL),
                                    takt_local(NULL, type, NULL, &changed),
                                    takt_input(NULL, 0, type, &seen),
                                    takt_send(NULL, &value),
                                    takt_events(NULL, type, &seen, &n),
                                    takt_removed(NULL, type, &list, &n),
                                    takt_random_for_entity(NULL, 0, &bits),
                                    takt_random_for_number(NULL, 0, &bits),
                                    takt_random_next(NULL, &bits),
                                    takt_snapshot_create(NULL, &snapshot),
                                    takt_snapshot_create(world, NULL),
                                    takt_restore(world, NULL),
                                    takt_hash(NULL, &bits),
                                    takt_hash(world, NULL),
                                    takt_save(NULL, &bytes),
                                    takt_save(world, NULL),
                                    takt_load(NULL, "", 0),
                                    takt_load(world, NULL, 1),
                                    takt_save_file(world, NULL),
                                    takt_load_file(NULL, "a")};
    for (size_t i = 0; i != COUNT(statuses); ++i) {
        if (statuses[i] != TAKT_MISUSE) fprintf(stderr, "call %zu gave %d\n", i + 1, statuses[i]);
        CHECK(statuses[i] == TAKT_MISUSE);
    }
    FAILS(TAKT_MISUSE, "takt_step: the app is null", takt_step(NULL, 1));
    OK(takt_world_destroy(NULL) | takt_app_destroy(NULL) | takt_query_destroy(NULL) | takt_snapshot_destroy(NULL));
    takt_bytes_free(NULL);
}

static void bad_input_is_refused(takt_app* app, takt_world* world, const takt_type* type) {
    const char* const queries[] = {"position", "position, speed"};
    const takt_value twice[] = {{type}, {type}};
    const takt_type* found = NULL;
    takt_query* query = NULL;
    FAILS(TAKT_REFUSED, "f33", takt_define_type(world, "a", &(takt_field){"x", "f33"}, 1, 0, &found));
    FAILS(TAKT_REFUSED, "position", takt_define_type(world, "position", NULL, 0, 0, &found));
    FAILS(TAKT_REFUSED, "no type named \"speed\"", takt_find_type(world, "speed", &found));
    FAILS(TAKT_REFUSED, "column 11", takt_query_create(world, queries[1], &query));
    FAILS(TAKT_REFUSED, "query 2, column 11", takt_add_system(app, &(takt_system){"a", nothing, NULL, queries, 2}));
    FAILS(TAKT_REFUSED, "only reads",
          takt_add_system(app, &(takt_system){"a", nothing, NULL, queries, 1, .phase = TAKT_ON_FRAME}));
    FAILS(TAKT_REFUSED, "position: ", takt_spawn(world, &(takt_value){type, NULL, "{z: 1}"}, 1, NULL));
    FAILS(TAKT_REFUSED, "twice", takt_spawn(world, twice, 2, NULL));
    FAILS(TAKT_REFUSED, "not alive", takt_destroy(world, 12345));
    FAILS(TAKT_REFUSED, "not alive", takt_add(world, UINT64_MAX, twice));
    FAILS(TAKT_REFUSED, "takt_load: ", takt_load(world, NULL, 0));
    CHECK(found == NULL && query == NULL);
}

static void broken_rules_are_misuse(takt_app* app, takt_world* world, const takt_type* type) {
    const takt_type* name;
    takt_app* other;
    void* changed;
    OK(takt_find_type(world, "takt.name", &name));
    FAILS(TAKT_MISUSE, "not plain", takt_spawn(world, &(takt_value){name, "bytes"}, 1, NULL));
    FAILS(TAKT_MISUSE, "kept by the world", takt_edit(world, 0, name, &changed));
    FAILS(TAKT_MISUSE, "unknown bit", takt_define_type(world, "a", NULL, 0, 256, &name));
    FAILS(TAKT_MISUSE, "tick rate", takt_app_create(1, 0, 0, &other));
    FAILS(TAKT_MISUSE, "1,024 threads", takt_app_create(UINT32_MAX, 60, 0, &other));
    FAILS(TAKT_MISUSE, "65,536", takt_set_input(app, UINT32_MAX, &(takt_value){type}));
    FAILS(TAKT_MISUSE, "a system's function", takt_send(world, &(takt_value){type}));
    FAILS(TAKT_MISUSE, "phase", takt_add_system(app, &(takt_system){"a", nothing, .phase = 3}));
    FAILS(TAKT_MISUSE, "kind",
          takt_add_system(app, &(takt_system){"a", nothing, .uses = &(takt_use){type, 256}, .use_count = 1}));
    FAILS(TAKT_MISUSE, "ends with the app", takt_world_destroy(world));
    OK(takt_add_system(app, &(takt_system){"a", nothing}));
    FAILS(TAKT_MISUSE, "already has", takt_add_system(app, &(takt_system){"a", nothing}));
}

static void invalid_bytes_are_not_saved(const char* kind, const void* bytes, size_t size) {
    takt_world* world;
    takt_bytes save;
    void* value;
    OK(takt_world_create(&world));
    const takt_type* type = define_one(world, "raw", kind, 0);
    OK(takt_edit(world, spawn_one(world, type, NULL), type, &value));
    memcpy(value, bytes, size);
    FAILS(TAKT_REFUSED, "raw.value", takt_save(world, &save));
    OK(takt_world_destroy(world));
}

void test_mistakes(void) {
    takt_app* app;
    takt_world* world;
    takt_query* query;
    size_t count;
    OK(takt_app_create(1, 60, 0, &app));
    OK(takt_app_world(app, &world));
    const takt_type* type = define_vector(world, "position");
    OK(takt_query_create(world, "position", &query));
    const uint64_t hash = hash_of(world);
    null_is_misuse(app, world, type, query);
    bad_input_is_refused(app, world, type);
    broken_rules_are_misuse(app, world, type);
    FAILS(TAKT_REFUSED, "not alive",
          takt_unlink(world, (takt_entity)99 << 32 | 1, 0, define_one(world, "likes", NULL, 0)));
    invalid_bytes_are_not_saved("bool", &(uint8_t){2}, 1);
    invalid_bytes_are_not_saved("entity", &(takt_entity){UINT64_MAX}, sizeof(takt_entity));
    CHECK(hash_of(world) == hash);
    OK(takt_app_destroy(app));
    FAILS(TAKT_MISUSE, "has been destroyed", takt_query_count(query, &count));
    OK(takt_query_destroy(query));
}
