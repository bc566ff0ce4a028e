takt_add_test(ecs SOURCES commands/chunk_pool.cpp commands/commands.cpp edit/failures.cpp storage/ids.cpp model.cpp query/parallel.cpp query/queries.cpp
    storage/invariants.cpp storage/shortcuts.cpp snapshot/snapshots.cpp edit/world.cpp)
takt_add_test(ecs_features SOURCES commands/linking_commands.cpp edit/observers.cpp edit/prefabs.cpp reflect/reflect.cpp relations/relations.cpp)
takt_add_test(ecs_links SOURCES relations/many_targets.cpp relations/many_targets_state.cpp LIBRARIES takt::state)
takt_add_test(ecs_threads SOURCES commands/on_threads.cpp commands/on_threads_model.cpp LIBRARIES takt::state)
takt_add_test(ecs_queries SOURCES commands/editing.cpp index/field_index.cpp query/ranges.cpp query/sorted.cpp
    query/values_before.cpp)
takt_add_test(ecs_dynamic SOURCES dynamic/query_pages.cpp dynamic/query_text.cpp LIBRARIES takt::state)
takt_add_test(ecs_runtime SOURCES runtime/define.cpp runtime/model.cpp runtime/redefine.cpp LIBRARIES takt::state)
takt_add_test(ecs_simd OPTIMISED SOURCES query/simd.cpp LIBRARIES takt::state)
takt_add_test(ecs_compact SOURCES compact/compact.cpp compact/model.cpp LIBRARIES takt::state)
