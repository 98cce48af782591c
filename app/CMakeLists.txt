coppice_layer(common common USES coppice_core PRIVATELY Qt6::Core)
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/samples/*.arff)
qt_add_resources(coppice_common samples PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${samples})

coppice_layer(cli cli USES coppice_common PRIVATELY CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
add_executable(coppice-cli cli/main.cpp)
target_link_libraries(coppice-cli PRIVATE coppice_cli)
