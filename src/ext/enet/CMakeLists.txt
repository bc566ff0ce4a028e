takt_add_optional_library(enet SOURCES host.cpp USES net PRIVATE enet)
