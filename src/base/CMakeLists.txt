target_sources(takt_takt PRIVATE precondition.cpp result.cpp type_info.cpp)
