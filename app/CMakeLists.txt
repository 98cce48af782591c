coppice_layer(common common USES coppice_core PRIVATELY Qt6::Core)
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/samples/*.arff)
file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.lesson)
qt_add_resources(coppice_common samples PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${samples} ${lessons})

# A sanitizer brings its own allocator.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    find_package(mimalloc REQUIRED)
    target_link_libraries(coppice_common PRIVATE mimalloc)
    target_compile_definitions(coppice_common PRIVATE COPPICE_USES_MIMALLOC)
endif()

coppice_layer(cli cli USES coppice_common PRIVATELY CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
add_executable(coppice-cli cli/main.cpp)
target_link_libraries(coppice-cli PRIVATE coppice_cli)

coppice_layer(gui gui USES coppice_common coppice_widgets PRIVATELY Qt6::Concurrent)
set_target_properties(coppice_gui PROPERTIES AUTOMOC ON)
target_precompile_headers(coppice_gui PRIVATE ${COPPICE_QT_HEADERS})
file(GLOB docs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/docs/*.md)
qt_add_resources(coppice_gui docs PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${docs})
add_executable(coppice gui/main.cpp)
target_link_libraries(coppice PRIVATE coppice_gui)
