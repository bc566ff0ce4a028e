takt_add_test(jobs SOURCES cpu_count.cpp executor.cpp parallel_sort.cpp reduce.cpp sharing_policy.cpp task_graph.cpp thread_pool.cpp)
takt_add_test(jobs_allocation SOURCES allocation.cpp)
