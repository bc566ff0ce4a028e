target_sources(takt_takt PRIVATE
    app_view.cpp check_floats.cpp engine.cpp listener.cpp rehearsal.cpp snapshot_ring.cpp stats.cpp trace_recorder.cpp
    dynamic/access.cpp dynamic/context.cpp dynamic/dynamic_system.cpp dynamic/inbox_view.cpp
    levels/changes.cpp levels/modes.cpp
    loop/main_loop.cpp loop/run.cpp
    parameters/binder.cpp parameters/bound_system.cpp parameters/effect_log.cpp
    schedule/describe.cpp schedule/groups.cpp schedule/plan.cpp schedule/removal.cpp schedule/schedule.cpp)
