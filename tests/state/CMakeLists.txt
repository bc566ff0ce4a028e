takt_add_test(saves SOURCES diff/desync.cpp hash/hash.cpp save/save.cpp load/save_changes.cpp load/save_damage.cpp
    save/advice.cpp codec/bulk_paths.cpp codec/value_codec.cpp
    LIBRARIES takt::state)
if(TARGET test_saves)
    target_compile_definitions(test_saves PRIVATE SAVE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
endif()
takt_add_test(loads LIBRARIES takt::state
    SOURCES load/owning_values.cpp load/program_changes.cpp load/system_values.cpp load/value_guesses.cpp save/loads_again.cpp)
takt_add_test(audit SOURCES audit/audit.cpp LIBRARIES takt::state)
takt_add_test(external_state LIBRARIES takt::state SOURCES external/external_state.cpp external/model.cpp
    save/of_snapshots.cpp)
takt_add_test(save_allocation SOURCES save/save_allocation.cpp LIBRARIES takt::state)

takt_add_test(netcode LIBRARIES takt::state
    SOURCES rollback/match.cpp rollback/messages.cpp replay/replay.cpp replay/replay_file.cpp rollback/rewind.cpp rollback/ring.cpp rollback/session.cpp)
if(TARGET test_netcode)
    target_compile_definitions(test_netcode PRIVATE TAKT_KEPT_REPLAY="${CMAKE_CURRENT_SOURCE_DIR}/netcode/version_1.replay"
        TAKT_CHECKED=$<BOOL:${TAKT_CHECKED}>)
endif()
takt_add_test(rewind_threads SOURCES rollback/threads.cpp LIBRARIES takt::state)
takt_add_test(paged_vector SOURCES kinds/paged.cpp LIBRARIES takt::state)
takt_add_test(kinds SOURCES kinds/model.cpp kinds/old_saves.cpp kinds/self_check.cpp kinds/values.cpp LIBRARIES takt::state)

set(released_files ${PROJECT_SOURCE_DIR}/tests/released/release_1/files)
takt_add_test(open_save SOURCES open/open_save.cpp open/strange_tables.cpp LIBRARIES takt::state)
if(TARGET test_open_save)
    target_compile_definitions(test_open_save PRIVATE RELEASED_FILES="${released_files}/")
endif()
if(TARGET takt-state)
    add_test(NAME state_program WORKING_DIRECTORY ${released_files}
        COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-state>"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/open/state_program.cmake)
elseif(TAKT_BUILD_APPS)
    takt_skip_test(state_program takt-state)
endif()
