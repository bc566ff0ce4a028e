set(sources avx2.cpp batch.cpp curve.cpp functions.cpp)
target_sources(takt_takt PRIVATE ${sources})
takt_exact_floats(${sources})
