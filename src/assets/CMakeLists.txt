takt_add_optional_library(assets PRIVATE json pugixml SOURCES json_parse.cpp json_value.cpp
    read_sprite_sheet.cpp sheet_animations.cpp sheet_frames.cpp sheet_paths.cpp sheet_tags.cpp sheet_values.cpp)
if(TARGET takt_assets)
    target_sources(takt_assets PRIVATE json_builder.cpp track_read.cpp track_value_read.cpp track_value_write.cpp
        track_write.cpp track_xml_read.cpp track_xml_write.cpp units.cpp xml_text.cpp)
endif()
