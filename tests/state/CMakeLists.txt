takt_add_test(saves SOURCES desync.cpp hash.cpp save.cpp save_changes.cpp save_damage.cpp value_codec.cpp
    LIBRARIES takt::state)
if(TARGET test_saves)
    target_compile_definitions(test_saves PRIVATE SAVE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
endif()
takt_add_test(save_allocation SOURCES save_allocation.cpp LIBRARIES takt::state)
