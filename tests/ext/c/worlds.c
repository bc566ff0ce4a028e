#include "check.h"

static bool reads_as(const takt_type* type, const void* value, const char* expected) {
    takt_bytes text;
    OK(takt_to_text(type, value, &text));
    const bool same = strcmp(text.data, expected) == 0 && text.size == strlen(expected);
    takt_bytes_free(&text);
    return same && text.data == NULL;
}

static void a_type_is_laid_out_as_in_c(takt_world* world) {
    typedef struct mixed {
        bool on;
        double mass;
        int16_t cells[3];
        takt_entity owner;
    } mixed;
    const takt_field fields[] = {
        {"on", "bool", "true"}, {"mass", "f64"}, {"cells", "array<i16,3>"}, {"owner", "entity"}};
    const size_t offsets[] = {offsetof(mixed, on), offsetof(mixed, mass), offsetof(mixed, cells),
                              offsetof(mixed, owner)};
    const takt_type *type, *found;
    size_t size, count;
    OK(takt_define_type(world, "mixed", fields, COUNT(fields), 0, &type));
    OK(takt_find_type(world, "mixed", &found));
    OK(takt_type_layout(type, &size, &count));
    CHECK(found == type && size == sizeof(mixed) && count == COUNT(fields));
    for (size_t i = 0; i != count; ++i) {
        const char* name;
        size_t offset;
        takt_bytes kind;
        OK(takt_type_field(type, i, &name, &found, &offset));
        OK(takt_type_name(found, &kind));
        CHECK(strcmp(name, fields[i].name) == 0 && strcmp(kind.data, fields[i].type) == 0 && offset == offsets[i]);
        takt_bytes_free(&kind);
    }
    const void* value;
    OK(takt_get(world, spawn_one(world, type, "{mass: 2.5}"), type, &value));
    CHECK(((const mixed*)value)->on && ((const mixed*)value)->mass == 2.5);
}

static void components_and_resources_come_and_go(takt_world* world) {
    const takt_type* position = define_vector(world, "position");
    const takt_type* words = define_one(world, "words", "vector<string>", 0);
    const takt_entity e = spawn_one(world, words, "{value: [\"a\"]}");
    const void* seen;
    void* changed;
    bool alive;
    OK(takt_add(world, e, &(takt_value){position, &(vector){1, 2}, "{y: 3}"}));
    OK(takt_get(world, e, position, &seen));
    CHECK(reads_as(position, seen, "{x: 1, y: 3}"));
    OK(takt_edit(world, e, words, &changed));
    OK(takt_from_text(words, changed, "{value: [\"b\", \"c\"]}"));
    CHECK(reads_as(words, changed, "{value: [\"b\", \"c\"]}"));
    OK(takt_remove(world, e, position));
    OK(takt_get(world, e, position, &seen));
    CHECK(seen == NULL);
    OK(takt_destroy(world, e));
    OK(takt_alive(world, e, &alive));
    CHECK(!alive);

    OK(takt_set_resource(world, &(takt_value){position, &(vector){4, 5}}));
    OK(takt_edit_resource(world, position, &changed));
    ((vector*)changed)->x = 6;
    OK(takt_get_resource(world, position, &seen));
    CHECK(reads_as(position, seen, "{x: 6, y: 5}"));
    OK(takt_remove_resource(world, position));
    OK(takt_get_resource(world, position, &seen));
    CHECK(seen == NULL);
}

static void links_can_be_followed_both_ways(takt_world* world) {
    const takt_type *child_of, *name, *owes = define_one(world, "owes", "i32", TAKT_MANY_TARGETS);
    OK(takt_find_type(world, "takt.child_of", &child_of));
    OK(takt_find_type(world, "takt.name", &name));
    const takt_entity a = spawn_one(world, name, "{text: \"a\"}"), b = spawn_one(world, name, NULL),
                      c = spawn_one(world, name, NULL);
    takt_entity found[2] = {0, 0};
    size_t count;
    const void* debt;
    bool alive;
    OK(takt_link(world, b, a, &(takt_value){child_of}));
    FAILS(TAKT_REFUSED, "cycle", takt_link(world, a, b, &(takt_value){child_of}));
    OK(takt_link(world, c, a, &(takt_value){owes, &(int32_t){5}}));
    OK(takt_link(world, c, b, &(takt_value){owes}));
    OK(takt_targets(world, c, owes, found, 1, &count));
    CHECK(count == 2 && found[0] == a && found[1] == 0);
    OK(takt_sources(world, a, child_of, found, 2, &count));
    CHECK(count == 1 && found[0] == b);
    OK(takt_link_data(world, c, a, owes, &debt));
    CHECK(*(const int32_t*)debt == 5);
    OK(takt_unlink(world, c, a, owes));
    OK(takt_targets(world, c, owes, NULL, 0, &count));
    CHECK(count == 1);
    OK(takt_destroy(world, a));
    OK(takt_alive(world, b, &alive));
    CHECK(!alive);
}

static void a_query_hands_out_every_match_once(takt_world* world) {
    const takt_type* number = define_one(world, "number", "u64", 0);
    const takt_type* odd = define_one(world, "odd", NULL, 0);
    for (uint64_t i = 0; i != 300; ++i) {
        const takt_entity e = spawn_one(world, number, NULL);
        OK(takt_add(world, e, &(takt_value){number, &e}));
        if (i >= 200 && i % 2 == 1) OK(takt_add(world, e, &(takt_value){odd}));
    }
    takt_query* query;
    takt_page page = {0};
    size_t count, visited = 0;
    OK(takt_query_create(world, "!odd, const number", &query));
    while (takt_query_next(query, &page) == TAKT_OK && page.size != 0)
        for (size_t i = 0; i != page.size; ++i) {
            takt_entity e;
            if ((page.mask >> i % 64 & 1) == 0) continue;
            OK(takt_entities_at(world, page.first_index + (uint32_t)i, 1, &e));
            CHECK(page.columns[0].data == NULL && ((const uint64_t*)page.columns[1].data)[i] == e);
            ++visited;
        }
    OK(takt_query_count(query, &count));
    CHECK(visited == 250 && count == 250);
    takt_entity past[2] = {1, 1};
    OK(takt_entities_at(world, UINT32_MAX, 2, past));
    CHECK(past[0] == 0 && past[1] == 0);
    OK(takt_query_destroy(query));
}

static void snapshots_and_saves_reach_other_worlds(void) {
    takt_world *first, *second;
    takt_snapshot* snapshot;
    takt_bytes save;
    OK(takt_world_create(&first));
    OK(takt_world_create(&second));
    spawn_one(first, define_one(first, "label", "string", 0), "{value: \"longer than fits inside a string\"}");
    const uint64_t hash = hash_of(first);
    OK(takt_snapshot_create(first, &snapshot));
    OK(takt_save(first, &save));
    OK(takt_save_file(first, "c_api.save"));
    OK(takt_world_destroy(first));

    const takt_type* label = define_one(second, "label", "string", 0);
    OK(takt_load(second, save.data, save.size));
    CHECK(hash_of(second) == hash);
    spawn_one(second, label, NULL);
    OK(takt_restore(second, snapshot));
    CHECK(hash_of(second) == hash);
    spawn_one(second, label, NULL);
    OK(takt_load_file(second, "c_api.save"));
    FAILS(TAKT_REFUSED, "takt_load: ", takt_load(second, save.data, save.size - 1));
    CHECK(hash_of(second) == hash && remove("c_api.save") == 0);
    FAILS(TAKT_REFUSED, "c_api.save", takt_load_file(second, "c_api.save"));
    takt_bytes_free(&save);
    OK(takt_world_destroy(second));
    OK(takt_snapshot_destroy(snapshot));
}

void test_worlds(void) {
    void (*const tests[])(takt_world*) = {a_type_is_laid_out_as_in_c, components_and_resources_come_and_go,
                                          links_can_be_followed_both_ways, a_query_hands_out_every_match_once};
    for (size_t i = 0; i != COUNT(tests); ++i) {
        takt_world* world;
        OK(takt_world_create(&world));
        tests[i](world);
        OK(takt_world_destroy(world));
    }
    snapshots_and_saves_reach_other_worlds();
}
