takt_add_test(ecs SOURCES commands/chunk_pool.cpp commands/commands.cpp edit/failures.cpp storage/ids.cpp model.cpp query/parallel.cpp query/queries.cpp
    storage/invariants.cpp storage/shortcuts.cpp snapshot/snapshots.cpp edit/world.cpp)
takt_add_test(ecs_features SOURCES commands/editing.cpp commands/linking_commands.cpp edit/observers.cpp edit/prefabs.cpp
    index/field_index.cpp query/ranges.cpp query/sorted.cpp query/values_before.cpp reflect/reflect.cpp relations/relations.cpp)
takt_add_test(ecs_state LIBRARIES takt::state SOURCES compact/compact.cpp compact/model.cpp relations/many_targets.cpp
    relations/many_targets_state.cpp)
takt_add_test(ecs_threads SOURCES commands/on_threads.cpp commands/on_threads_model.cpp LIBRARIES takt::state)
takt_add_test(ecs_runtime LIBRARIES takt::state SOURCES dynamic/query_pages.cpp dynamic/query_text.cpp runtime/define.cpp
    runtime/model.cpp runtime/redefine.cpp)
takt_add_test(ecs_simd OPTIMISED SOURCES query/simd.cpp LIBRARIES takt::state)
