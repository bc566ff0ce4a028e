# What release 1 promises, as tests. ../CMakeLists.txt defines the commands.

released_options(TAKT_BUILD_TESTS TAKT_BUILD_EXAMPLES TAKT_BUILD_APPS TAKT_BUILD_BENCHMARKS TAKT_INSTALL TAKT_CHECKED
    TAKT_WERROR TAKT_REQUIRE_ALL)

released_library(core takt::takt core/base.cpp core/jobs_and_math.cpp core/events.cpp core/time.cpp core/track.cpp
    core/ecs.cpp core/app.cpp core/gfx.cpp core/include_paths.cpp)
released_library(state takt::state state/files.cpp state/names.cpp)
released_library(assets takt::assets assets/assets.cpp)
released_library(boost_units takt::boost_units adapters/boost_units.cpp)
released_library(imgui takt::imgui adapters/imgui.cpp)
released_library(imgui_sdl2 takt::imgui_sdl2 adapters/imgui_sdl2.cpp)
released_library(sdl2 takt::sdl2 adapters/sdl2.cpp)
released_library(tbb takt::tbb adapters/tbb.cpp)
released_library(uv takt::uv adapters/uv.cpp)

released_program(rail takt-rail programs/rail.cmake)
released_program(sheet takt-sheet programs/sheet.cmake)
released_program(swarm takt-swarm programs/swarm.cmake)
