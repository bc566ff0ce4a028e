takt_add_test(gfx SOURCES playback.cpp player.cpp)
