find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
set(CMAKE_AUTOMOC ON)

set(seconds_for_a_test 300)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(seconds_for_a_test 3000)
    set(sanitized COPPICE_SANITIZED)
endif()

# A few programs hold all the tests, since linking takes longer than running. CTest runs each file on its own.
function(coppice_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;SUPPORT;USES;HEADERS")
    list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_FOLDERS})
    add_executable(${program} ${sources} ${arg_SUPPORT})
    target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${program} PRIVATE coppice_test_support ${arg_USES})
    target_precompile_headers(${program} PRIVATE <QtTest> <filesystem> <rapidcheck.h> ${arg_HEADERS})
    # The tests' own code gains nothing from being optimised, and builds far sooner without.
    target_compile_options(${program} PRIVATE -O0)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
        add_test(NAME ${name} COMMAND ${program} ${source})
        set_tests_properties(${name} PROPERTIES TIMEOUT ${seconds_for_a_test})
    endforeach()
endfunction()

add_library(coppice_test_support STATIC support/registry.cpp support/tables.cpp)
target_include_directories(coppice_test_support PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(coppice_test_support PUBLIC COPPICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(coppice_test_support PRIVATE -O0)
target_link_libraries(coppice_test_support PUBLIC coppice_common Qt6::Test rapidcheck)

add_subdirectory(fuzz)

coppice_tests(core_tests FOLDERS core app/cli SUPPORT support/core_main.cpp
              USES coppice_cli coppice_fuzz_targets TBB::tbb)
target_compile_definitions(core_tests PRIVATE QT_NO_EMIT) # oneTBB has a function of that name.
target_compile_definitions(core_tests PRIVATE COPPICE_CLI="$<TARGET_FILE:coppice-cli>" ${sanitized})
coppice_tests(window_tests FOLDERS widgets app/gui SUPPORT support/window_main.cpp support/window_driver.cpp
              support/monkey.cpp
              USES coppice_gui HEADERS <QtWidgets>)

add_executable(window_timings benchmarks/window_timings.cpp support/window_driver.cpp)
target_include_directories(window_timings PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(window_timings PRIVATE coppice_test_support coppice_gui)
target_compile_options(window_timings PRIVATE -O0)
set_target_properties(window_timings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME library/installed_example
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library/installed_example.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
