takt_add_test(net SOURCES joining.cpp limits.cpp model.cpp playing.cpp LIBRARIES takt::net)
