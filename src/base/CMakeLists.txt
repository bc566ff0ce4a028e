target_sources(takt_takt PRIVATE precondition.cpp result.cpp slot_map.cpp type_info.cpp)
target_sources(takt_takt PRIVATE file.cpp file_posix.cpp file_windows.cpp text.cpp)
