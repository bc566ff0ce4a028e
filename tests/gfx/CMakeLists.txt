takt_add_test(gfx SOURCES atlas.cpp drawing.cpp playback.cpp player.cpp)
