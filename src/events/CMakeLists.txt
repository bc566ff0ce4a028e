target_sources(takt_takt PRIVATE bus_delivery.cpp bus_topics.cpp event_buffer.cpp slot_list.cpp)
