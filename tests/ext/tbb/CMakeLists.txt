takt_add_test(tbb SOURCES executor.cpp LIBRARIES takt::tbb)
