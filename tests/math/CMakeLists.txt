takt_add_test(math OPTIMISED SOURCES curve.cpp functions.cpp random.cpp picture.cpp recorded.cpp)
target_compile_definitions(test_math PRIVATE TAKT_CURVES_PICTURE="${PROJECT_SOURCE_DIR}/docs/curves.svg")

if(NOT MSVC)
    takt_add_test(math_fast_math OPTIMISED SOURCES recorded.cpp)
    target_compile_options(test_math_fast_math PRIVATE -ffast-math)
    target_link_options(test_math_fast_math PRIVATE -ffast-math)
endif()
