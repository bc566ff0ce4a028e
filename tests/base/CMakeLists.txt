takt_add_test(base SOURCES describe.cpp errors.cpp file.cpp function_ref.cpp text.cpp)
