takt_add_optional_library(sdl2
    SOURCES devices.cpp image_files.cpp painter.cpp renderer.cpp stored_texture.cpp window.cpp
    PUBLIC sdl2 PRIVATE sdl2_image)
