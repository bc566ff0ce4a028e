takt_add_test(netcode LIBRARIES takt::state
    SOURCES match.cpp messages.cpp replay.cpp replay_file.cpp rewind.cpp ring.cpp session.cpp)
if(TARGET test_netcode)
    target_compile_definitions(test_netcode PRIVATE TAKT_KEPT_REPLAY="${CMAKE_CURRENT_SOURCE_DIR}/version_1.replay"
        TAKT_CHECKED=$<BOOL:${TAKT_CHECKED}>)
endif()
