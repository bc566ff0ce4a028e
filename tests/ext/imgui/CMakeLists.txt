takt_add_test(imgui SOURCES panels.cpp LIBRARIES takt::imgui takt::state)
takt_add_test(imgui_sdl2 SOURCES overlay.cpp LIBRARIES takt::imgui_sdl2)
takt_split_test(imgui_sdl2 window "overlay_window.*" WINDOW)
