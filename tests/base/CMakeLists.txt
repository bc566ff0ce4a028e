takt_add_test(base SOURCES delegate.cpp describe.cpp errors.cpp file.cpp function_ref.cpp inplace_function.cpp slot_map.cpp text.cpp)
