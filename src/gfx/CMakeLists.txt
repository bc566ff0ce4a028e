target_sources(takt_takt PRIVATE
    camera.cpp draw_list.cpp presenter.cpp picture_builder.cpp recording_renderer.cpp renderer.cpp sprite_atlas.cpp sprite_font.cpp
    sprite_playback.cpp sprite_player.cpp sprite_sheet.cpp)
