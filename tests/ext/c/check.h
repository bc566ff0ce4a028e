/* What the tests in C share. A failed check ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <takt/ext/c/takt.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check_at(bool holds, const char* what, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nthe last error: %s\n", file, line, what, takt_error_message());
    abort();
}

#define CHECK(condition) check_at(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == TAKT_OK)
#define FAILS(status, words, call) CHECK((call) == (status) && strstr(takt_error_message(), words) != NULL)
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct vector {
    float x, y;
} vector;

static inline const takt_type* define_vector(takt_world* world, const char* name) {
    const takt_field fields[] = {{"x", "f32"}, {"y", "f32"}};
    const takt_type* type = NULL;
    OK(takt_define_type(world, name, fields, 2, 0, &type));
    return type;
}

/* A type with one field, "value". Without a kind it is a tag. */
static inline const takt_type* define_one(takt_world* world, const char* name, const char* kind, uint32_t traits) {
    const takt_field field = {"value", kind};
    const takt_type* type = NULL;
    OK(takt_define_type(world, name, &field, kind != NULL ? 1 : 0, traits, &type));
    return type;
}

static inline takt_entity spawn_one(takt_world* world, const takt_type* type, const char* text) {
    takt_entity made = 0;
    OK(takt_spawn(world, &(takt_value){type, NULL, text}, 1, &made));
    return made;
}

static inline uint64_t hash_of(takt_world* world) {
    uint64_t hash = 0;
    OK(takt_hash(world, &hash));
    return hash;
}

void test_worlds(void);
void test_systems(void);
void test_mistakes(void);

#endif
