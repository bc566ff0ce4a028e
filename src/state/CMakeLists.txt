takt_add_optional_library(state PRIVATE xxhash SOURCES
    flat_layout.cpp hash.cpp
    diff.cpp diff_files.cpp self_check.cpp
    load_checks.cpp load_world.cpp name_resolver.cpp save.cpp save_json.cpp save_read.cpp save_schema.cpp save_write.cpp
    plain_columns.cpp saved_number.cpp saved_value.cpp type_table_read.cpp type_table_write.cpp
    value_codec.cpp value_loader.cpp value_plan.cpp value_text.cpp
    input_codec.cpp peer_message.cpp replay_file.cpp replay_player.cpp replay_recorder.cpp rollback.cpp
    rollback_core.cpp rollback_exchange.cpp wire.cpp
)
# Hashes and saves look for NaNs, whatever flags an enclosing project has.
if(TARGET takt_state AND NOT MSVC)
    target_compile_options(takt_state PRIVATE -fno-fast-math)
endif()
