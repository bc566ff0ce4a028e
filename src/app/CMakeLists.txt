target_sources(takt_takt PRIVATE binder.cpp check_floats.cpp engine.cpp main_loop.cpp plan.cpp run.cpp schedule.cpp snapshot_ring.cpp stats.cpp
    trace_recorder.cpp)
