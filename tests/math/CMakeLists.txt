takt_add_test(math OPTIMISED SOURCES curve.cpp functions.cpp random.cpp picture.cpp recorded.cpp vectors.cpp)
target_compile_definitions(test_math PRIVATE TAKT_CURVES_PICTURE="${PROJECT_SOURCE_DIR}/docs/curves.svg")

if(NOT MSVC)
    takt_add_test(math_fast_math OPTIMISED SOURCES recorded.cpp vectors.cpp)
    target_compile_options(test_math_fast_math PRIVATE -ffast-math)
    target_link_options(test_math_fast_math PRIVATE -ffast-math)

    # Under these, for which it has no macro, Clang compiles the functions inline.
    takt_add_test(math_unsafe_math OPTIMISED SOURCES vectors.cpp)
    target_compile_options(test_math_unsafe_math PRIVATE -funsafe-math-optimizations)
endif()
