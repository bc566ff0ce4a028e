takt_add_test(sdl2 SOURCES input.cpp pixels.cpp LIBRARIES takt::sdl2 takt::assets)
takt_split_test(sdl2 public_data "each/*.public_*/0")
takt_split_test(sdl2 window_public_data "each/*.public_*" WINDOW)
takt_split_test(sdl2 window "sdl2_window.*:each/*/1:each/*/2" WINDOW)
