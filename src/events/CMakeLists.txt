target_sources(takt_takt PRIVATE slot_list.cpp)
