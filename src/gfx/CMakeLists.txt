target_sources(takt_takt PRIVATE sprite_playback.cpp sprite_player.cpp sprite_sheet.cpp)
