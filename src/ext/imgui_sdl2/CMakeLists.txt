takt_add_optional_library(imgui_sdl2 SOURCES event_feed.cpp font_textures.cpp overlay.cpp USES imgui sdl2)
