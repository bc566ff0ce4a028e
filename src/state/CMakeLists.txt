takt_add_optional_library(state SOURCES flat_layout.cpp hash.cpp PRIVATE xxhash)
