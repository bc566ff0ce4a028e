target_sources(takt_takt PRIVATE property_table.cpp stable_order.cpp)
