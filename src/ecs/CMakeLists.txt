target_sources(takt_takt PRIVATE bulk.cpp capture.cpp chunk_pool.cpp column.cpp context.cpp destroy.cpp edit.cpp
    id_allocator.cpp journal.cpp memory.cpp name_index.cpp parents_first.cpp prefab.cpp query.cpp registry.cpp
    relations.cpp restore.cpp single.cpp spawn.cpp tracking.cpp vault.cpp world.cpp)
target_sources(takt_takt PRIVATE reflect.cpp scalar_parse.cpp value_parse.cpp value_print.cpp)
