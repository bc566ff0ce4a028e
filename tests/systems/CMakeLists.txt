takt_add_test(systems SOURCES main_loop.cpp rewind.cpp sprites.cpp timers.cpp tweens.cpp LIBRARIES takt::state)
