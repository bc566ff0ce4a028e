takt_add_test(ecs SOURCES chunk_pool.cpp commands.cpp failures.cpp ids.cpp model.cpp parallel.cpp queries.cpp shortcuts.cpp
    snapshots.cpp world.cpp)
takt_add_test(ecs_features SOURCES linking_commands.cpp observers.cpp prefabs.cpp reflect.cpp relations.cpp)
