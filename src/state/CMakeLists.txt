takt_add_optional_library(state PRIVATE xxhash SOURCES
    audit/audit.cpp audit/left_out.cpp
    codec/canonical_packer.cpp codec/checksum.cpp codec/input_codec.cpp codec/saved_number.cpp codec/saved_view.cpp
    codec/type_table_read.cpp codec/type_table_write.cpp codec/value_codec.cpp
    diff/diff.cpp diff/diff_files.cpp diff/diff_shared.cpp diff/reload.cpp diff/self_check.cpp
    hash/hash.cpp hash/hash_pages.cpp
    load/fault_list.cpp load/load_checks.cpp load/load_memory.cpp load/load_world.cpp load/name_resolver.cpp
    load/name_rules.cpp load/saved_value.cpp load/system_values.cpp load/value_choices.cpp load/value_guesses.cpp
    load/value_loader.cpp load/value_plan.cpp
    open/open_save.cpp open/table_types.cpp
    replay/replay_file.cpp replay/replay_outline.cpp replay/replay_player.cpp replay/replay_recorder.cpp
    rollback/peer_message.cpp rollback/resimulation.cpp rollback/rollback.cpp
    rollback/rollback_core.cpp rollback/rollback_exchange.cpp
    save/save.cpp save/save_json.cpp save/save_read.cpp save/save_schema.cpp save/save_write.cpp)
# Hashes and saves look for NaNs, whatever flags an enclosing project has.
if(TARGET takt_state AND NOT MSVC)
    target_compile_options(takt_state PRIVATE -fno-fast-math)
endif()
