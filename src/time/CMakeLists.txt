target_sources(takt_takt PRIVATE interpolate.cpp pacer.cpp play_timing.cpp time_source.cpp timer_wheel.cpp)
takt_exact_floats(interpolate.cpp play_timing.cpp)
