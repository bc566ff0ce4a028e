takt_add_optional_library(uv SOURCES descriptor_watch.cpp event_loop.cpp loop_state.cpp signal_watch.cpp PRIVATE uv)
