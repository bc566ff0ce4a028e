target_sources(takt_takt PRIVATE curve.cpp exponential.cpp trigonometry.cpp)
takt_exact_floats(curve.cpp exponential.cpp trigonometry.cpp)
