target_sources(takt_takt PRIVATE build.cpp closest.cpp region.cpp)
takt_exact_floats(build.cpp closest.cpp region.cpp)
