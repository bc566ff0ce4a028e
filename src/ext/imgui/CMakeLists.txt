takt_add_optional_library(imgui
    SOURCES changes_panel.cpp counters_panel.cpp entities_panel.cpp entity_details.cpp inspector.cpp link_details.cpp
        memory_panel.cpp network_panel.cpp resources_panel.cpp systems_panel.cpp value_editor.cpp widgets.cpp
    PUBLIC imgui USES inspect)
