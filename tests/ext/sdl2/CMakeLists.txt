takt_add_test(sdl2 SOURCES input.cpp pixels.cpp LIBRARIES takt::sdl2 takt::assets)
takt_add_window_test(sdl2 "sdl2_window.*:each/*/1:each/*/2")
