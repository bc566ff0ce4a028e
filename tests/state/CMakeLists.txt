takt_add_test(saves LIBRARIES takt::state SOURCES audit/audit.cpp codec/bulk_paths.cpp codec/value_codec.cpp diff/desync.cpp
    hash/hash.cpp load/owning_values.cpp load/program_changes.cpp load/save_changes.cpp load/save_damage.cpp
    load/system_values.cpp load/value_guesses.cpp save/advice.cpp save/loads_again.cpp save/save.cpp)
if(TARGET test_saves)
    target_compile_definitions(test_saves PRIVATE SAVE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
endif()
takt_add_test(save_allocation SOURCES save/save_allocation.cpp LIBRARIES takt::state)

takt_add_test(netcode LIBRARIES takt::state
    SOURCES rollback/match.cpp rollback/messages.cpp replay/replay.cpp replay/replay_file.cpp rollback/rewind.cpp rollback/ring.cpp rollback/session.cpp)
if(TARGET test_netcode)
    target_compile_definitions(test_netcode PRIVATE TAKT_KEPT_REPLAY="${CMAKE_CURRENT_SOURCE_DIR}/netcode/version_1.replay"
        TAKT_CHECKED=$<BOOL:${TAKT_CHECKED}>)
endif()
takt_add_test(rewind_threads SOURCES rollback/threads.cpp LIBRARIES takt::state)

# These share the types of kinds/estate.hpp and pond.hpp, which take long to compile.
takt_add_test(kinds LIBRARIES takt::state SOURCES external/external_state.cpp external/model.cpp kinds/model.cpp
    kinds/old_saves.cpp kinds/paged.cpp kinds/self_check.cpp kinds/values.cpp open/open_save.cpp open/strange_tables.cpp
    save/of_snapshots.cpp)
set(released_files ${PROJECT_SOURCE_DIR}/tests/released/release_1/files)
if(TARGET test_kinds)
    target_compile_definitions(test_kinds PRIVATE RELEASED_FILES="${released_files}/")
endif()
if(TARGET takt-state)
    add_test(NAME state_program WORKING_DIRECTORY ${released_files}
        COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-state>"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/open/state_program.cmake)
elseif(TAKT_BUILD_APPS)
    takt_skip_test(state_program takt-state)
endif()
