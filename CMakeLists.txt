cmake_minimum_required(VERSION 3.25)
project(Coppice VERSION 0.1.0 DESCRIPTION "A workbench for decision trees and rules" LANGUAGES CXX)

option(COPPICE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(packaging/cmake/Toolchain.cmake)
include(packaging/cmake/Layers.cmake)

# The installed package looks for the same ones.
set(COPPICE_CORE_PACKAGES Boost Eigen3 FastFloat fmt muparser nlohmann_json QuaZip-Qt6 TBB tsl-robin-map)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent PrintSupport Svg Widgets)
foreach(package IN LISTS COPPICE_CORE_PACKAGES ITEMS CLI11 QCustomPlotQt6)
    find_package(${package} REQUIRED)
endforeach()

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
include(packaging/cmake/Install.cmake)

if(COPPICE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
