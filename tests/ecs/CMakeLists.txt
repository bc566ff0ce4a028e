takt_add_test(ecs_features SOURCES reflect.cpp)
