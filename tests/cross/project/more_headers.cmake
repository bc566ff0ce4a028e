# The headers of the libraries that are not built for other machines. With them Takt's adapters compile, but do not link.

takt_lend_headers(takt_dependency::zstd zstd*.h)
takt_lend_headers(takt_dependency::sodium sodium.h sodium)
takt_lend_headers(takt_dependency::enet enet)
takt_lend_headers(takt_dependency::boost boost)
takt_lend_headers(takt_dependency::yaml yaml-cpp)
takt_lend_headers(takt_dependency::lua lua5.4/* x86_64-linux-gnu/lua5.4-deb-multiarch.h)
takt_lend_headers(takt_dependency::imgui imgui/*.h)
if(NOT EMSCRIPTEN)
    takt_lend_headers(takt_dependency::uv uv.h uv)
    takt_lend_headers(httplib::httplib httplib.h)
    takt_lend_headers(TBB::tbb oneapi)
endif()
# SDL's headers are configured for one kind of machine.
if(NOT CMAKE_CROSSCOMPILING)
    takt_lend_headers(SDL2::SDL2 SDL2/*.h ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu/SDL2)
    takt_lend_headers(takt_dependency::sdl2_image SDL2/SDL_image.h)
endif()
