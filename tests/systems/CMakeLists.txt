takt_add_test(systems SOURCES field_tweens.cpp main_loop.cpp rewind.cpp sprites.cpp timers.cpp tweens.cpp LIBRARIES takt::state)
