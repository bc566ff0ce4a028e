takt_add_test(jobs SOURCES cpu_count.cpp executor.cpp reduce.cpp sharing_policy.cpp task_graph.cpp thread_pool.cpp)
target_include_directories(test_jobs PRIVATE ${PROJECT_SOURCE_DIR}/src)
takt_add_test(jobs_allocation SOURCES allocation.cpp)
