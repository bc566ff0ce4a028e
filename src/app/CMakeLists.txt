target_sources(takt_takt PRIVATE binder.cpp engine.cpp plan.cpp run.cpp schedule.cpp snapshot_ring.cpp stats.cpp)
