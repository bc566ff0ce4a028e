target_sources(takt_takt PRIVATE precondition.cpp result.cpp slot_map.cpp type_info.cpp)
target_sources(takt_takt PRIVATE file.cpp file_posix.cpp file_windows.cpp json_writer.cpp text.cpp)
target_sources(takt_takt PRIVATE values/advice.cpp values/compare.cpp values/entity_fields.cpp
    values/packed_layout.cpp values/print.cpp values/walk.cpp)
