takt_add_optional_library(assets PRIVATE json pugixml SOURCES
    json/json_builder.cpp json/json_parse.cpp json/json_value.cpp
    paths.cpp
    scene/entity_reader.cpp scene/first_fault.cpp scene/scene.cpp scene/scene_build.cpp scene/scene_outline.cpp
    scene/scene_schema.cpp scene/scene_selection.cpp scene/scene_tree.cpp scene/scene_types.cpp scene/scene_write.cpp
    scene/values/scalar_read.cpp scene/values/value_read.cpp scene/values/value_write.cpp
    sheet/read_sprite_sheet.cpp sheet/sheet_animations.cpp sheet/sheet_frames.cpp
    sheet/sheet_paths.cpp sheet/sheet_slices.cpp sheet/sheet_tags.cpp sheet/sheet_values.cpp
    sheet/timeline/frame_names.cpp sheet/timeline/tag_labels.cpp sheet/timeline/timeline.cpp
    sheet/timeline/timeline_by_sources.cpp sheet/timeline/timeline_by_tags.cpp
    track/track_read.cpp track/track_value_read.cpp track/track_value_write.cpp track/track_write.cpp
    track/track_xml_read.cpp track/track_xml_write.cpp track/units.cpp track/xml_text.cpp)
