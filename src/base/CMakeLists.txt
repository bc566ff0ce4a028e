target_sources(takt_takt PRIVATE precondition.cpp result.cpp slot_map.cpp type_info.cpp)
target_sources(takt_takt PRIVATE file.cpp file_posix.cpp file_windows.cpp json_writer.cpp read_number.cpp text.cpp)
target_sources(takt_takt PRIVATE values/advice.cpp values/change.cpp values/compare.cpp values/list_view.cpp
    values/packed_layout.cpp values/print.cpp values/type_match.cpp values/value.cpp values/walk.cpp)
target_sources(takt_takt PRIVATE paged/page_pool.cpp paged/paged_store.cpp)
