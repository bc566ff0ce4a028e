find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)

takt_add_library(assets json_parse.cpp json_value.cpp)
target_link_libraries(takt_assets PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
