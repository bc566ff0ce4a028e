target_sources(takt_takt PRIVATE
    cpu_count.cpp executor.cpp graph_state.cpp pool_graph.cpp pool_loop.cpp pool_state.cpp sleepers.cpp task_graph.cpp
    thread_pool.cpp)
