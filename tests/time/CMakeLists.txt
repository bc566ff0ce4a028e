takt_add_test(time SOURCES interpolation_timer.cpp pacer.cpp timer_model.cpp timer_wheel.cpp tween.cpp)
