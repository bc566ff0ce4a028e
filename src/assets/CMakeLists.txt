find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)

takt_add_library(assets json_parse.cpp json_value.cpp
    read_sprite_sheet.cpp sheet_animations.cpp sheet_frames.cpp sheet_paths.cpp sheet_tags.cpp sheet_values.cpp)
target_link_libraries(takt_assets PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
if(TARGET takt_assets)
    target_sources(takt_assets PRIVATE json_builder.cpp track_read.cpp track_value_read.cpp track_value_write.cpp
        track_write.cpp track_xml_read.cpp track_xml_write.cpp units.cpp xml_text.cpp)
endif()
