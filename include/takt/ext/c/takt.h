/* Takt for C99, and for any language that can call C. Link takt::c. The manual's page "The C API" has examples.
 *
 * Every call that can fail returns a status, and writes its results through its last parameters only if that is
 * TAKT_OK. Text is UTF-8 and ends with a null byte. Nothing that you pass is kept, but for a system's function and
 * `user`. One thread at a time may use a world or an app. A handle that was destroyed must not be used again. */
#ifndef TAKT_EXT_C_TAKT_H
#define TAKT_EXT_C_TAKT_H

/* NOLINTBEGIN: this is C */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TAKT_C_BUILDING)
#define TAKT_API __declspec(dllexport)
#else
#define TAKT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef int takt_status;
enum {
    TAKT_OK = 0,
    TAKT_MISUSE = 1,          /* A rule was broken: a null handle, undeclared access, a call at the wrong time. */
    TAKT_REFUSED = 2,         /* Bad input: a name, a query's text, a save, a stale entity. Nothing has changed. */
    TAKT_CALLBACK_FAILED = 3, /* A function of yours returned something other than 0. */
    TAKT_OUT_OF_MEMORY = 4,
    TAKT_FAILED = 5 /* Anything else, such as a thread that could not be started. */
};

/* Why the last failed call on this thread failed. Valid until another fails. Never null. */
TAKT_API const char* takt_error_message(void);

/* Text or a save, with a null byte after it. It is yours to free. */
typedef struct takt_bytes {
    char* data;
    size_t size;
} takt_bytes;
TAKT_API void takt_bytes_free(takt_bytes* bytes);

/* ---- Worlds and apps. Destroying null does nothing, as for every handle. ---- */

typedef struct takt_world takt_world;
typedef struct takt_app takt_app; /* A world, and the systems that run on it. */

TAKT_API takt_status takt_world_create(takt_world** world);
TAKT_API takt_status takt_world_destroy(takt_world* world);

/* `threads` counts the caller, and 0 is one for each core. `tick_rate` is ticks in a second. */
TAKT_API takt_status takt_app_create(uint32_t threads, uint32_t tick_rate, uint64_t seed, takt_app** app);
TAKT_API takt_status takt_app_destroy(takt_app* app);
/* It ends with the app, and cannot be used while systems run. */
TAKT_API takt_status takt_app_world(takt_app* app, takt_world** world);

/* ---- Types: components, resources, events, inputs and relations. Each lives as long as its world. ---- */

typedef struct takt_type takt_type;

enum {
    TAKT_BOXED = 1,            /* Each value is allocated on its own: for large or rare components. */
    TAKT_TRACKED = 2,          /* Systems can ask what was added, changed or removed. */
    TAKT_TRANSIENT = 4,        /* Left out of snapshots, hashes and saves. */
    TAKT_DIES_WITH_TARGET = 8, /* For a relation: destroying a target destroys its sources. */
    TAKT_MANY_TARGETS = 16     /* For a relation: a source has any number of links, each with a value of this type. */
};

typedef struct takt_field {
    const char* name;
    /* "bool", "i8" to "i64", "u8" to "u64", "f32", "f64", "entity", "array<T,N>", or the name of a type. With "string",
     * "vector<T>" or "optional<T>" a type is not plain: C reads and writes that part only as text. */
    const char* type;
    const char* value; /* The default as text, or null for zero. */
} takt_field;

/* Lays the fields out as a C struct. It is the same type as a C++ struct of that name and those fields. */
TAKT_API takt_status takt_define_type(takt_world* world, const char* name, const takt_field* fields, size_t count,
                                      uint32_t traits, const takt_type** type);
/* "takt.name" and the relation "takt.child_of" are always there. */
TAKT_API takt_status takt_find_type(takt_world* world, const char* name, const takt_type** type);
TAKT_API takt_status takt_type_name(const takt_type* type, takt_bytes* name);
TAKT_API takt_status takt_type_layout(const takt_type* type, size_t* size, size_t* field_count);
TAKT_API takt_status takt_type_field(const takt_type* type, size_t index, const char** name,
                                     const takt_type** field_type, size_t* offset);

/* Such as `{x: 1.5, tags: ["a"]}`. Fields that the text leaves out keep their value. */
TAKT_API takt_status takt_to_text(const takt_type* type, const void* value, takt_bytes* text);
TAKT_API takt_status takt_from_text(const takt_type* type, void* value, const char* text);

/* A value to be made: a copy of `data`, which needs a plain type, or else the default; then changed by `text`, if any.
 */
typedef struct takt_value {
    const takt_type* type;
    const void* data;
    const char* text;
} takt_value;

/* ---- Entities, resources and relations ----
 * In a system, the calls that spawn, destroy, add, remove, link and unlink are commands: they take effect at the end of
 * the stage, and do nothing to an entity that has died by then. takt_spawn then gives a stand-in, which only later
 * commands of the same run understand. Do not store it. */

typedef uint64_t takt_entity; /* 0 is none. The high half is its index. */

TAKT_API takt_status takt_spawn(takt_world* world, const takt_value* components, size_t count,
                                takt_entity* entity_or_null);
TAKT_API takt_status takt_destroy(takt_world* world, takt_entity entity);
TAKT_API takt_status takt_alive(takt_world* world, takt_entity entity, bool* alive);
/* Adds the component, or replaces the one that is there. */
TAKT_API takt_status takt_add(takt_world* world, takt_entity entity, const takt_value* component);
TAKT_API takt_status takt_remove(takt_world* world, takt_entity entity, const takt_type* type);

/* These give null if there is none. A pointer is valid until its value is removed or the world is restored. Write only
 * through one from an edit, and only until the system returns, or outside one until the next step, snapshot or hash. */
TAKT_API takt_status takt_get(takt_world* world, takt_entity entity, const takt_type* type, const void** value);
TAKT_API takt_status takt_edit(takt_world* world, takt_entity entity, const takt_type* type, void** value);
TAKT_API takt_status takt_get_resource(takt_world* world, const takt_type* type, const void** value);
TAKT_API takt_status takt_edit_resource(takt_world* world, const takt_type* type, void** value);
/* Not in a system. */
TAKT_API takt_status takt_set_resource(takt_world* world, const takt_value* resource);
TAKT_API takt_status takt_remove_resource(takt_world* world, const takt_type* type);

/* A relation is a type without fields, or one with TAKT_MANY_TARGETS, whose value becomes the link's data. */
TAKT_API takt_status takt_link(takt_world* world, takt_entity source, takt_entity target, const takt_value* relation);
/* With a target of 0, it ends every link from the source. */
TAKT_API takt_status takt_unlink(takt_world* world, takt_entity source, takt_entity target, const takt_type* relation);
/* These two fill `found` as far as `room` allows, and count all. */
TAKT_API takt_status takt_targets(takt_world* world, takt_entity source, const takt_type* relation, takt_entity* found,
                                  size_t room, size_t* count);
TAKT_API takt_status takt_sources(takt_world* world, takt_entity target, const takt_type* relation, takt_entity* found,
                                  size_t room, size_t* count);
TAKT_API takt_status takt_link_data(takt_world* world, takt_entity source, takt_entity target,
                                    const takt_type* relation, const void** value);

/* ---- Queries ---- */

typedef struct takt_query takt_query;

/* The value in slot i is at data + i * stride, if bit i % 64 of the mask is set. Its pointers are as takt_edit's. */
typedef struct takt_column {
    void* data;    /* Null for a term without values, and where no match has an optional component. */
    size_t stride; /* The type's size; but 0 for a tag, and for a boxed type, which comes one entity at a time. */
    uint64_t mask;
} takt_column;

/* 64 slots with a match among them, or a longer run in which every slot matches. */
typedef struct takt_page {
    size_t size;             /* Slots. It is 0 after the last page. */
    uint64_t mask;           /* Bit i % 64 is set if slot i matches. Do not change the others. */
    uint32_t first_index;    /* Of the entity in slot 0. */
    takt_column columns[32]; /* One for each term, in order. */
    uint64_t cursor[3];      /* Takt's own. */
} takt_page;

/* Such as "position, const velocity, !frozen, ?health, ?const armour, with player, ship | plane". */
TAKT_API takt_status takt_query_create(takt_world* world, const char* text, takt_query** query);
TAKT_API takt_status takt_query_destroy(takt_query* query);
TAKT_API takt_status takt_query_count(takt_query* query, size_t* count);
/* Moves a page on to the next matches, in index order. One whose size is 0 moves to the first. */
TAKT_API takt_status takt_query_next(takt_query* query, takt_page* page);
/* Calls `visit` for every page, on all of an app's threads. It may write only that page's values, look up only what the
 * query does not write, and record commands and events, which keep the order that one thread would give. */
typedef int (*takt_page_function)(const takt_page* page, void* user);
TAKT_API takt_status takt_query_parallel(takt_query* query, takt_page_function visit, void* user);
/* The entities at `count` indices, such as those of a page. 0 where none lives. */
TAKT_API takt_status takt_entities_at(takt_world* world, uint32_t first_index, size_t count, takt_entity* found);

/* ---- Systems ---- */

enum { TAKT_ON_TICK = 0, TAKT_ON_START = 1, TAKT_ON_FRAME = 2 }; /* A frame system only reads. */

enum {
    TAKT_USE_READ = 0,  /* takt_get, which a query's terms allow too */
    TAKT_USE_WRITE = 1, /* takt_edit, likewise */
    TAKT_USE_READ_RESOURCE = 2,
    TAKT_USE_WRITE_RESOURCE = 3,
    TAKT_USE_LOCAL = 4, /* A value that this system alone keeps. It is state. */
    TAKT_USE_SEND = 5,
    TAKT_USE_RECEIVE = 6,
    TAKT_USE_REMOVED = 7,
    TAKT_USE_INPUT = 8
};

typedef struct takt_use {
    const takt_type* type;
    int kind;
    const char* name; /* Of a local, or null. */
} takt_use;

/* `world` is a view that allows what the system declared, and `queries` are its own. Both work only during this call.
 * It runs on any thread, beside other systems. Anything but 0 ends the step, and leaves the tick half done. */
typedef int (*takt_system_function)(takt_world* world, takt_query* const* queries, void* user);

typedef struct takt_system {
    const char* name; /* Unique in the app. It names the system's state and random numbers. */
    takt_system_function run;
    void* user;
    const char* const* queries; /* Here "added T" and "changed T" are terms too. */
    size_t query_count;
    const takt_use* uses;
    size_t use_count;
    int phase;
    uint32_t every; /* A tick system runs in every so many ticks. 0 is 1. */
    bool commands;
    bool pinned; /* It runs on the thread that steps. */
} takt_system;

/* A tick gives what running its systems one by one, in the order added, would give. */
TAKT_API takt_status takt_add_system(takt_app* app, const takt_system* system);
TAKT_API takt_status takt_remove_system(takt_app* app, const char* name);
TAKT_API takt_status takt_enable_system(takt_app* app, const char* name, bool enabled);
/* Overrides the order of adding, within a stage. An order that cannot hold fails the next step. */
TAKT_API takt_status takt_order_systems(takt_app* app, const char* first, const char* second);
/* Tick systems added from here on run after the commands of those before have been applied. */
TAKT_API takt_status takt_end_stage(takt_app* app);

/* An input keeps its value until you set it again, like a held button. It is not state. */
TAKT_API takt_status takt_set_input(takt_app* app, uint32_t player, const takt_value* input);
TAKT_API takt_status takt_step(takt_app* app, uint64_t ticks);
TAKT_API takt_status takt_frame(takt_app* app, int64_t elapsed_nanoseconds, float alpha);

typedef struct takt_clock {
    uint64_t tick; /* How many have finished. */
    float dt;      /* The length of one, in seconds. */
    float alpha;   /* These two are takt_frame's, in a frame system. */
    int64_t elapsed_nanoseconds;
} takt_clock;
/* Of an app's world, or a system's. */
TAKT_API takt_status takt_get_clock(takt_world* world, takt_clock* clock);

/* ---- Only with a system's world ---- */

TAKT_API takt_status takt_local(takt_world* world, const takt_type* type, const char* name_or_null, void** value);
TAKT_API takt_status takt_input(takt_world* world, uint32_t player, const takt_type* type, const void** value);
TAKT_API takt_status takt_send(takt_world* world, const takt_value* event);
/* These two give an array of what happened since the system last ran, oldest first. */
TAKT_API takt_status takt_events(takt_world* world, const takt_type* type, const void** events, size_t* count);
TAKT_API takt_status takt_removed(takt_world* world, const takt_type* type, const takt_entity** entities,
                                  size_t* count);

/* A generator that depends only on the app's seed, the system's name, the tick, and an entity or a number. */
TAKT_API takt_status takt_random_for_entity(takt_world* world, takt_entity entity, uint64_t* generator);
TAKT_API takt_status takt_random_for_number(takt_world* world, uint64_t number, uint64_t* generator);
/* Advances any generator, and gives 64 random bits. */
TAKT_API takt_status takt_random_next(uint64_t* generator, uint64_t* bits);

/* ---- Snapshots, hashes and saves: all state, with an app's tick, locals and unread events. Not in a system. ---- */

typedef struct takt_snapshot takt_snapshot; /* It may outlive its world, and be restored into any other. */

TAKT_API takt_status takt_snapshot_create(takt_world* world, takt_snapshot** snapshot);
TAKT_API takt_status takt_snapshot_destroy(takt_snapshot* snapshot);
TAKT_API takt_status takt_restore(takt_world* world, const takt_snapshot* snapshot);
/* The same on every platform, and at any number of threads. */
TAKT_API takt_status takt_hash(takt_world* world, uint64_t* hash);

/* Define the types and add the systems before you load. A file is replaced atomically. */
TAKT_API takt_status takt_save(takt_world* world, takt_bytes* save);
TAKT_API takt_status takt_load(takt_world* world, const void* save, size_t size);
TAKT_API takt_status takt_save_file(takt_world* world, const char* path);
TAKT_API takt_status takt_load_file(takt_world* world, const char* path);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
