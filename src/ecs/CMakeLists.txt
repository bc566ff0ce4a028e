target_sources(takt_takt PRIVATE
    registry.cpp world.cpp
    commands/chunk_pool.cpp commands/journal.cpp
    edit/bulk.cpp edit/destroy.cpp edit/edit.cpp edit/name_index.cpp edit/prefab.cpp edit/spawn.cpp
    query/context.cpp query/parents_first.cpp query/query.cpp
    reflect/reflect.cpp reflect/scalar_parse.cpp reflect/value_parse.cpp reflect/value_print.cpp
    relations/links.cpp
    snapshot/capture.cpp snapshot/restore.cpp snapshot/snapshot_store.cpp
    storage/column.cpp storage/id_allocator.cpp storage/memory.cpp storage/resource_slot.cpp
    tracking/tracking.cpp)
