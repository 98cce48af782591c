cmake_minimum_required(VERSION 3.25)
project(Coppice VERSION 0.1.0 DESCRIPTION "A workbench for decision trees and rules" LANGUAGES CXX)

option(COPPICE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(packaging/cmake/Toolchain.cmake)
include(packaging/cmake/Layers.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent PrintSupport Svg Widgets)
find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(QCustomPlotQt6 REQUIRED)
find_package(QuaZip-Qt6 REQUIRED)
find_package(TBB REQUIRED)
find_package(tsl-robin-map REQUIRED)

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)

if(COPPICE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
