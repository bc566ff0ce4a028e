takt_add_test(track SOURCES cursor.cpp list.cpp model.cpp track.cpp)
