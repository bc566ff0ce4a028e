takt_add_test(assets SOURCES json/json.cpp sheet/sheet_exports.cpp sheet/sheet_packers.cpp
    sheet/sheet_public_files.cpp sheet/sheet_reading.cpp sheet/sheet_tags.cpp LIBRARIES takt::assets)
takt_split_test(assets public_data "public_sheets.*")
takt_split_test(assets locale "*_in_a_locale_*")

if(TARGET takt-sheet)
    add_test(NAME sheet_program WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/samples
        COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-sheet>"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/sheet_program.cmake)
elseif(TAKT_BUILD_APPS)
    takt_skip_test(sheet_program takt-sheet)
endif()

takt_add_test(track_files SOURCES track/track_errors.cpp track/track_round_trip.cpp LIBRARIES takt::assets)
if(TARGET test_track_files)
    target_compile_definitions(test_track_files PRIVATE TRACK_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/tracks/")
endif()

takt_add_test(scenes SOURCES scene/scene_adding.cpp scene/scene_kinds.cpp scene/scene_levels.cpp
    scene/scene_limits.cpp scene/scene_mistakes.cpp scene/scene_reading.cpp scene/scene_runtime.cpp scene/scene_writing.cpp
    LIBRARIES takt::assets takt::state)
if(TARGET test_scenes)
    target_compile_definitions(test_scenes PRIVATE SCENE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/scenes/")
endif()
takt_split_test(scenes locale "*_in_a_locale_*")
