set(CMAKE_AUTOMOC OFF)

# Every build compiles all of this, and a test runs the targets on their seeds. packaging/fuzz links the fuzzer.
add_library(coppice_fuzz_targets STATIC parts.cpp seeds.cpp targets.cpp uses.cpp)
target_include_directories(coppice_fuzz_targets PUBLIC ..)
target_compile_definitions(coppice_fuzz_targets PRIVATE COPPICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(coppice_fuzz_targets PRIVATE -O0)
target_link_libraries(coppice_fuzz_targets PUBLIC coppice_core nlohmann_json::nlohmann_json Qt6::Core)

add_library(coppice_fuzz_entry OBJECT entry.cpp json_mutation.cpp)
target_compile_definitions(coppice_fuzz_entry PRIVATE QT_NO_EMIT) # oneTBB has a function of that name.
target_link_libraries(coppice_fuzz_entry PUBLIC coppice_fuzz_targets TBB::tbb)

option(COPPICE_FUZZ "Link the fuzzer, which needs Clang and a sanitizer" OFF)
if(COPPICE_FUZZ)
    add_executable(coppice-fuzz)
    target_link_libraries(coppice-fuzz PRIVATE coppice_fuzz_entry)
    target_link_options(coppice-fuzz PRIVATE -fsanitize=fuzzer)
    # Only the layers that read and use a file guide the fuzzer. The rest would just be slowed down.
    foreach(layer cells edits experiments io model)
        target_compile_options(coppice_${layer} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()
