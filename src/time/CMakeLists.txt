target_sources(takt_takt PRIVATE interpolate.cpp pacer.cpp time_source.cpp timeline.cpp timer_wheel.cpp)
takt_exact_floats(interpolate.cpp timeline.cpp)
