takt_add_optional_library(tbb SOURCES executor.cpp PUBLIC tbb)
