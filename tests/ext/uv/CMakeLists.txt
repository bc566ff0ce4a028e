if(UNIX)
    takt_add_test(uv SOURCES descriptors.cpp event_loop.cpp socket_errors.cpp with_app.cpp LIBRARIES takt::uv)
endif()
