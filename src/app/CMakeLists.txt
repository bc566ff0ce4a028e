target_sources(takt_takt PRIVATE binder.cpp engine.cpp main_loop.cpp plan.cpp run.cpp schedule.cpp snapshot_ring.cpp stats.cpp
    trace_recorder.cpp)
