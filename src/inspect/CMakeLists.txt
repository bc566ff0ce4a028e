# What any inspector shows and does. It has no public header: takt::imgui and takt::explorer are its views.
takt_add_optional_library(inspect SOURCES
    labels.cpp subject.cpp
    figures/counters.cpp figures/memory_use.cpp figures/system_times.cpp
    time/blame.cpp time/comparison.cpp time/history.cpp time/series.cpp
    values/place.cpp values/value_edit.cpp values/value_tree.cpp
    world/components.cpp world/entity_rows.cpp world/links.cpp world/matches.cpp world/resources.cpp)
