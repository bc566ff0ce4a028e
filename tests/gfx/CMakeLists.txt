takt_add_test(gfx SOURCES atlas.cpp playback.cpp player.cpp)
