target_sources(takt_takt PRIVATE
    entity_batch.cpp registry.cpp snapshot_view.cpp validate.cpp world.cpp world_builder.cpp world_view.cpp
    commands/batch_regions.cpp commands/chunk_pool.cpp commands/command_batch.cpp commands/journal.cpp
    commands/sorted_chunk.cpp
    dynamic/commands.cpp dynamic/query_pages.cpp dynamic/query_parse.cpp dynamic/query_terms.cpp dynamic/relation.cpp
    edit/bulk.cpp edit/destroy.cpp edit/edit.cpp edit/name_index.cpp edit/observer_table.cpp edit/prefab.cpp
    edit/spawn.cpp
    compact/compact.cpp compact/compaction_plan.cpp
    external/external_table.cpp
    index/field_indexes.cpp index/key_table.cpp
    query/context.cpp query/match_list.cpp query/parents_first.cpp query/query.cpp query/simd.cpp query/sort.cpp
    reflect/reflect.cpp reflect/scalar_parse.cpp reflect/value_parse.cpp reflect/value_path.cpp
    reflect/value_print.cpp
    relations/link_array.cpp relations/link_lists.cpp relations/spare_arrays.cpp
    relations/relation_check.cpp relations/relation_table.cpp relations/source_range.cpp
    snapshot/capture.cpp snapshot/group_images.cpp snapshot/image_filler.cpp snapshot/late_copies.cpp
    snapshot/page_copier.cpp snapshot/page_plan.cpp
    snapshot/restore.cpp snapshot/restore_commit.cpp snapshot/restore_stage.cpp snapshot/snapshot_store.cpp
    storage/column.cpp storage/column_blocks.cpp storage/column_memory.cpp storage/group.cpp storage/id_allocator.cpp
    storage/memory.cpp storage/resource_slot.cpp storage/system_key.cpp
    tracking/compare.cpp tracking/inbox.cpp tracking/removals.cpp tracking/tracking.cpp
    types/key_index.cpp types/roles.cpp types/type_catalog.cpp types/type_directory.cpp
    runtime/by_name.cpp runtime/convert.cpp runtime/define.cpp runtime/definition.cpp runtime/holder_types.cpp
    runtime/made_storage.cpp runtime/made_type.cpp runtime/prefab_update.cpp runtime/retype.cpp snapshot/converted_snapshot.cpp)
